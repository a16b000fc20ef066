/// A property list, and the form in which it was saved.
package struct PropertyList: Equatable, Sendable {
  package enum Format: Sendable {
    /// OpenStep has only strings, so its Booleans arrive as `YES` and `NO`.
    case xml, binary, openStep, json
  }

  package var root: Node
  package var format: Format

  package init(root: Node, format: Format) {
    self.root = root
    self.format = format
  }
}

extension String {
  /// Whether Xcode has yet to expand a `$(NAME)` or `${NAME}` in it.
  package var holdsBuildVariable: Bool {
    zip(utf8, utf8.dropFirst()).contains { $0 == UInt8(ascii: "$") && "({".utf8.contains($1) }
  }
}
