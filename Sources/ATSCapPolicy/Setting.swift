import ATSCapDocuments
import ATSCapFacts

/// A value that ATS reads, with its key as the Info.plist spells it.
package struct Setting<Value: Equatable & Sendable>: Equatable, Sendable {
  package let value: Value
  package let key: String
  package let line: Int?
}

/// Reads the keys of one dictionary as a given release does.
struct SettingReader {
  let os: Version
  let honoursStrings: Bool
  /// The code of iOS 18.4 took every number for NO.
  let honoursNumbers: Bool
  let honoursLegacyNames: Bool

  func flag(_ key: ATSKey, in dictionary: Node) -> Setting<Bool>? {
    setting(key, in: dictionary) { node in
      let isNumber = node.boolean == nil && node.string == nil
      return node.flag(honouringStrings: honoursStrings).map { $0 && (honoursNumbers || !isNumber) }
    }
  }

  func niap(_ key: ATSKey, in dictionary: Node) -> Setting<Bool>? {
    setting(key, in: dictionary) { $0.string.flatMap(NIAPPackage.init).map { $0 != .unset } }
  }

  /// The documented name outranks the legacy ones.
  func setting<Value>(_ key: ATSKey, in dictionary: Node, as read: (Node) -> Value?) -> Setting<
    Value
  >? {
    guard key.since <= os else { return nil }
    for name in [key.rawValue] + (honoursLegacyNames ? key.legacyNames : []) {
      if let entry = dictionary.entry(name), let value = read(entry.value) {
        return Setting(value: value, key: name, line: entry.line)
      }
    }
    return nil
  }

  /// The domains under `key` whose values are dictionaries; of two alike, the last.
  func domains(under key: ATSKey, in dictionary: Node) -> [Node.Entry] {
    let entries = setting(key, in: dictionary, as: \.entries)?.value ?? []
    return entries.reversed().uniqued(by: \.key).filter { $0.value.entries != nil }
      .reversed()
  }
}
