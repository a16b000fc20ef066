import ATSCapWire

/// The `bplist00` format, as the comment in Apple's CFBinaryPList.c lays it out.
struct BinaryPropertyList: ~Escapable {
  private static let trailerLength = 32

  private let file: Reader
  private let offsetWidth: Int
  private let referenceWidth: Int
  private let objectCount: Int
  private let rootIndex: Int
  private let offsetTable: Reader
  private(set) var budget = Budget()

  @_lifetime(copy file)
  init(_ file: Reader) throws(DocumentError) {
    guard file.count > Self.trailerLength else { throw .damaged }
    var trailer = file.dropFirst(file.count - Self.trailerLength + 6)
    self.file = file
    offsetWidth = try trailer.size(width: 1)
    referenceWidth = try trailer.size(width: 1)
    objectCount = try trailer.size(width: 8)
    rootIndex = try trailer.size(width: 8)
    offsetTable = file.dropFirst(try trailer.size(width: 8))
  }

  mutating func root() throws(DocumentError) -> Node {
    try object(at: rootIndex, depth: 1)
  }

  /// Objects may be shared or hold themselves. The budget stops the endless reading of either.
  private mutating func object(at index: Int, depth: Int) throws(DocumentError) -> Node {
    try budget.spendValue(atDepth: depth)
    var body = try body(at: index)
    let marker = try body.size(width: 1)
    guard marker >> 4 == 0xA || marker >> 4 == 0xD else { return try scalar(marker, body) }
    let count = try body.length(marker & 0x0F) * (marker >> 4 == 0xA ? 1 : 2)
    let children = try objects(count, referredToBy: body, depth: depth + 1)
    return marker >> 4 == 0xA ? .array(children) : try Self.dictionary(keysThenValues: children)
  }

  @_lifetime(copy self)
  private func body(at index: Int) throws(DocumentError) -> Reader {
    guard index < objectCount else { throw .damaged }
    var slot = offsetTable.dropFirst(index * offsetWidth)
    return file.dropFirst(try slot.size(width: offsetWidth))
  }

  private mutating func scalar(_ marker: Int, _ content: Reader) throws(DocumentError) -> Node {
    var body = content
    let detail = marker & 0x0F
    switch marker {
    case 0x00: return .other("null")
    case 0x08, 0x09: return .boolean(marker == 0x09)
    case 0x10...0x14: return .integer(Int(truncatingIfNeeded: try body.bits(width: 1 << detail)))
    case 0x22:
      return .real(Double(Float(bitPattern: UInt32(truncatingIfNeeded: try body.bits(width: 4)))))
    case 0x23: return .real(Double(bitPattern: try body.bits(width: 8)))
    case 0x33: return .other("date")
    case 0x40...0x4F, 0x80...0x8F: return .other("data")
    case 0x50...0x6F:
      let isASCII = marker < 0x60
      let length = try body.length(detail) * (isASCII ? 1 : 2)
      guard length <= body.count else { throw .damaged }
      try budget.spendText(bytes: length)
      var text = body.prefix(length)
      if isASCII { return .string(text.text) }
      var units: [UInt16] = []
      while let unit = try? text.u16() { units.append(unit) }
      return .string(String(decoding: units, as: UTF16.self))
    default: throw .damaged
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

  private mutating func objects(
    _ count: Int, referredToBy references: Reader, depth: Int
  ) throws(DocumentError) -> [Node] {
    var rest = references
    var nodes: [Node] = []
    while nodes.count < count {
      nodes.append(try object(at: rest.size(width: referenceWidth), depth: depth))
    }
    return nodes
  }
}

extension Reader {
  /// The low 64 bits of a big-endian integer.
  fileprivate mutating func bits(width: Int) throws(DocumentError) -> UInt64 {
    guard width > 0, width <= count else { throw .damaged }
    var value: UInt64 = 0
    for offset in 0..<width { value = value << 8 | UInt64(self[offset] ?? 0) }
    self = dropFirst(width)
    return value
  }

  /// A count, an index or an offset: no larger than a file, so that products cannot overflow.
  fileprivate mutating func size(width: Int) throws(DocumentError) -> Int {
    let value = try bits(width: width)
    guard value <= DocumentLimit.size else { throw .damaged }
    return Int(value)
  }

  /// A length of 15 or more follows its marker as an integer object.
  fileprivate mutating func length(_ inMarker: Int) throws(DocumentError) -> Int {
    guard inMarker == 0x0F else { return inMarker }
    let marker = try size(width: 1)
    guard (0x10...0x13).contains(marker) else { throw .damaged }
    return try size(width: 1 << (marker & 0x0F))
  }
}

extension DocumentError {
  fileprivate static let damaged = DocumentError(
    cause: "the binary property list is damaged or cut short",
    advice: "copy it again, without opening it in a text editor")
}
