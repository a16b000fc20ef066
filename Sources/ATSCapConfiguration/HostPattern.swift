import ATSCapFacts

/// The hosts that a waiver covers.
enum HostPattern {
  case everything
  case subdomains(of: String)
  case name(String)
  case addresses(AddressRange)

  init?(_ text: String) {
    if text == "*" {
      self = .everything
    } else if let range = AddressRange(text) {
      self = .addresses(range)
    } else if text.hasPrefix("*."), let suffix = Self.domain(String(text.dropFirst(2))) {
      self = .subdomains(of: suffix)
    } else if let name = Self.domain(text) {
      self = .name(name)
    } else {
      return nil
    }
  }

  /// A bare DNS name in lower case, without a trailing dot; nil for anything else.
  static func domain(_ text: String) -> String? {
    let name = HostName(text).withoutTrailingDot
    let labels = name.split(separator: ".", omittingEmptySubsequences: false)
    let areLabels = labels.allSatisfy { label in
      !label.isEmpty
        && label.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0)) }
    }
    // A name that ends in a number is a mistyped address (RFC 1123, section 2.1).
    return areLabels && labels.last?.allSatisfy(\.isNumber) == false ? name : nil
  }

  func matches(_ host: HostName?) -> Bool {
    switch self {
    case .everything: true
    case .subdomains(let suffix): host?.withoutTrailingDot.hasSuffix("." + suffix) ?? false
    case .name(let name): host?.withoutTrailingDot == name
    case .addresses(let range): host?.address.map(range.contains) ?? false
    }
  }
}
