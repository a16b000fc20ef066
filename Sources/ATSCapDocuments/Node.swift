/// A value in a property list or a JSON file, whichever way it was saved.
package indirect enum Node: Equatable, Sendable {
  case boolean(Bool)
  case integer(Int)
  case real(Double)
  case string(String)
  case array([Node])
  /// In file order where the format has one, else sorted by key. A key may stand twice.
  case dictionary([Entry])
  /// Data, a date or a null: no setting here takes one. Holds the type's name.
  case other(String)

  package struct Entry: Equatable, Sendable {
    package var key: String
    package var value: Node
    /// The line of the key, in every form but a binary property list.
    package var line: Int?

    package init(key: String, value: Node, line: Int? = nil) {
      self.key = key
      self.value = value
      self.line = line
    }
  }

  /// Of two equal keys the last one counts, as in Foundation.
  package func entry(_ key: String) -> Entry? { entries?.last { $0.key == key } }

  package subscript(key: String) -> Node? { entry(key)?.value }

  package var entries: [Entry]? { if case .dictionary(let entries) = self { entries } else { nil } }
  package var items: [Node]? { if case .array(let items) = self { items } else { nil } }
  package var string: String? { if case .string(let text) = self { text } else { nil } }
  package var boolean: Bool? { if case .boolean(let flag) = self { flag } else { nil } }

  /// The type as messages name it: `a Boolean`, `an array`.
  package var typeName: String {
    switch self {
    case .boolean: "a Boolean"
    case .integer, .real: "a number"
    case .string: "a string"
    case .array: "an array"
    case .dictionary: "a dictionary"
    case .other(let name): name == "date" ? "a date" : name
    }
  }
}
