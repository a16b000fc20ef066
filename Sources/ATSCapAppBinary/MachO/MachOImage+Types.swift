import ATSCapWire

/// The types that an image defines. Its strings would not do: they also name the classes that it
/// only asks for.
extension MachOImage {
  /// Deeper than Swift types are nested, so that a loop of parents ends.
  private static let nestingLimit = 16

  /// Returns false if the image lists classes, but none could be read.
  func forEachClass(_ visit: (_ name: String) -> Void) -> Bool {
    var (listed, read) = (0, 0)
    forEachEntry(of: .classList, size: commands.pointerSize) { entry in
      listed += 1
      guard let name = try? className(listedAt: entry) else { return }
      read += 1
      visit(name)
    }
    return listed == 0 || read > 0
  }

  /// `name` is nil for a type that is not at the top level of its module.
  func forEachSwiftType(_ visit: (_ module: String, _ name: String?) -> Void) {
    forEachEntry(of: .swiftTypes, size: 4) { entry in
      if let (module, name) = try? swiftType(listedAt: entry) { visit(module, name) }
    }
  }

  private func forEachEntry(of content: Section.Content, size: Int, _ visit: (UInt64) -> Void) {
    for section in commands.sections where section.content == content {
      for index in 0..<section.file.clamped(to: 0..<bytes.count).count / size {
        visit(section.address &+ UInt64(index * size))
      }
    }
  }

  /// A class's fifth pointer, without the flags in its low bits, leads to its `class_ro_t`.
  private func className(listedAt entry: UInt64) throws(WireError) -> String {
    let size = UInt64(commands.pointerSize)
    let data = try target(ofPointerAt: target(ofPointerAt: entry) &+ 4 * size) & ~(size - 1)
    return try name(at: target(ofPointerAt: data &+ (size == 8 ? 24 : 16)))
  }

  /// A context descriptor holds its flags, its parent and its name. Kind 0 is a module.
  private func swiftType(listedAt entry: UInt64) throws(WireError) -> (String, String?) {
    let type = try descriptor(referredToAt: entry)
    var context = type
    for depth in 0..<Self.nestingLimit {
      context = try descriptor(referredToAt: context &+ 4)
      guard try contents(at: context).word(at: 0) & 0x1F == 0 else { continue }
      let module = try name(at: target(ofOffsetAt: context &+ 8))
      return (module, depth == 0 ? try name(at: target(ofOffsetAt: type &+ 8)) : nil)
    }
    throw .invalid
  }

  /// With its low bit set, the offset leads to a pointer to the descriptor.
  private func descriptor(referredToAt address: UInt64) throws(WireError) -> UInt64 {
    let place = try target(ofOffsetAt: address)
    return place & 1 == 0 ? place : try target(ofPointerAt: place &- 1)
  }

  /// Swift's metadata holds 32-bit offsets from their own address, in which zero means none.
  private func target(ofOffsetAt address: UInt64) throws(WireError) -> UInt64 {
    let offset = Int32(truncatingIfNeeded: try contents(at: address).word(at: 0))
    guard offset != 0 else { throw .invalid }
    return address &+ UInt64(truncatingIfNeeded: offset)
  }
}
