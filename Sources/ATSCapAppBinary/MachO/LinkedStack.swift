import ATSCapFacts
import ATSCapWire

/// Code with which a binary can connect outside ATS. The raw values stand in reports.
package enum LinkedStack: String, CaseIterable, Ranked {
  case sockets
  case networkFramework = "network-framework"
  case cfStream = "cfstream"
  case secureTransport = "secure-transport"
  case openSSL = "openssl"
  case boringSSL = "boringssl"
  case curl, grpc, cronet, dart

  /// Only the calls that make a connection count: many apps watch the network path, or listen.
  init?(symbol name: Reader, isImport: Bool) {
    func isExactly(_ literal: StaticString) -> Bool { name.equals(Reader(literal: literal)) }
    if !isImport {
      guard name.hasPrefix("_kDart"), name.contains("SnapshotData") else { return nil }
      self = .dart
    } else if isExactly("_connect") || isExactly("_connectx") || name.hasPrefix("_connect$")
      || isExactly("_CFSocketConnectToAddress")
    {
      self = .sockets
    } else if isExactly("_nw_connection_create") || name.hasPrefix("_$s7Network12NWConnectionC") {
      self = .networkFramework
    } else if name.hasPrefix("_CFStreamCreatePairWithSocket")
      || name.hasPrefix("_CFStreamCreatePairWithPeerSocket")
    {
      self = .cfStream
    } else if isExactly("_SSLHandshake") {
      self = .secureTransport
    } else if isExactly("_curl_easy_perform") || isExactly("_curl_multi_add_handle") {
      self = .curl
    } else {
      return nil
    }
  }

  init?(className: String) {
    guard className == "Cronet" else { return nil }
    self = .cronet
  }

  /// Libraries that are linked statically, each by a string that it holds for its own use.
  static func all(inStrings bytes: Reader) -> [LinkedStack] {
    var stacks: [LinkedStack] = []
    if bytes.contains("OPENSSL_internal") || bytes.contains("boringssl/src/ssl/") {
      stacks.append(.boringSSL)
    }
    // BoringSSL says `OPENSSLDIR: n/a`.
    if bytes.contains("OPENSSLDIR: \"") || bytes.holdsVersion(after: "OpenSSL ") {
      stacks.append(.openSSL)
    }
    if bytes.holdsVersion(after: "libcurl/") { stacks.append(.curl) }
    if bytes.contains("grpc.primary_user_agent") { stacks.append(.grpc) }
    return stacks
  }
}

extension Reader {
  /// Whether a C string begins with `name` and a digit, and is not BoringSSL posing as OpenSSL.
  fileprivate func holdsVersion(after name: StaticString) -> Bool {
    var offset = 0
    while let step = dropFirst(offset).firstIndex(of: Reader(literal: name)) {
      let start = offset + step
      offset = start + name.utf8CodeUnitCount
      if self[start - 1] ?? 0 == 0, self[offset]?.isASCIIDigit == true,
        !dropFirst(offset).cString(limit: 64).contains("BoringSSL")
      {
        return true
      }
    }
    return false
  }
}
