import ATSCapWire

/// Reads a `bplist00` file into a tree.
struct BinaryPropertyList: ~Escapable {
  private let table: BinaryObjectTable
  private(set) var budget = Budget()

  @_lifetime(copy file)
  init(_ file: Reader) throws(DocumentError) {
    guard let table = try? BinaryObjectTable(file) else { throw .damaged }
    self.table = table
  }

  mutating func root() throws(DocumentError) -> Node {
    try node(at: table.rootIndex, depth: 1)
  }

  /// Objects may be shared or hold themselves. The budget stops the endless reading of either.
  private mutating func node(at index: Int, depth: Int) throws(DocumentError) -> Node {
    try budget.spendValue(atDepth: depth)
    let table = table
    guard let object = try? table.object(at: index) else { throw .damaged }
    if let scalar = try scalar(object) { return scalar }
    var (references, children) = (object.content, [Node]())
    while !references.isEmpty {
      guard let child = try? table.takeReference(from: &references) else { throw .damaged }
      children.append(try node(at: child, depth: depth + 1))
    }
    if case .array = object.kind { return .array(children) }
    return try Self.dictionary(keysThenValues: children)
  }

  /// Nil for an array or a dictionary.
  private mutating func scalar(_ object: BinaryObjectTable.Object) throws(DocumentError) -> Node? {
    switch object.kind {
    case .null: return .other("null")
    case .boolean(let flag): return .boolean(flag)
    case .integer(let number): return .integer(number)
    case .real(let number): return .real(number)
    case .date: return .other("date")
    case .data, .uid: return .other("data")
    case .asciiString, .utf16String:
      try budget.spendText(bytes: object.content.count)
      return object.text.map(Node.string)
    case .array, .dictionary: return nil
    }
  }

  private static func dictionary(keysThenValues children: [Node]) throws(DocumentError) -> Node {
    let count = children.count / 2
    let entries = zip(children, children.dropFirst(count)).compactMap { key, value in
      key.string.map { Node.Entry(key: $0, value: value) }
    }
    guard entries.count == count else { throw .damaged }
    return .dictionary(entries.sorted { $0.key < $1.key })
  }
}

extension DocumentError {
  fileprivate static let damaged = DocumentError(
    cause: "the binary property list is damaged or cut short",
    advice: "copy it again, without opening it in a text editor")
}
