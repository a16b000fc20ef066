import ATSCapWire

/// One Mach-O file, with all of its slices.
package struct Binary: Equatable, Sendable {
  /// That of the first slice.
  package var sdk: LinkedSDK?
  package var isEncrypted = false
  package var stacks: Set<LinkedStack> = []
  /// Those that were asked for and that it defines: an Objective-C class by its name, a Swift type
  /// as `Module.Type`, or any type of a Swift module as `Module.*`.
  package var markers: Set<String> = []

  package init(sdk: LinkedSDK? = nil) {
    self.sdk = sdk
  }

  /// Reads all that it can before it throws.
  mutating func add(
    _ image: MachOImage, markers wanted: Set<String>, to sieve: inout URLSieve
  ) throws(WireError) {
    var isWhole = image.isWhole
    if image.commands.encrypted != nil { isEncrypted = true }
    do {
      try image.forEachSymbol { name, isImport in
        if let stack = LinkedStack(symbol: name, isImport: isImport) { stacks.insert(stack) }
      }
    } catch {
      isWhole = false
    }
    let hasClasses = image.forEachClass { name in
      if let stack = LinkedStack(className: name) { stacks.insert(stack) }
      if wanted.contains(name) { markers.insert(name) }
    }
    image.forEachSwiftType { module, name in
      for marker in ["\(module).*", "\(module).\(name ?? "*")"] where wanted.contains(marker) {
        markers.insert(marker)
      }
    }
    for section in image.commands.sections {
      for range in image.readableRanges(of: section) {
        let bytes = image.bytes.dropFirst(range.lowerBound).prefix(range.count)
        add(bytes, of: section.content, atOffset: range.lowerBound, to: &sieve)
      }
    }
    guard isWhole, hasClasses || isEncrypted else { throw .invalid }
  }

  private mutating func add(
    _ bytes: Reader, of content: Section.Content, atOffset offset: Int, to sieve: inout URLSieve
  ) {
    switch content {
    case .cStrings:
      stacks.formUnion(LinkedStack.all(inStrings: bytes))
      var rest = bytes
      while !rest.isEmpty { sieve.add(literal: rest.take(until: 0)) }
    case .utf16Strings:
      sieve.add(utf16Literals: bytes)
    case .constants where stacks.contains(.dart):
      DartSnapshot.read(bytes.dropFirst(-offset & (DartSnapshot.alignment - 1)), into: &sieve)
    case .constants, .variables:
      stacks.formUnion(LinkedStack.all(inStrings: bytes))
      // Brotli's dictionary lies among the constants, and is full of quoted scraps of HTML.
      sieve.add(data: bytes, trustsQuotes: content == .variables)
    case .classList, .swiftTypes:
      break
    }
  }
}
