import ATSCapWire

/// React Native's compiled JavaScript (Hermes, `BytecodeFileFormat.h`).
///
/// Its strings are packed so that they overlap, and only their table says where one ends.
enum HermesBytecode {
  static let magic: [UInt8] = [0xC6, 0x1F, 0xBC, 0x03, 0xC1, 0x03, 0x19, 0x1F]
  private static let headerLength = 128
  /// How many times the file's size its strings may come to. Real ones come to less than once.
  private static let overlapLimit = 8

  static func read(_ file: Reader, into sieve: inout URLSieve) throws(WireError) {
    let functionSize = try file.word(at: 8) >= 97 ? 12 : 16
    var rest = file
    try rest.skip(headerLength + file.word(at: 40) * functionSize)
    // The kinds of the strings, and the hashes of the identifiers.
    try rest.skip(4 * (file.word(at: 44) + file.word(at: 48)))
    var entries = try rest.take(4 * file.word(at: 52))
    let longEntries = try rest.take(8 * file.word(at: 56))
    let storage = try rest.take(file.word(at: 60))
    var budget = overlapLimit * file.count
    while !entries.isEmpty {
      let entry = Int(try entries.u32(.little))
      let isUTF16 = entry & 1 == 1
      var (offset, length) = (entry >> 1 & 0x7F_FFFF, entry >> 24)
      if length == 0xFF {
        (offset, length) = try (
          longEntries.word(at: 8 * offset), longEntries.word(at: 8 * offset + 4)
        )
      }
      let string = try storage.part(at: offset, count: isUTF16 ? 2 * length : length)
      budget -= string.count
      guard budget >= 0 else { throw .invalid }
      if isUTF16 { sieve.add(utf16Literals: string) } else { sieve.add(literal: string) }
    }
  }
}
