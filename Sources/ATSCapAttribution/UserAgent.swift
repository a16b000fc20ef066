import ATSCapFacts
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The telling parts of a `User-Agent` header.
struct UserAgent {
  struct Product {
    var name: String
    var version: String?
  }

  /// What an SDK writes into the header.
  struct Mark {
    let text: String
    let lowercased: [UInt8]

    init(_ text: String) {
      self.text = text
      lowercased = text.utf8.map(\.asciiLowercased)
    }
  }

  let text: String
  /// Every word, in comments too, split at its slash.
  let products: [Product]
  private let lowercased: [UInt8]

  init(_ text: String) {
    self.text = text
    lowercased = text.utf8.map(\.asciiLowercased)
    // By bytes, which is several times faster than by characters.
    let words = Array(text.utf8).split { $0.isOne(of: " ;(),") }
    products = words.prefix(64).map { word in
      let parts = word.split(separator: UInt8(ascii: "/"), maxSplits: 1)
        .map { String(decoding: $0, as: UTF8.self) }
      return Product(name: parts.first ?? "", version: parts.dropFirst().first)
    }
  }

  func has(_ name: String) -> Bool { products.contains { $0.name == name } }

  /// The product that is `mark`, or that begins with it and goes on with a version.
  func product(marked mark: Mark) -> Product? {
    let wanted = mark.lowercased
    guard Reader(lowercased).firstIndex(of: Reader(wanted)) != nil else { return nil }
    if wanted.contains(UInt8(ascii: " ")) { return Product(name: mark.text) }
    for product in products where product.name.asciiLowercased.utf8.starts(with: wanted) {
      let rest = product.name.dropFirst(mark.text.count)
      if rest.isEmpty { return product }
      if rest.first?.isLetter == false, rest.dropFirst().first?.isNumber == true {
        return Product(name: mark.text, version: String(rest.dropFirst()))
      }
    }
    return nil
  }

  /// The first product's name, which is most often the app's.
  var sender: String? { products.first.map { Self.percentDecoded($0.name) } }

  /// The sender's bundle name, if this is the header that URL loading writes by default:
  /// `My%20App/322 CFNetwork/3860.600.12 Darwin/25.5.0`.
  var defaultSender: String? {
    products.dropFirst().prefix(2).map(\.name) == ["CFNetwork", "Darwin"] || isSystemVariant
      ? sender : nil
  }

  /// Daemons without a bundle say `name (unknown version) CFNetwork/…`.
  private var isSystemVariant: Bool {
    products.dropFirst().prefix(3).map(\.name) == ["unknown", "version", "CFNetwork"]
  }

  var isMedia: Bool { products.first?.name == "AppleCoreMedia" }

  var isWebKit: Bool {
    (has("AppleWebKit") && ["iPhone", "iPad", "iPod", "Macintosh"].contains(where: has)
      && !has("Chrome"))
      || text.hasPrefix("com.apple.WebKit")
  }

  /// A web view's header ends before the `Version/… Safari/…` that Safari adds.
  var isSafari: Bool { isWebKit && has("Version") && products.last?.name == "Safari" }

  /// FoundationEssentials has no `removingPercentEncoding`, but decodes the parts of a URL.
  private static func percentDecoded(_ text: String) -> String {
    text.utf8.contains(UInt8(ascii: "%"))
      ? URLComponents(string: "#" + text)?.fragment ?? text : text
  }
}
