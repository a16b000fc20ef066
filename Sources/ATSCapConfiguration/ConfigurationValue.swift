import ATSCapDocuments
import ATSCapFacts

/// A value in the configuration file, which knows its place so that an error can name it.
struct ConfigurationValue {
  let node: Node
  let file: String
  /// Such as `waivers[2].expires`. Empty for the root.
  var place = ""

  func error(_ cause: String, advice: String) -> InputError {
    InputError(file, place.isEmpty ? cause : "\(place): \(cause)", advice: advice)
  }

  subscript(key: String) -> ConfigurationValue? { node[key].map { member(key, $0) } }

  func required(_ key: String) throws(InputError) -> ConfigurationValue {
    guard let setting = self[key] else {
      throw member(key, node).error("missing", advice: "add \"\(key)\"")
    }
    return setting
  }

  /// The members of an object, in file order.
  func members() throws(InputError) -> [(key: String, value: ConfigurationValue)] {
    guard let entries = node.entries else { throw wrongType(wanted: "an object, {…}") }
    var seen: Set<String> = []
    let members = entries.map { (key: $0.key, value: member($0.key, $0.value)) }
    if let repeated = members.first(where: { !seen.insert($0.key).inserted }) {
      throw repeated.value.error("the key stands twice", advice: "merge the two")
    }
    return members
  }

  func requireObject(withKeysAmong known: [String]) throws(InputError) {
    for (key, value) in try members() where !known.contains(key) {
      throw value.error("unknown key", advice: Self.advice(replacing: key, withOneOf: known))
    }
  }

  func list<Item>(of item: (ConfigurationValue) throws(InputError) -> Item) throws(InputError)
    -> [Item]
  {
    guard let items = node.items else { throw wrongType(wanted: "an array, […]") }
    var list: [Item] = []
    for (index, node) in items.enumerated() {
      list.append(try item(ConfigurationValue(node: node, file: file, place: "\(place)[\(index)]")))
    }
    return list
  }

  /// A string that is not blank, without the space around it.
  func text() throws(InputError) -> String {
    guard let string = node.string else { throw wrongType(wanted: "a string in double quotes") }
    guard let first = string.firstIndex(where: { !$0.isWhitespace }),
      let last = string.lastIndex(where: { !$0.isWhitespace })
    else { throw error("empty", advice: "fill it in") }
    let text = String(string[first...last])
    guard !text.utf8.contains(where: { $0 < 0x20 && $0 != 0x0A }) else {
      throw error("holds a control character", advice: "remove it")
    }
    return text
  }

  /// `name` is this value's text or key, and `noun` says what it should name.
  func name(_ name: String, of noun: String, among known: [String]) throws(InputError) -> String {
    guard known.contains(name) else { throw unknown(noun, name, among: known) }
    return name
  }

  func choice<Choice: CaseIterable & RawRepresentable<String>>(named name: String, of noun: String)
    throws(InputError) -> Choice
  {
    guard let choice = Choice(rawValue: name) else {
      throw unknown(noun, name, among: Choice.allCases.map(\.rawValue))
    }
    return choice
  }

  private func unknown(_ noun: String, _ name: String, among known: [String]) -> InputError {
    error("unknown \(noun) \(name.excerpt)", advice: Self.advice(replacing: name, withOneOf: known))
  }

  static func advice(replacing word: String, withOneOf known: [String]) -> String {
    word.closest(in: known).map { "did you mean \"\($0)\"?" }
      ?? "use \(known.listed(conjunction: "or"))"
  }

  private func member(_ key: String, _ node: Node) -> ConfigurationValue {
    let isPlain = "'\(key)'" == key.excerpt && !key.isEmpty
    let name = isPlain ? key : key.excerpt
    return ConfigurationValue(
      node: node, file: file, place: place.isEmpty ? name : "\(place).\(name)")
  }

  private func wrongType(wanted: String) -> InputError {
    let found = node.entries == nil ? node.typeName : "an object"
    return error("\(found) is the wrong type", advice: "write \(wanted)")
  }
}
