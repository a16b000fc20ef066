/// A server that a probe asks: the host as a URL would name it, and a TCP port.
package struct ProbeTarget: Hashable, Comparable, Sendable, CustomStringConvertible {
  package static let httpsPort: UInt16 = 443
  /// Of one probe.
  package static let limit = 1000

  package var host: HostName
  package var port: UInt16

  package init(host: HostName, port: UInt16) {
    self.host = host
    self.port = port
  }

  package var description: String { Authority(host: host, port: port).description }

  package static func < (left: Self, right: Self) -> Bool {
    (left.host.description, left.port) < (right.host.description, right.port)
  }
}

/// The client of every connection in a probe file. No real client has these addresses (RFC 7600,
/// RFC 6666), so they mark its packets even after a merge with other captures.
extension IPAddress {
  package static var probeV4: IPAddress { IPAddress(v4: 0xC000_0008) }
  package static var probeV6: IPAddress { IPAddress(high: 0x0100 << 48, low: 8) }
}

extension FlowFacts {
  package var isProbe: Bool { client.address == .probeV4 || client.address == .probeV6 }
}

/// How a probe of one target ended. The raw values stand in probe files.
package enum ProbeEnding: String, Sendable {
  /// The server took one of the offers.
  case answered
  /// It took none of them.
  case refused
  case notTLS = "not-tls"
  case timedOut = "timed-out"
  /// No connection could be made to its port.
  case unreachable
  /// Its name has no address.
  case unresolved
  /// Its name has only addresses that a recording may not send a probe to.
  case privateAddress = "private-address"
}

/// What one ClientHello of a probe offers.
package struct TLSOffer: Hashable, Sendable {
  package var versions: ClosedRange<TLSVersion>
  /// The most wanted first.
  package var suites: [CipherSuite]
  package var acceptsSHA1Signatures = true
  /// It holds suites that a current TLS library cannot speak, so only the server's choice is sought.
  package var isObsolete = false

  package init(versions: ClosedRange<TLSVersion>, suites: [CipherSuite]) {
    self.versions = versions
    self.suites = suites
  }
}

/// What the recordings and the user ask of a probe, before its guards have had their say.
package struct ProbeRequest: Sendable {
  package struct Wish: Sendable {
    package var target: ProbeTarget
    /// To be tried in order, until the server takes one.
    package var offers: [TLSOffer]
    /// Whether the user typed it. Otherwise it comes from a recording, which may be hostile.
    package var isNamed: Bool

    package init(target: ProbeTarget, offers: [TLSOffer], isNamed: Bool) {
      self.target = target
      self.offers = offers
      self.isNamed = isNamed
    }
  }

  /// One for each target.
  package var wishes: [Wish]
  package var skipped: [SkippedHost]

  package init(wishes: [Wish], skipped: [SkippedHost] = []) {
    self.wishes = wishes
    self.skipped = skipped
  }
}

/// A host of a recording that a probe does not contact.
package struct SkippedHost: Hashable, Comparable, Sendable {
  package enum Reason: String, CaseIterable, Ranked {
    case localName = "local-name"
    case privateAddress = "private-address"
    case overLimit = "over-limit"
    case malformed
    /// The recording shows only an address, or a name that may be ECH's cover.
    case nameUnknown = "name-unknown"
    case setAside = "set-aside"
  }

  package var host: HostName
  package var reason: Reason

  package init(host: HostName, reason: Reason) {
    self.host = host
    self.reason = reason
  }

  package static func < (left: Self, right: Self) -> Bool {
    (left.reason, left.host.description) < (right.reason, right.host.description)
  }
}
