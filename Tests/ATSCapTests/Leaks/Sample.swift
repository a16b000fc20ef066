import ATSCapFacts
import ATSCapLeaks
import ATSCapWire
import Foundation

/// One part of a message, to be searched on its own.
enum Sample: Sendable {
  case target(String)
  case header(String, String)
  case bytes([UInt8], type: String = "", encoding: String = "")
  case webSocket(String)

  static let uuid = "8A41C7E3-52D9-4B06-9F1E-C3D75A20B684"
  static let zeros = "00000000-0000-0000-0000-000000000000"
  static let token = "k7Qz91mXw04LpR2vT8bn"
  static let scanner = LeakScanner(knownValues: [:])
  /// One that knows no value.
  static let masker = Masker(LeakScanner(knownValues: [:]))

  static func body(_ text: String, type: String = "") -> Self {
    .bytes(Array(text.utf8), type: type)
  }

  func searched(as role: MessageRole = .request, by scanner: LeakScanner = scanner) -> MessageScan {
    var scan = MessageScan(scanner, role: role)
    feed(to: &scan)
    return scan
  }

  func feed(to scan: inout MessageScan) {
    switch self {
    case .target(let text):
      let bytes = Array(text.utf8)
      scan.scan(target: Reader(bytes))
    case .header(let name, let value):
      let (name, value) = (Array(name.utf8), Array(value.utf8))
      scan.scan(field: HeaderTable()[Reader(name)], name: Reader(name), value: Reader(value))
    case .bytes(let body, let type, let encoding):
      let (type, encoding) = (Array(type.utf8), Array(encoding.utf8))
      scan.scan(body: Reader(body), contentType: Reader(type), contentEncoding: Reader(encoding))
    case .webSocket(let text):
      let bytes = Array(text.utf8)
      scan.scan(webSocketText: Reader(bytes))
    }
  }

  static func base64(_ text: String) -> String { Data(text.utf8).base64EncodedString() }

  static func base64URL(_ text: String) -> String {
    base64(text).replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
  }

  static func escaped(_ text: String) -> String {
    text.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? text
  }

  static func jwt(_ claims: String) -> String {
    base64URL(#"{"alg":"HS256"}"#) + "." + base64URL(claims) + ".c2lnbmF0dXJl"
  }
}

extension MessageScan {
  /// Such as `idfa in query ifa; email in path`.
  var summary: String {
    leaks.map { "\($0.kind.rawValue) in \($0.place)" }.joined(separator: "; ")
  }
}
