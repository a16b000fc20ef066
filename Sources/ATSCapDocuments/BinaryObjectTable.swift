package import ATSCapWire

/// The objects of a `bplist00` file, as the comment in Apple's CFBinaryPList.c lays them out.
/// Objects may be shared, and may hold themselves, so whoever walks them needs a budget.
package struct BinaryObjectTable: ~Escapable {
  package enum Kind {
    case null
    case boolean(Bool)
    case integer(Int)
    case real(Double)
    case date(Double)
    case data, asciiString, utf16String
    /// A keyed archive's reference, as a place in its `$objects`.
    case uid(Int)
    case array
    /// Its references are those of all its keys, and then those of their values.
    case dictionary
  }

  package struct Object: ~Escapable {
    package let kind: Kind
    /// The bytes of data or a string, or the references of a container.
    package let content: Reader

    @_lifetime(copy content)
    fileprivate init(_ kind: Kind, content: Reader) {
      self.kind = kind
      self.content = content
    }

    /// Nil unless it is a string.
    package var text: String? {
      if case .asciiString = kind { return content.text }
      guard case .utf16String = kind else { return nil }
      var (rest, units) = (content, [UInt16]())
      while let unit = try? rest.u16() { units.append(unit) }
      return String(decoding: units, as: UTF16.self)
    }
  }

  private static let trailerLength = 32

  package let rootIndex: Int
  private let file: Reader
  private let offsetWidth: Int
  private let referenceWidth: Int
  private let objectCount: Int
  private let offsetTable: Reader

  @_lifetime(copy file)
  package init(_ file: Reader) throws(WireError) {
    guard file.count > Self.trailerLength else { throw .truncated }
    var trailer = file.dropFirst(file.count - Self.trailerLength + 6)
    self.file = file
    offsetWidth = try trailer.size(width: 1)
    referenceWidth = try trailer.size(width: 1)
    objectCount = try trailer.size(width: 8)
    rootIndex = try trailer.size(width: 8)
    offsetTable = file.dropFirst(try trailer.size(width: 8))
    guard referenceWidth > 0 else { throw .invalid }
  }

  @_lifetime(copy self)
  package func object(at index: Int) throws(WireError) -> Object {
    guard index < objectCount else { throw .invalid }
    var slot = offsetTable.dropFirst(index * offsetWidth)
    var body = file.dropFirst(try slot.size(width: offsetWidth))
    let marker = try body.size(width: 1)
    let (kind, unitSize) = try kind(marker, reading: &body)
    let count = unitSize == 0 ? 0 : try body.length(marker & 0x0F)
    return Object(kind, content: try body.take(count * unitSize))
  }

  /// Consumes the index of one object from the `content` of an array or a dictionary.
  package func takeReference(from references: inout Reader) throws(WireError) -> Int {
    try references.size(width: referenceWidth)
  }

  /// `unitSize` is what one unit of its length stands for, or 0 if it has no length.
  private func kind(_ marker: Int, reading body: inout Reader) throws(WireError) -> (
    Kind, unitSize: Int
  ) {
    let detail = marker & 0x0F
    return switch marker {
    case 0x00: (.null, 0)
    case 0x08, 0x09: (.boolean(marker == 0x09), 0)
    case 0x10...0x14: (.integer(Int(truncatingIfNeeded: try body.bits(width: 1 << detail))), 0)
    case 0x22: (.real(Double(Float(bitPattern: try body.u32()))), 0)
    case 0x23: (.real(Double(bitPattern: try body.u64())), 0)
    case 0x33: (.date(Double(bitPattern: try body.u64())), 0)
    case 0x40...0x4F: (.data, 1)
    case 0x50...0x5F: (.asciiString, 1)
    case 0x60...0x6F: (.utf16String, 2)
    case 0x80...0x8F: (.uid(Int(clamping: try body.bits(width: detail + 1))), 0)
    case 0xA0...0xAF: (.array, referenceWidth)
    case 0xD0...0xDF: (.dictionary, 2 * referenceWidth)
    default: throw .invalid
    }
  }
}

extension Reader {
  /// The low 64 bits of a big-endian integer.
  fileprivate mutating func bits(width: Int) throws(WireError) -> UInt64 {
    guard width > 0 else { throw .invalid }
    var value: UInt64 = 0
    for _ in 0..<width { value = value << 8 | UInt64(try u8()) }
    return value
  }

  /// A count, an index or an offset: no larger than a file, so that products cannot overflow.
  fileprivate mutating func size(width: Int) throws(WireError) -> Int {
    let value = try bits(width: width)
    guard value <= DocumentLimit.size else { throw .invalid }
    return Int(value)
  }

  /// A length of 15 or more follows its marker as an integer object.
  fileprivate mutating func length(_ inMarker: Int) throws(WireError) -> Int {
    guard inMarker == 0x0F else { return inMarker }
    let marker = try size(width: 1)
    guard (0x10...0x13).contains(marker) else { throw .invalid }
    return try size(width: 1 << (marker & 0x0F))
  }
}
