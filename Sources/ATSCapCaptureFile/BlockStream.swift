import ATSCapWire

/// Cuts a pcapng file into blocks, without copying them.
struct BlockStream {
  /// Wireshark's limit is about as large; a packet block holds at most 512 KiB or so.
  static let blockLimit = 16 << 20
  static let sectionHeader: UInt32 = 0x0A0D_0D0A

  enum Damage: Error {
    case cutShort
    case badLength(Int)
    case badSection
  }

  let source: ByteSource

  /// After damage, the source stands at the block that could not be read.
  func forEachBlock(_ visit: (_ type: UInt32, _ body: Reader, ByteOrder) -> Void) throws(Damage) {
    var window = ReadWindow(source: source)
    var order = ByteOrder.little
    while true {
      window.fill(to: 12)
      if window.bytes.isEmpty { return }
      guard let (type, length) = try Self.header(of: window.bytes, order: &order) else {
        throw .cutShort
      }
      window.fill(to: length)
      var trailer = window.bytes.dropFirst(length - 4)
      guard let repeated = try? trailer.u32(order) else { throw .cutShort }
      guard Int(repeated) == length else { throw .badLength(length) }
      visit(type, window.bytes.prefix(length - 4).dropFirst(8), order)
      window.consume(length)
    }
  }

  /// Nil without twelve bytes, the least that a block has.
  private static func header(
    of block: Reader, order: inout ByteOrder
  ) throws(Damage) -> (type: UInt32, length: Int)? {
    guard let first = try? block.load(UInt32.self), let third = try? block.load(UInt32.self, at: 8)
    else { return nil }
    if first == sectionHeader {
      switch UInt32(bigEndian: third) {
      case 0x1A2B_3C4D: order = .big
      case 0x4D3C_2B1A: order = .little
      default: throw .badSection
      }
    }
    var input = block
    guard let type = try? input.u32(order), let length = (try? input.u32(order)).map(Int.init)
    else { return nil }
    guard length >= 12, length <= blockLimit else { throw .badLength(length) }
    return (type, length)
  }
}
