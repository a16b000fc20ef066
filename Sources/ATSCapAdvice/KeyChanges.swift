import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// The keys that one `NSAppTransportSecurity` adds to and drops from another.
struct KeyChanges {
  private struct Assignment: Hashable {
    /// Nil for a key outside `NSExceptionDomains`.
    let domain: String?
    let key: String
    let value: KeyValue
  }

  private let old: [Assignment]
  private let new: [Assignment]

  init(from old: Node?, to new: Node) {
    self.old = Self.assignments(in: old)
    self.new = Self.assignments(in: new)
  }

  var sentences: [String] {
    func describe(_ verb: String, _ ours: [Assignment], without theirs: Set<Assignment>) -> [String]
    {
      ours.filter { !theirs.contains($0) }.grouped { [$0.key: $0.value] }.map { _, alike in
        let domains = alike.compactMap(\.domain)
        return "\(verb) \(alike[0].key) = \(alike[0].value)"
          + (domains.isEmpty ? "." : " for \(domains.listed(limit: 8)).")
      }
    }
    let changes =
      describe("Adds", new, without: Set(old)) + describe("Drops", old, without: Set(new))
    return changes.isEmpty && !new.isEmpty ? ["Adds and drops no key."] : changes
  }

  private static func assignments(in settings: Node?, domain: String? = nil) -> [Assignment] {
    (settings?.entries ?? []).flatMap { entry -> [Assignment] in
      if domain == nil, entry.key == ATSKey.exceptionDomains.rawValue {
        return (entry.value.entries ?? []).flatMap { assignments(in: $0.value, domain: $0.key) }
      }
      let value =
        entry.value.flag(honouringStrings: true).map(KeyValue.flag)
        ?? entry.value.string.map(KeyValue.text)
      return value.map { [Assignment(domain: domain, key: entry.key, value: $0)] } ?? []
    }
  }
}
