import ATSCapDocuments
import ATSCapPolicy

/// A value in an Info.plist, and where it stands.
struct Site {
  let value: Node
  var keyPath: [String] = []
  var line: Int?
  /// The exception or pinned domain that it is, or lies in.
  var domain: String?
  /// False under a key that ATS never reads, where only mistakes are worth a finding.
  var isRead = true

  var key: String { keyPath.last ?? "" }

  /// How a message names it: `NSIncludesSubdomains for 'example.com'`.
  var subject: String {
    let isPlain = key.hasPrefix("NS") && key.allSatisfy(\.isLetter) && key.utf8.count < 60
    let name = isPlain ? key : key.excerpt
    guard let domain, domain != key else { return name }
    return "\(name) for \(domain.excerpt)"
  }

  var members: [Site] {
    (value.entries ?? []).map { child($0.key, $0.value, line: $0.line) }
  }

  var items: [Site] {
    (value.items ?? []).enumerated().map { child(String($0), $1, line: line) }
  }

  subscript(key: ATSKey) -> Site? {
    value.entry(key.rawValue).map { child($0.key, $0.value, line: $0.line) }
  }

  private func child(_ key: String, _ value: Node, line: Int?) -> Site {
    Site(value: value, keyPath: keyPath + [key], line: line, domain: domain, isRead: isRead)
  }
}
