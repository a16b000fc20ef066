package import ATSCapFacts
import Dispatch
import Synchronization

/// Handshakes with the targets of a plan, and sends them nothing else.
package struct Prober: Sendable {
  package static let connectionLimit = 32
  /// Of one name. They share the time of one connection.
  static let addressLimit = 4

  /// What came of one target.
  struct Visit: Sendable {
    let target: ProbeTarget
    let time = Timestamp.now
    var ending = ProbeEnding.refused
    /// One for each offer that was made.
    var transcripts: [Transcript] = []
  }

  private let context: TLSClient.Context
  /// Darwin has a `Duration` of its own.
  private let timeout: Swift.Duration
  private let resolver: Resolver

  /// `timeout` bounds each look-up and each connection.
  package init(timeout: Swift.Duration, resolver: Resolver) throws(InputError) {
    guard let context = TLSClient.Context() else {
      throw InputError("libssl", "cannot make a TLS client", advice: "check OPENSSL_CONF")
    }
    self.context = context
    self.timeout = timeout
    self.resolver = resolver
  }

  /// The probe file. `onProgress` hears how many targets are done, from any thread.
  package func run(_ plan: Plan, onProgress: @escaping @Sendable (Int) -> Void) -> [UInt8] {
    let next = Atomic(0)
    let visits = Mutex<[Visit]>([])
    let workers = DispatchGroup()
    onProgress(0)
    // A queue of its own gives each worker a thread, where the shared one has one for each core.
    for _ in plan.steps.prefix(Self.connectionLimit) {
      DispatchQueue(label: "atscap.probe").async(group: workers) {
        while case let index = next.wrappingAdd(1, ordering: .relaxed).oldValue,
          index < plan.steps.count
        {
          let visit = visit(plan.steps[index])
          visits.withLock {
            $0.append(visit)
            onProgress($0.count)
          }
        }
      }
    }
    workers.wait()
    return probeFile(of: visits.withLock { $0.sorted { $0.target < $1.target } })
  }

  private func visit(_ step: Plan.Step) -> Visit {
    var visit = Visit(target: step.target)
    let found = resolver.addresses(of: step.destination.host, by: Deadline(in: timeout))
    // Connections go to the very addresses that were checked, so a second answer cannot differ.
    var servers = Self.worthTrying(found.filter { step.mayBePrivate || $0.isPublic }).map {
      Endpoint(address: $0, port: step.destination.port)
    }
    guard !servers.isEmpty else {
      visit.ending = found.isEmpty ? .unresolved : .privateAddress
      return visit
    }
    for offer in step.offers where visit.ending == .refused {
      do {
        let socket = try connect(to: servers)
        servers = [socket.transcript.server]
        let (ending, transcript) = make(offer, to: step.target.host, over: socket)
        visit.ending = ending
        visit.transcripts.append(transcript)
      } catch {
        visit.ending = error == .timedOut ? .timedOut : .unreachable
      }
    }
    return visit
  }

  /// The first of each family leads, since one family is often out of reach as a whole.
  private static func worthTrying(_ addresses: [IPAddress]) -> [IPAddress] {
    let leaders = addresses.uniqued { $0.v4 == nil }
    return Array((leaders + addresses).uniqued(by: \.self).prefix(addressLimit))
  }

  private func connect(to servers: [Endpoint]) throws(Socket.Failure) -> Socket {
    let deadline = Deadline(in: timeout)
    var failure = Socket.Failure.unreachable
    for (index, server) in servers.enumerated() {
      do {
        return try Socket(
          to: server, by: deadline.share(of: servers.count - index), until: deadline)
      } catch {
        if error == .timedOut { failure = error }
      }
    }
    throw failure
  }

  /// Some servers refuse an offer with an alert, and others by closing the connection.
  private func make(_ offer: TLSOffer, to host: HostName, over socket: Socket) -> (
    ProbeEnding, Transcript
  ) {
    let client = offer.isObsolete ? nil : TLSClient(context, offering: offer, to: host)
    var (isAnswered, failure) = (false, Socket.Failure?.none)
    do {
      if offer.isObsolete {
        isAnswered = try ObsoleteHello(offering: offer, to: host).send(over: socket)
      }
      try client?.shakeHands(over: socket)
    } catch {
      failure = error
    }
    var transcript = socket.transcript
    transcript.secrets = client?.secrets ?? ""
    if failure == .timedOut { return (.timedOut, transcript) }
    if failure == .flooded || !transcript.reply.beginsLikeTLS { return (.notTLS, transcript) }
    return (isAnswered || client?.hasCertificate == true ? .answered : .refused, transcript)
  }
}
