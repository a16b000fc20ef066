import Foundation

/// Files by their paths, to be written as a folder or as a ZIP archive.
typealias BuildFiles = [String: String]

extension Scratch {
  enum Packing: CaseIterable {
    case folder, zip
  }

  /// Returns the path of the folder or archive, whose name says nothing of what it is.
  func write(_ files: BuildFiles, as packing: Packing) throws -> String {
    try write(bytes: files.mapValues { Array($0.utf8) }, as: packing)
  }

  func write(bytes files: [String: [UInt8]], as packing: Packing) throws -> String {
    guard packing == .folder else { return try write("build", zipArchive(bytes: files)) }
    for (name, bytes) in files { try write("build/" + name, bytes) }
    return path + "/build"
  }
}

/// An Info.plist of strings.
func infoPlist(_ values: KeyValuePairs<String, String>) -> String {
  xmlPlist(values.map { "<key>\($0)</key><string>\($1)</string>" }.joined())
}

func zipArchive(_ files: BuildFiles) -> [UInt8] {
  zipArchive(bytes: files.mapValues { Array($0.utf8) })
}

/// Stored entries with UTF-8 names (PKWARE's APPNOTE, section 4.3).
func zipArchive(bytes files: [String: [UInt8]]) -> [UInt8] {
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
