import ATSCapFacts

/// When ATS offers a cipher suite. From SecProtocolInternal.h in Apple's Security, which differs
/// from the list that Apple printed in 2015.
enum SuiteGroup {
  case standard
  /// Offered once `NSExceptionRequiresForwardSecrecy` is NO.
  case withoutForwardSecrecy
  /// Standard from iOS 13; not known before.
  case undocumented
  /// One of the above, were it not for NIAP's package.
  case refusedByNIAP
  /// Only in the system's own list: the 3DES suites.
  case systemOnly
  case refused

  init(of suite: CipherSuite, on os: Version, niap: Bool) {
    let group: SuiteGroup
    switch suite.rawValue {
    // TLS 1.3, and ECDHE with AES-GCM.
    case 0x1301...0x1303, 0xC02B, 0xC02C, 0xC02F, 0xC030:
      self = .standard
      return
    // ECDHE with AES-CBC and SHA-1.
    case 0xC009, 0xC00A, 0xC013: group = .standard
    // The fourth of those, and ECDHE with ChaCha20.
    case 0xC014, 0xCCA8, 0xCCA9: group = os < Version(13) ? .undocumented : .standard
    // ECDHE with AES-CBC and SHA-2.
    case 0xC023, 0xC024, 0xC027, 0xC028: group = os < Version(15, 4) ? .standard : .refused
    // RSA with AES-GCM, or with AES-CBC and SHA-1.
    case 0x009C, 0x009D, 0x002F, 0x0035: group = .withoutForwardSecrecy
    // RSA with AES-CBC and SHA-256.
    case 0x003C, 0x003D: group = os < Version(15, 4) ? .withoutForwardSecrecy : .refused
    case 0x000A, 0xC008, 0xC012: group = .systemOnly
    default: group = .refused
    }
    self = niap && (group == .standard || group == .withoutForwardSecrecy) ? .refusedByNIAP : group
  }
}
