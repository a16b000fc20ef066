/// A Mach-O file with chosen contents, in each layout that is read. It has one segment and no code.
package struct MachOSample: Sendable {
  /// How pointers are stored. The raw values are dyld's `DYLD_CHAINED_PTR_*`.
  package enum Pointers: Int, CaseIterable, Sendable {
    case plain = 0
    case arm64e = 1
    case address64 = 2
    case address32 = 3
    case offset64 = 6
    case arm64eOffset = 9
    case plain32 = -1
  }

  package var pointers = Pointers.plain
  /// The command that tells the SDK, without its size: iOS 18.2.
  package var versionCommand = [0x32, 2, 0x0F_0000, 0x12_0200, 0]
  package var strings: [String] = []
  package var utf16Strings: [String] = []
  package var constants: [UInt8] = []
  package var variables: [UInt8] = []
  package var classes: [String] = []
  /// Each with its module and the types around it: `Module.Outer.Inner`.
  package var swiftTypes: [String] = []
  package var imports: [String] = []
  package var exports: [String] = []
  /// If set, the symbol table lacks the imports. They are among the chained fixups in this format,
  /// or with 0 among the bind opcodes.
  package var importFormat: Int?
  /// How many bytes from the first string on are said to be encrypted.
  package var encryptedLength = 0

  private static let firstSection = 1024
  private var size: Int { pointers == .plain32 || pointers == .address32 ? 4 : 8 }
  private var base: Int { size == 4 ? 0x4000 : 1 << 32 }

  package init(_ configure: (inout MachOSample) -> Void = { _ in }) {
    configure(&self)
  }

  package var bytes: [UInt8] {
    var file = [UInt8](repeating: 0, count: Self.firstSection)
    let sections = appendSections(to: &file)
    let segment =
      Self.name("__TEXT") + little([base, file.count, 0, file.count], size: size)
      + little([5, 5, sections.count, 0]) + sections.joined()
    var commands = [
      Self.command(size == 8 ? 0x19 : 0x1, segment),
      Self.command(versionCommand[0], little(Array(versionCommand.dropFirst()))),
      Self.command(0x2C, little([Self.firstSection, encryptedLength, min(encryptedLength, 1), 0])),
      appendSymbols(to: &file),
    ]
    if importFormat == 0 {
      let lead: [UInt8] = [0x90, 0x11, 0x72, 0xC0, 0x40, 0x40]
      let opcodes: [UInt8] = imports.flatMap { lead + Self.cString($0) }
      commands.append(
        Self.command(0x8000_0022, little([0, 0, 0, 0, 0, 0, file.count, opcodes.count])))
      file += opcodes
    } else if pointers.rawValue > 0 {
      commands.append(appendFixups(to: &file))
    }
    let magic = size == 8 ? 0xFEED_FACF : 0xFEED_FACE
    let header = little([magic, 12, 0, 2, commands.count, commands.joined().count, 0, 0])
    let head = Array(header.prefix(24 + size)) + commands.joined()
    return head + file.dropFirst(head.count)
  }

  package static func fat(_ slices: [[UInt8]], isWide: Bool = false) -> [UInt8] {
    func big(_ value: Int, size: Int = 4) -> [UInt8] { little([value], size: size).reversed() }
    var file = big(isWide ? 0xCAFE_BABF : 0xCAFE_BABE) + big(slices.count)
    var offset = 8 + slices.count * (isWide ? 32 : 20)
    for slice in slices {
      let size = isWide ? 8 : 4
      file += big(12) + big(0) + big(offset, size: size)
      file += big(slice.count, size: size) + big(0, size: size)
      offset += slice.count
    }
    return file + slices.joined()
  }

  /// Returns their headers.
  private func appendSections(to file: inout [UInt8]) -> [[UInt8]] {
    var headers: [[UInt8]] = []
    func place(_ content: [UInt8], as section: String? = nil) -> Int {
      let offset = file.count
      file += content + [UInt8](repeating: 0, count: -content.count & 15)
      if let section {
        headers.append(
          Self.name(section) + Self.name("__TEXT")
            + little([base + offset, content.count], size: size) + little([offset])
            + [UInt8](repeating: 0, count: size == 8 ? 28 : 24))
      }
      return offset
    }
    _ = place(strings.flatMap(Self.cString), as: "__cstring")
    _ = place(
      little(utf16Strings.flatMap { $0.utf16.map(Int.init) + [0] }, size: 2), as: "__ustring")
    _ = place(constants, as: "__const")
    _ = place(variables, as: "__data")
    let classList = classes.flatMap { name in
      let zeros = [UInt8](repeating: 0, count: 4 * size)
      let details = place(
        zeros.prefix(size == 8 ? 24 : 16) + pointer(to: place(Self.cString(name))))
      // The low bit marks a class that was written in Swift.
      return pointer(to: place(zeros + pointer(to: details + 1)), isSigned: true)
    }
    _ = place(classList, as: "__objc_classlist")
    let descriptors = swiftTypes.map { type in
      type.split(separator: ".").reduce(0) { parent, name in
        let text = place(Self.cString(name))
        let (flags, toParent) = parent == 0 ? (0, 0) : (0x50, parent - file.count - 4)
        return place(little([flags, toParent, text - file.count - 8]))
      }
    }
    let offsets = descriptors.enumerated().map { $1 - file.count - 4 * $0 }
    _ = place(little(offsets), as: "__swift5_types")
    return headers
  }

  private func pointer(to offset: Int, isSigned: Bool = false) -> [UInt8] {
    let value =
      switch pointers {
      case .plain, .plain32: base + offset
      case .address32: (base + offset) | 1 << 26
      case .address64: (base + offset) | 2 << 51
      case .offset64: offset | 2 << 51
      case .arm64e where isSigned, .arm64eOffset where isSigned: offset | 0x6AE1 << 32 | 1 << 63
      case .arm64e: (base + offset) | 1 << 51
      case .arm64eOffset: offset | 1 << 51
      }
    return little([value], size: size)
  }

  private func appendSymbols(to file: inout [UInt8]) -> [UInt8] {
    let symbols =
      (importFormat == nil ? imports : []).map { ($0, 0x01) } + exports.map { ($0, 0x0F) }
    let start = file.count
    var names: [UInt8] = []
    for (name, type) in symbols {
      file += little([names.count, type]) + little([0], size: size)
      names += Self.cString(name)
    }
    defer { file += names }
    return Self.command(0x2, little([start, symbols.count, file.count, names.count]))
  }

  private func appendFixups(to file: inout [UInt8]) -> [UInt8] {
    let format = importFormat ?? 1
    var (entries, names): ([UInt8], [UInt8]) = ([], [])
    for name in imports {
      entries += little(format == 3 ? [1, names.count, 0, 0] : [names.count << 9 | 1, 0])
        .prefix(2 << format)
      names += Self.cString(name)
    }
    let header = little([0, 28, 48, 48 + entries.count, imports.count, format, 0])
    let starts = little([2, 0, 12, 8, pointers.rawValue << 16 | 0x4000])
    let fixups = header + starts + entries + names
    defer { file += fixups }
    return Self.command(0x8000_0034, little([file.count, fixups.count]))
  }

  private static func command(_ kind: Int, _ content: [UInt8]) -> [UInt8] {
    little([kind, 8 + content.count]) + content
  }

  private static func cString(_ text: some StringProtocol) -> [UInt8] {
    Array(text.utf8) + [0]
  }

  private static func name(_ text: String) -> [UInt8] {
    text.utf8 + [UInt8](repeating: 0, count: 16 - text.utf8.count)
  }
}

/// Little-endian numbers of `size` bytes each.
package func little(_ values: [Int], size: Int = 4) -> [UInt8] {
  values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
}
