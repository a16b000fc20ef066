import ATSCapFacts
import ATSCapWire

/// A URL within a message, whose host was logged whole.
struct LoggedURL {
  private static let lengthLimit = 1024

  let text: String
  let host: HostName
  let isSecure: Bool

  init?(startOf message: Reader) {
    var rest = message
    var spelling = rest.take { !$0.isASCIISpace && !$0.isOne(of: "\"<>{}\\") }
    let hasComma = spelling[spelling.count - 1] == UInt8(ascii: ",")
    if hasComma { spelling = spelling.prefix(spelling.count - 1) }
    // The system cuts a long message anywhere, and the start of a name is another name.
    let isEnded = hasComma || rest[0]?.isOne(of: "\"}\\") == true
    guard isEnded || spelling.after("://")?.contains("/") == true else { return nil }
    text = spelling.prefix(Self.lengthLimit).text
    guard let url = WebURL(text), url.authority.host.isPlausible else { return nil }
    (host, isSecure) = (url.authority.host, url.isSecure)
  }
}

extension HostName {
  /// Nil for `<private>`, `(null)` and whatever else stands in for a name.
  init?(logged text: Reader) {
    guard let host = Authority(text.trimmed().text)?.host, host.isPlausible else { return nil }
    self = host
  }

  fileprivate var isPlausible: Bool {
    address != nil
      || description.utf8.allSatisfy {
        $0.isASCIILetter || $0.isASCIIDigit || $0 >= 0x80 || $0.isOne(of: ".-_")
      }
  }
}
