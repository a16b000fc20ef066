import ATSCapWire

/// The header of one slice, and the load commands that matter here (`mach-o/loader.h`).
struct LoadCommands {
  /// Far more than a linker writes. Each address is looked up among them.
  static let segmentLimit = 64

  let pointerSize: Int
  private(set) var sdk: LinkedSDK?
  /// Only those with bytes in the file.
  private(set) var segments: [Segment] = []
  private(set) var sections: [Section] = []
  private(set) var encrypted: Range<Int>?
  private(set) var symbols = 0..<0
  private(set) var symbolNames = 0..<0
  private(set) var chainedFixups: Range<Int>?
  /// What is bound at launch, and what on first use.
  private(set) var bindings: [Range<Int>] = []

  var symbolSize: Int { pointerSize + 8 }

  init(_ slice: Reader) throws(WireError) {
    switch try slice.word(at: 0) {
    case MachOFile.thinMagic32: pointerSize = 4
    case MachOFile.thinMagic64: pointerSize = 8
    default: throw .invalid
    }
    var rest = try slice.part(at: 24 + pointerSize, count: slice.word(at: 20))
    for _ in 0..<(try slice.word(at: 16)) {
      let size = try rest.word(at: 4)
      guard size >= 8 else { throw .invalid }
      try add(command: rest.take(size))
    }
  }

  private mutating func add(command: Reader) throws(WireError) {
    func range(at offset: Int, itemSize: Int = 1) throws(WireError) -> Range<Int> {
      let start = try command.word(at: offset)
      return start..<start + (try command.word(at: offset + 4)) * itemSize
    }
    // Before LC_BUILD_VERSION, each platform had a command of its own.
    func legacySDK(platform: Int) throws(WireError) -> LinkedSDK? {
      LinkedSDK(platform: platform, version: try command.word(at: 12))
    }
    var found: LinkedSDK?
    switch try command.word(at: 0) {
    case 0x1, 0x19: try add(segment: command)
    case 0x2: (symbols, symbolNames) = (try range(at: 8, itemSize: symbolSize), try range(at: 16))
    // Most device builds have the command; only its `cryptid` says that the range is encrypted.
    case 0x21, 0x2C: if try command.word(at: 16) != 0 { encrypted = try range(at: 8) }
    case 0x24: found = try legacySDK(platform: 1)
    case 0x25: found = try legacySDK(platform: 2)
    case 0x2F: found = try legacySDK(platform: 3)
    case 0x30: found = try legacySDK(platform: 4)
    case 0x32: found = try LinkedSDK(platform: command.word(at: 8), version: command.word(at: 16))
    case 0x22, 0x8000_0022: bindings = try [range(at: 16), range(at: 32)]
    case 0x8000_0034: chainedFixups = try range(at: 8)
    default: break
    }
    sdk = sdk ?? found
  }

  private mutating func add(segment command: Reader) throws(WireError) {
    let size = pointerSize
    let file = try Range(
      offset: command.pointer(at: 24 + 2 * size, size: size),
      size: command.pointer(at: 24 + 3 * size, size: size))
    guard !file.isEmpty else { return }
    guard segments.count < Self.segmentLimit else { throw .invalid }
    segments.append(Segment(address: try command.pointer(at: 24, size: size), file: file))
    var rest = command.dropFirst(40 + 4 * size)
    for _ in 0..<(try command.word(at: 32 + 4 * size)) {
      let header = try rest.take(size == 8 ? 80 : 68)
      guard let content = Section.Content(rawValue: header.prefix(16).textBeforeNUL) else {
        continue
      }
      let file = try Range(
        offset: UInt64(header.word(at: 32 + 2 * size)),
        size: header.pointer(at: 32 + size, size: size))
      // A section of zeros has no bytes in the file, and so no offset.
      guard file.lowerBound > 0 else { continue }
      sections.append(
        Section(content: content, address: try header.pointer(at: 32, size: size), file: file))
    }
  }
}

struct Segment {
  let address: UInt64
  let file: Range<Int>
}

struct Section {
  /// By the section's name, in whichever segment.
  enum Content: String {
    /// The literals of C and Swift, and those of Objective-C that are ASCII.
    case cStrings = "__cstring"
    case utf16Strings = "__ustring"
    case constants = "__const"
    case variables = "__data"
    case classList = "__objc_classlist"
    case swiftTypes = "__swift5_types"
  }

  let content: Content
  let address: UInt64
  let file: Range<Int>
}

extension Reader {
  func pointer(at offset: Int, size: Int) throws(WireError) -> UInt64 {
    size == 8 ? try doubleWord(at: offset) : UInt64(try word(at: offset))
  }
}
