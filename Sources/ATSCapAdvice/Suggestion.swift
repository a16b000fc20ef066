package import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// The narrowest `NSAppTransportSecurity` that admits some recorded traffic.
package struct Suggestion: Equatable, Sendable {
  /// A key of the property list, with the reason for it.
  package struct Item: Equatable, Sendable {
    package var key: String
    package var comment: String?
    package var content: Content
    /// Whether the traffic called for it, rather than the current policy.
    package var isAdded = false
  }

  package enum Content: Equatable, Sendable {
    case value(Node)
    case items([Item])
  }

  /// What goes under `NSAppTransportSecurity`.
  package var items: [Item]
  /// What the change would do, in sentences.
  package var notes: [String]
  /// For the person at the terminal: what the recording lacked, and commands to run next.
  package var messages: [String]

  package init(items: [Item], notes: [String] = [], messages: [String] = []) {
    self.items = items
    self.notes = notes
    self.messages = messages
  }

  package var settings: Node { Self.node(of: items) }

  private static func node(of items: [Item]) -> Node {
    .dictionary(
      items.map { item in
        switch item.content {
        case .value(let value): Node.Entry(key: item.key, value: value)
        case .items(let items): Node.Entry(key: item.key, value: node(of: items))
        }
      })
  }
}

extension Suggestion.Item {
  init(_ key: ATSKey, _ value: KeyValue, comment: String? = nil, isAdded: Bool = false) {
    let node: Node =
      switch value {
      case .flag(let flag): .boolean(flag)
      case .text(let text): .string(text)
      }
    self.init(key: key.rawValue, comment: comment, content: .value(node), isAdded: isAdded)
  }
}
