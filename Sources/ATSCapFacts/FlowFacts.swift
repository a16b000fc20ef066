/// All that was seen on one connection.
package struct FlowFacts: Equatable, Sendable {
  package var transport: Transport
  package var client: Endpoint
  package var server: Endpoint
  package var start: Moment
  /// Whether the capture holds a TCP connection's SYN, and a FIN or reset.
  package var sawOpening = false
  package var sawClosing = false
  package var owner: ProcessOwner?
  /// The name whose DNS answer gave the server's address, or the IPv4 address behind NAT64.
  package var resolvedName: HostName?
  /// Where a proxy was asked to connect.
  package var tunnelTarget: Authority?
  package var tls: TLSFacts?
  /// Cleartext or decrypted, one for each host, User-Agent and style.
  package var http: [HTTPActivity] = []
  /// Every request, in order. Kept only on demand, since it grows with the connection.
  package var requests: [HTTPRequest] = []
  /// On a long connection, where the batches that came before `requests` were put aside.
  package var shelvedRequests: [Range<Int>] = []
  package var gaps: Set<Gap> = []

  package init(transport: Transport, client: Endpoint, server: Endpoint, start: Moment) {
    self.transport = transport
    self.client = client
    self.server = server
    self.start = start
  }
}

package enum Transport: String, Codable, Sendable {
  case tcp, udp
}

@usableFromInline
package enum Side: Sendable {
  case client, server

  @inlinable package var peer: Side { if case .client = self { .server } else { .client } }
}

/// One value for each side of a connection.
@usableFromInline
package struct Sided<Value> {
  @usableFromInline package var client: Value
  @usableFromInline package var server: Value

  @inlinable package init(client: Value, server: Value) {
    self.client = client
    self.server = server
  }

  @inlinable package init(both value: Value) {
    self.init(client: value, server: value)
  }

  /// Reads a part of a large value in place. Reading through the subscript copies the whole.
  @inlinable @inline(always)
  package mutating func read<Part>(_ side: Side, _ part: (inout Value) -> Part) -> Part {
    if case .client = side { part(&client) } else { part(&server) }
  }

  /// Changes one side in place. The subscript would cost two calls that the compiler cannot inline.
  @inlinable @inline(always) package mutating func update(
    _ side: Side, _ change: (inout Value) -> Void
  ) {
    read(side, change)
  }

  @inlinable package subscript(side: Side) -> Value {
    @inline(always) _read { if case .client = side { yield client } else { yield server } }
    @inline(always) _modify { if case .client = side { yield &client } else { yield &server } }
  }
}

/// A place in a recording.
@usableFromInline
package struct Moment: Equatable, Sendable {
  /// Which of the recording's files, from 0.
  @usableFromInline package var part: Int32
  /// As Wireshark numbers it, from 1 in each file. In a proxy's log, the entry.
  @usableFromInline package var frame: Int
  /// Nil if the capture tool recorded no real time.
  @usableFromInline package var time: Timestamp?

  @inlinable package init(part: Int32 = 0, frame: Int, time: Timestamp? = nil) {
    self.part = part
    self.frame = frame
    self.time = time
  }

  package func precedes(_ other: Moment) -> Bool { (part, frame) < (other.part, other.frame) }
}

/// The process that holds a socket, and the one on whose behalf it does.
package struct ProcessOwner: Hashable, Sendable {
  /// The kernel cuts names to 15 or 16 bytes.
  package var process: String?
  /// Nil unless it differs from `process`.
  package var effective: String?
  /// `process` is the name of an app's folder, which need not be that of its executable.
  package private(set) var isBundleName = false

  package init(bundleName: String) {
    (process, isBundleName) = (bundleName, true)
  }

  package init(process: String?, effective: String? = nil) {
    self.process = process
    self.effective = effective == process ? nil : effective
  }

  package var name: String? { effective ?? process }
}
