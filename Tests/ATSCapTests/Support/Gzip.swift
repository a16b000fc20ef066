import CATSCapZlib

/// Stored blocks only, which is all that a test of framing needs.
func gzip(_ bytes: [UInt8]) -> [UInt8] {
  let sum = UInt32(crc32(0, bytes, uInt(bytes.count)))
  let blocks = bytes.pieces(of: 60_000).flatMap {
    [UInt8].joining([0], .u16($0.count, .little), .u16(~$0.count, .little), $0)
  }
  return .joining(
    .hex("1f8b 0800 00000000 0003"), blocks, .hex("01 0000 ffff"), .u32(sum, .little),
    .u32(bytes.count, .little))
}
