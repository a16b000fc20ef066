import ATSCapCaptureFile
import ATSCapFacts
import Foundation
import Synchronization
import Testing

@testable import ATSCapProbe

@Suite struct ProberTests {
  private static let loopback = IPAddress(v4: 0x7F00_0001)

  /// Probes hosts of a recording, whose names `lookUp` alone resolves.
  private func endings(
    of hosts: [String] = ["api.example.com"], port: UInt16, routes: [String] = [],
    allowsPrivate: Bool = true, timeout: Swift.Duration = .seconds(20),
    lookUp: @escaping @Sendable (String) -> [IPAddress] = { _ in [loopback] }
  ) throws -> [ProbeEnding] {
    let offer = TLSOffer(versions: .tls12 ... .tls13, suites: [0x1301, 0xC02B])
    let wishes = hosts.map {
      ProbeRequest.Wish(
        target: ProbeTarget(host: HostName($0), port: port), offers: [offer, offer], isNamed: false)
    }
    let plan = Plan(
      ProbeRequest(wishes: wishes), routes: try routes.map(Route.init), allowsPrivate: allowsPrivate
    )
    let file = try Prober(timeout: timeout, resolver: Resolver(lookUp: lookUp)).run(plan) { _ in }
    return try CaptureReading(file).summary.probeComments.compactMap(ProbeNote.init).map(\.ending)
  }

  @Test func aPublicNameWithAPrivateAddressIsNotContacted() throws {
    let server = LoopbackServer(for: "api.example.com")
    #expect(try endings(port: server.port, allowsPrivate: false) == [.privateAddress])
    #expect(
      try endings(port: 443, routes: [":::\(server.port)"], allowsPrivate: false)
        == [.privateAddress])
    #expect(server.connectionCount == 0)
    #expect(try endings(port: server.port, allowsPrivate: true) == [.answered])
    #expect(server.connectionCount == 1)
  }

  @Test func aNameIsLookedUpOnceForAllOffers() throws {
    let server = LoopbackServer(reply: { _ in .record(21, [2, 40]) })
    let names = Mutex<[String]>([])
    let found = try endings(port: server.port) { name in
      names.withLock { $0.append(name) }
      return [Self.loopback]
    }
    #expect(found == [.refused] && server.connectionCount == 2)
    #expect(names.withLock { $0 } == ["api.example.com"])
  }

  @Test func aLookUpThatFindsNothingOrHangsLeavesTheHostUnresolved() throws {
    #expect(try endings(port: 443) { _ in [] } == [.unresolved])
    let release = DispatchSemaphore(value: 0)
    defer { release.signal() }
    let found = try endings(port: 443, timeout: .milliseconds(50)) { _ in
      release.wait()
      return []
    }
    #expect(found == [.unresolved])
  }

  @Test func silenceEndsTheWidening() throws {
    let server = LoopbackServer(reply: { _ in [] })
    #expect(try endings(port: server.port, timeout: .milliseconds(300)) == [.timedOut])
    #expect(server.connectionCount <= 1)
  }

  @Test func aServerOfAnotherProtocolIsAskedOnce() throws {
    let server = LoopbackServer(reply: { _ in .response(400) })
    #expect(try endings(port: server.port) == [.notTLS] && server.connectionCount == 1)
  }

  @Test(arguments: [0, 1]) func whatAServerSendsIsBounded(excess: Int) throws {
    let server = LoopbackServer(reply: { _ in .filler(Socket.receivingLimit + excess) })
    let socket = try connect(to: server)
    try socket.send([1])
    while socket.transcript.receivedCount < Socket.receivingLimit { _ = try socket.receive() }
    #expect(socket.transcript.reply.count == Socket.receivingLimit)
    #expect(throws: Socket.Failure.flooded) { try socket.receive() }
  }

  @Test func connectionsAtOnceAreBounded() throws {
    let open = Mutex((now: 0, most: 0))
    let hosts = (0..<2 * Prober.connectionLimit).map { "h\($0).example.com" }
    let server = LoopbackServer(serve: { peer in
      open.withLock { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
      Thread.sleep(forTimeInterval: 0.2)
      open.withLock { $0.now -= 1 }
      return 0
    })
    #expect(try endings(of: hosts, port: server.port).count == hosts.count)
    #expect((2...Prober.connectionLimit).contains(open.withLock { $0.most }))
  }

  /// The signal would end the whole run of tests.
  @Test func writingToAClosedConnectionRaisesNoSignal() throws {
    var (signals, previous) = (sigset_t(), sigset_t())
    sigemptyset(&signals)
    sigaddset(&signals, SIGPIPE)
    pthread_sigmask(SIG_UNBLOCK, &signals, &previous)
    defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
    let server = LoopbackServer(serve: { _ in 0 })
    let socket = try connect(to: server)
    #expect(throws: Socket.Failure.closed) { try socket.receive() }
    for _ in 0..<2 {
      #expect(throws: Socket.Failure.closed) { while true { try socket.send([0]) } }
    }
    withExtendedLifetime(server) {}
  }

  private func connect(to server: LoopbackServer) throws -> Socket {
    let deadline = Deadline(in: .seconds(20))
    return try Socket(
      to: Endpoint(address: Self.loopback, port: server.port), by: deadline, until: deadline)
  }

  @Test func connectionsOverIPv6AreReadBack() throws {
    let server = Endpoint(address: try #require(IPAddress("2001:db8::5")), port: 8443)
    var transcript = Transcript(server: server)
    transcript.add([UInt8].record(22, TestHello("a.example").message)[...], from: .client)
    transcript.add([UInt8].record(22, .serverHello(.tls12))[...], from: .server)
    let target = ProbeTarget(host: HostName(server.address), port: 443)
    let reading = try CaptureReading(
      probeFile(of: [Prober.Visit(target: target, ending: .answered, transcripts: [transcript])]))
    let flow = try #require(reading.flows.first)
    #expect(flow.isProbe && flow.server == server && flow.tls?.serverHello?.version == .tls12)
    let note = try #require(reading.summary.probeComments.first.flatMap(ProbeNote.init))
    #expect(note.target == target && note.ports == [flow.client.port])
  }
}
