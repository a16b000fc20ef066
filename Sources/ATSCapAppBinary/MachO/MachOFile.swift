import ATSCapWire

/// A thin Mach-O file, or a fat one with a slice for each architecture (`mach-o/fat.h`).
enum MachOFile {
  static let thinMagic32 = 0xFEED_FACE
  static let thinMagic64 = 0xFEED_FACF
  private static let fatMagic32: UInt32 = 0xCAFE_BABE
  private static let fatMagic64: UInt32 = 0xCAFE_BABF
  /// A Java class has the same magic, and its version, at least 45, in place of the count.
  private static let sliceCounts: Range<UInt32> = 0..<45

  static func begins(_ file: Reader) -> Bool {
    isThin(file) || sliceCount(of: file) != nil
  }

  /// In file order. One may reach beyond the end of a file that was cut short.
  static func slices(of file: Reader) throws(WireError) -> [Range<Int>] {
    let slices = try declaredSlices(of: file)
    guard !slices.isEmpty,
      zip(slices, slices.dropFirst()).allSatisfy({ $0.upperBound <= $1.lowerBound })
    else { throw .invalid }
    return slices
  }

  static func declaredSlices(of file: Reader) throws(WireError) -> [Range<Int>] {
    if isThin(file) { return [0..<file.count] }
    guard let count = sliceCount(of: file) else { throw .invalid }
    var entries = file
    let isWide = try entries.u32() == fatMagic64
    try entries.skip(4)
    var slices: [Range<Int>] = []
    for _ in 0..<count {
      var entry = try entries.take(isWide ? 32 : 20)
      try entry.skip(8)
      let offset = isWide ? try entry.u64() : UInt64(try entry.u32())
      let size = isWide ? try entry.u64() : UInt64(try entry.u32())
      slices.append(try Range(offset: offset, size: size))
    }
    return slices.sorted { $0.lowerBound < $1.lowerBound }
  }

  private static func isThin(_ file: Reader) -> Bool {
    [thinMagic32, thinMagic64].contains(try? file.word(at: 0))
  }

  private static func sliceCount(of file: Reader) -> UInt32? {
    guard [fatMagic32, fatMagic64].contains(try? file.field(UInt32.self, at: 0)),
      let count = try? file.field(UInt32.self, at: 4), sliceCounts.contains(count)
    else { return nil }
    return count
  }
}

extension Range<Int> {
  /// A part of a file. Refusing sizes that no file has keeps all later sums from overflowing.
  init(offset: UInt64, size: UInt64) throws(WireError) {
    guard offset < 1 << 40, size < 1 << 40 else { throw .invalid }
    self = Int(offset)..<Int(offset + size)
  }
}
