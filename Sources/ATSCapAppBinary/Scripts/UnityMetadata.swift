import ATSCapWire

/// The `global-metadata.dat` in which IL2CPP keeps a game's C# literals, with nothing between them.
///
/// The layouts are those that LibCpp2IL and Il2CppInspector read.
enum UnityMetadata {
  static let magic: [UInt8] = [0xAF, 0x1B, 0xB1, 0xFA]
  /// From here on an entry is only an offset, and a literal ends where the next begins.
  private static let firstVersionWithoutLengths = 35
  /// From here on the header gives each table's count after its offset and size.
  private static let firstVersionWithCounts = 38

  /// Games often scramble this file, which then lacks the magic.
  static func read(_ file: Reader, into sieve: inout URLSieve) throws(WireError) {
    guard [UInt8](file.prefix(magic.count)) == magic else { throw .invalid }
    let version = try file.word(at: 4)
    var entries = try file.part(at: file.word(at: 8), count: file.word(at: 12))
    let textField = version >= firstVersionWithCounts ? 20 : 16
    let text = try file.part(at: file.word(at: textField), count: file.word(at: textField + 4))
    var budget = file.count
    while entries.count >= 8 {
      let (first, second) = try (entries.word(at: 0), entries.word(at: 4))
      let hasLength = version < firstVersionWithoutLengths
      let (offset, length) = hasLength ? (second, first) : (first, second - first)
      sieve.add(literal: try text.part(at: offset, count: length))
      budget -= length
      guard budget >= 0 else { throw .invalid }
      try entries.skip(hasLength ? 8 : 4)
    }
  }
}
