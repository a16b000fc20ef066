package import ATSCapFacts

/// The hosts that a waiver or a group covers.
enum HostPattern: Hashable {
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

}

/// A list of patterns, indexed so that a host is looked up and not compared with each.
package struct HostPatterns {
  private let places: [HostPattern?: [Int]]
  private let prefixLengths: Set<Int>

  package init(_ texts: [String]) {
    places = Dictionary(grouping: texts.indices) { HostPattern(texts[$0]) }
    prefixLengths = Set(
      places.keys.compactMap {
        if case .addresses(let range) = $0 { range.prefixLength } else { nil }
      })
  }

  /// In no order. Only `*` matches nil.
  package func places(matching host: HostName?) -> [Int] {
    guard !places.isEmpty else { return [] }
    let lineage = host.map { HostName($0.withoutTrailingDot).lineage } ?? []
    var patterns: [HostPattern] = [.everything]
    patterns +=
      lineage.prefix(1).map(HostPattern.name) + lineage.dropFirst().map(HostPattern.subdomains)
    if let address = host?.address {
      patterns += prefixLengths.map { AddressRange(address, prefixLength: $0) }.filter {
        $0.contains(address)
      }.map(HostPattern.addresses)
    }
    return patterns.flatMap { places[$0] ?? [] }
  }
}
