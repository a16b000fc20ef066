import ATSCapWire

/// One slice, read by the addresses that it has once loaded.
struct MachOImage: ~Escapable {
  /// Longer than any name that is looked for.
  static let nameLimit = 128

  let bytes: Reader
  let commands: LoadCommands
  private let pointerFormat: PointerFormat

  @_lifetime(copy slice)
  init(_ slice: Reader) throws(WireError) {
    let commands = try LoadCommands(slice)
    // Sections that overlap would have the same bytes searched any number of times.
    let ranges = commands.sections.map(\.file).filter { !$0.isEmpty }
      .sorted { $0.lowerBound < $1.lowerBound }
    guard zip(ranges, ranges.dropFirst()).allSatisfy({ $0.upperBound <= $1.lowerBound }) else {
      throw .invalid
    }
    bytes = slice
    self.commands = commands
    pointerFormat =
      commands.chainedFixups.flatMap { try? PointerFormat(fixups: slice.dropFirst($0.lowerBound)) }
      ?? .plain
  }

  /// False for a file that was cut short.
  var isWhole: Bool {
    let size = bytes.count
    return (commands.segments.map(\.file) + commands.sections.map(\.file)).allSatisfy {
      $0.upperBound <= size
    }
  }

  /// The parts of a section that are in the file and not encrypted.
  func readableRanges(of section: Section) -> [Range<Int>] {
    let size = bytes.count
    let hidden = (commands.encrypted ?? 0..<0).clamped(to: 0..<size)
    return [0..<hidden.lowerBound, hidden.upperBound..<size].map(section.file.clamped(to:))
      .filter { !$0.isEmpty }
  }

  /// The bytes from `address` on.
  @_lifetime(copy self)
  func contents(at address: UInt64) throws(WireError) -> Reader {
    for segment in commands.segments where address &- segment.address < segment.file.count {
      let offset = segment.file.lowerBound + Int(address &- segment.address)
      guard commands.encrypted?.contains(offset) != true else { break }
      return bytes.prefix(segment.file.upperBound).dropFirst(offset)
    }
    throw .invalid
  }

  func name(at address: UInt64) throws(WireError) -> String {
    try contents(at: address).cString(limit: Self.nameLimit).text
  }

  /// Where the pointer at `address` points. Throws if that is in another image.
  func target(ofPointerAt address: UInt64) throws(WireError) -> UInt64 {
    let stored = try contents(at: address).pointer(at: 0, size: commands.pointerSize)
    guard let target = pointerFormat.target(of: stored, base: commands.segments.first?.address ?? 0)
    else { throw .invalid }
    return target
  }
}

/// How pointers are stored (`DYLD_CHAINED_PTR_*` in dyld's `fixup-chains.h`).
private enum PointerFormat: Int {
  case plain = 0
  case arm64e = 1
  case address64 = 2
  case address32 = 3
  case offset64 = 6
  case arm64eOffset = 9
  case arm64eOffset24 = 12

  /// Each segment states its format, and a linker gives them all the same.
  init(fixups: Reader) throws(WireError) {
    let starts = fixups.dropFirst(try fixups.word(at: 4))
    for index in 0..<min(try starts.word(at: 0), LoadCommands.segmentLimit) {
      let offset = try starts.word(at: 4 + 4 * index)
      if offset != 0, let format = Self(rawValue: try starts.word(at: offset + 4) >> 16) {
        self = format
        return
      }
    }
    throw .invalid
  }

  /// Nil for a pointer that is bound to an import.
  func target(of stored: UInt64, base: UInt64) -> UInt64? {
    func low(_ bits: UInt64) -> UInt64 { stored & (1 << bits - 1) }
    func has(bit: UInt64) -> Bool { stored >> bit & 1 == 1 }
    switch self {
    case .plain: return stored
    case .address32: return has(bit: 31) ? nil : low(26)
    case .address64: return has(bit: 63) ? nil : low(36)
    case .offset64: return has(bit: 63) ? nil : base &+ low(36)
    case .arm64e, .arm64eOffset, .arm64eOffset24:
      if has(bit: 62) { return nil }
      let isSigned = has(bit: 63)
      return isSigned ? base &+ low(32) : (self == .arm64e ? 0 : base) &+ low(43)
    }
  }
}
