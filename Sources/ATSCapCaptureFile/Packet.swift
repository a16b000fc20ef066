package import ATSCapFacts
package import ATSCapWire

/// One captured frame, lent for the length of a call.
package struct Packet: ~Escapable {
  package var bytes: Reader
  /// How many bytes at its end the snap length cut off.
  package var missing: Int
  package var link: LinkType
  package var frame: Int
  /// The fraction of the second in `time`.
  package var microseconds: Int
  package var time: Timestamp?
  package var owner = OwnerID.unknown

  @_lifetime(copy bytes)
  package init(
    _ bytes: Reader, originalLength: Int, link: LinkType, frame: Int, seconds: Int,
    microseconds: Int = 0
  ) {
    self.bytes = bytes
    missing = max(0, originalLength &- bytes.count)
    self.link = link
    self.frame = frame
    self.microseconds = microseconds
    // Tools without a clock count from 1970, and nobody recorded TLS before 1990.
    time = seconds < 631_152_000 ? nil : Timestamp(seconds: seconds)
  }
}

/// A number from tcpdump.org's list of link-layer header types.
@usableFromInline
package struct LinkType: RawRepresentable, Hashable, Sendable {
  @usableFromInline package let rawValue: UInt16

  @inlinable package init(rawValue: UInt16) {
    self.rawValue = rawValue
  }

  package static var null: Self { Self(rawValue: 0) }
  @inlinable package static var ethernet: Self { Self(rawValue: 1) }
  package static var ppp: Self { Self(rawValue: 9) }
  package static var pppSerial: Self { Self(rawValue: 50) }
  package static var pppOverEthernet: Self { Self(rawValue: 51) }
  package static var raw: Self { Self(rawValue: 101) }
  /// What `DLT_RAW` is on most systems, and on OpenBSD. Both are found in files.
  package static var rawAsDLT: Self { Self(rawValue: 12) }
  package static var rawAsOpenBSD: Self { Self(rawValue: 14) }
  package static var ciscoHDLC: Self { Self(rawValue: 104) }
  package static var ieee80211: Self { Self(rawValue: 105) }
  package static var loop: Self { Self(rawValue: 108) }
  package static var linuxCooked: Self { Self(rawValue: 113) }
  package static var radiotap: Self { Self(rawValue: 127) }
  package static var ppi: Self { Self(rawValue: 192) }
  package static var ipv4: Self { Self(rawValue: 228) }
  package static var ipv6: Self { Self(rawValue: 229) }
  package static var netfilterLog: Self { Self(rawValue: 239) }
  package static var linuxCooked2: Self { Self(rawValue: 276) }

  /// Apple's libpcap writes 149, and upstream's 258.
  var isPKTAP: Bool { rawValue == 149 || rawValue == 258 }
}
