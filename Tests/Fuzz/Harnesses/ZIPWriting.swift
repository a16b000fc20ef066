/// Stored entries with UTF-8 names (PKWARE's APPNOTE, section 4.3).
package func zipArchive(bytes files: [String: [UInt8]]) -> [UInt8] {
  func fields(_ width: Int, _ values: Int...) -> [UInt8] {
    values.flatMap { withUnsafeBytes(of: $0.littleEndian) { Array($0.prefix(width)) } }
  }
  var body: [UInt8] = []
  var directory: [UInt8] = []
  for (name, bytes) in files.sorted(by: { $0.key < $1.key }) {
    let size = bytes.count
    let header = [
      fields(2, 20, 0x0800, 0, 0, 0x21), fields(4, crc32(bytes), size, size),
      fields(2, name.utf8.count, 0),
    ].flatMap(\.self)
    directory += [
      fields(4, 0x0201_4B50), fields(2, 20), header, fields(2, 0, 0, 0), fields(4, 0, body.count),
      Array(name.utf8),
    ].joined()
    body += [fields(4, 0x0403_4B50), header, Array(name.utf8), bytes].joined()
  }
  return [
    body, directory, fields(4, 0x0605_4B50), fields(2, 0, 0, files.count, files.count),
    fields(4, directory.count, body.count), fields(2, 0),
  ].flatMap(\.self)
}

private func crc32(_ bytes: [UInt8]) -> Int {
  var remainder = UInt32.max
  for byte in bytes {
    remainder ^= UInt32(byte)
    for _ in 0..<8 { remainder = remainder >> 1 ^ (remainder & 1) * 0xEDB8_8320 }
  }
  return Int(~remainder)
}
