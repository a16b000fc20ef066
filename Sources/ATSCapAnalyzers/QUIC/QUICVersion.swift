import ATSCapWire

/// The versions of QUIC whose Initial packets can be opened.
enum QUICVersion: UInt32 {
  case v1 = 1
  case v2 = 0x6B33_43CF

  /// RFC 9001, section 5.2, and RFC 9369, section 3.3.1.
  var initialSalt: [UInt8] {
    let digits: StaticString =
      self == .v1
      ? "38762cf7f55934b34d179ae6a4c80cadccbb7f0a" : "0dede3def700a6db819381be6e269dcbf9bd2ed9"
    return Reader(literal: digits).hexDecoded() ?? []
  }

  var labelPrefix: String { self == .v1 ? "quic " : "quicv2 " }
}
