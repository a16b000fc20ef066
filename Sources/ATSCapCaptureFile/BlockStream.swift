import ATSCapWire

/// Cuts a pcapng file into blocks, without copying them.
final class BlockStream {
  /// Wireshark's limit is about as large; a packet block holds at most 512 KiB or so.
  static let blockLimit = 16 << 20
  static let sectionHeader: UInt32 = 0x0A0D_0D0A

  enum Damage: Error {
    case cutShort
    case badLength(Int)
    case badSection
  }

  private let source: ByteSource
  private var buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 18, alignment: 16)
  private var filled = 0

  init(source: ByteSource) {
    self.source = source
  }

  deinit {
    buffer.deallocate()
  }

  /// After damage, the source stands at the block that could not be read.
  func forEachBlock(_ visit: (_ type: UInt32, _ body: Reader, ByteOrder) -> Void) throws(Damage) {
    var order = ByteOrder.little
    while true {
      let free = UnsafeMutableRawBufferPointer(rebasing: buffer[filled...])
      let count = source.read(into: free)
      guard count > 0 else {
        guard filled > 0 else { return }
        let unfinished = UnsafeRawBufferPointer(rebasing: buffer[..<filled])
        source.unread(Reader(lent: unfinished))
        throw .cutShort
      }
      let window = UnsafeRawBufferPointer(rebasing: buffer[..<(filled + count)])
      var rest = Reader(lent: window)
      var wanted = 0
      do throws(Damage) {
        while let (type, length) = try Self.header(of: rest, order: &order) {
          wanted = length
          guard length <= rest.count else { break }
          var trailer = rest.dropFirst(length - 4)
          guard (try? trailer.u32(order)).map(Int.init) == length else { throw .badLength(length) }
          visit(type, rest.take(upTo: length).prefix(length - 4).dropFirst(8), order)
        }
      } catch {
        source.unread(rest)
        throw error
      }
      keep(UnsafeRawBufferPointer(rebasing: window.suffix(rest.count)), makingRoomFor: wanted)
    }
  }

  /// Nil until twelve bytes, the least that a block has, are at hand.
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

  /// Moves an unfinished block to the front of the buffer.
  private func keep(_ unfinished: UnsafeRawBufferPointer, makingRoomFor length: Int) {
    let old = buffer
    if length > old.count { buffer = .allocate(byteCount: length, alignment: 16) }
    buffer.copyMemory(from: unfinished)
    filled = unfinished.count
    if length > old.count { old.deallocate() }
  }
}
