import ATSCapWire

extension MachOImage {
  /// The names that the image imports or exports, some more than once.
  ///
  /// Xcode strips Swift's imports from the symbol table of a release build, so the tables that
  /// dyld binds them from are read too.
  func forEachSymbol(_ visit: (_ name: Reader, _ isImport: Bool) -> Void) throws(WireError) {
    var table = try part(commands.symbols)
    let names = try part(commands.symbolNames)
    while !table.isEmpty {
      let symbol = try table.take(commands.symbolSize)
      // `n_type` in `mach-o/nlist.h`: external, and either undefined or defined in a section.
      let type = (symbol[4] ?? 0) & 0xEF
      guard type == 0x01 || type == 0x0F else { continue }
      visit(names.dropFirst(try symbol.word(at: 0)).cString(limit: Self.nameLimit), type == 0x01)
    }
    if let range = commands.chainedFixups {
      try Self.forEachImport(inFixups: part(range)) { visit($0, true) }
    }
    for range in commands.bindings {
      try Self.forEachImport(inBindings: part(range)) { visit($0, true) }
    }
  }

  /// `dyld_chained_fixups_header` and the three `DYLD_CHAINED_IMPORT` formats.
  private static func forEachImport(
    inFixups fixups: Reader, _ visit: (Reader) -> Void
  ) throws(WireError) {
    let format = try fixups.word(at: 20)
    guard (1...3).contains(format) else { throw .invalid }
    let size = 2 << format
    var imports = try fixups.part(at: fixups.word(at: 8), count: fixups.word(at: 16) * size)
    let names = fixups.dropFirst(try fixups.word(at: 12))
    while !imports.isEmpty {
      let entry = try imports.take(size)
      let offset = format == 3 ? try entry.word(at: 4) : try entry.word(at: 0) >> 9
      visit(names.dropFirst(offset).cString(limit: nameLimit))
    }
  }

  /// `BIND_OPCODE_*`, as in apps for older systems. An opcode takes a name, or LEB128 numbers.
  private static func forEachImport(inBindings bindings: Reader, _ visit: (Reader) -> Void) {
    var rest = bindings
    while let opcode = try? rest.u8() {
      var numbers = 0
      switch opcode & 0xF0 {
      case 0x40: visit(rest.take(until: 0).prefix(nameLimit))
      case 0x20, 0x60, 0x70, 0x80, 0xA0: numbers = 1
      case 0xC0: numbers = 2
      default: numbers = opcode == 0xD0 ? 1 : 0
      }
      while numbers > 0, let byte = try? rest.u8() {
        if byte < 0x80 { numbers -= 1 }
      }
    }
  }

  @_lifetime(copy self)
  private func part(_ range: Range<Int>) throws(WireError) -> Reader {
    try bytes.part(at: range.lowerBound, count: range.count)
  }
}
