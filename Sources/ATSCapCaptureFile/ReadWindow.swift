import ATSCapWire

/// Reads a file in large pieces, so that its records are parsed where they lie. What is not
/// consumed goes back to the source.
struct ReadWindow: ~Copyable {
  private let source: ByteSource
  private var buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 18, alignment: 16)
  private var unconsumed = UnsafeRawBufferPointer(start: nil, count: 0)

  init(source: ByteSource) {
    self.source = source
  }

  deinit {
    let rest = unconsumed
    source.unread(Reader(lent: rest))
    buffer.deallocate()
  }

  /// Those that were read and not yet consumed.
  var bytes: Reader {
    @inline(always) @_lifetime(borrow self) get {
      let lent = unconsumed
      return _overrideLifetime(Reader(lent: lent), borrowing: self)
    }
  }

  /// Reads on until `bytes` has `count` of them, or the source has ended.
  @inline(always)
  mutating func fill(to count: Int) {
    if unconsumed.count < count { readMore(upTo: count) }
  }

  @inline(always)
  mutating func consume(_ count: Int) {
    unconsumed = bytes.dropFirst(count).withUnsafeBytes { $0 }
  }

  @inline(never)
  private mutating func readMore(upTo count: Int) {
    let old = buffer
    if count > old.count { buffer = .allocate(byteCount: count, alignment: 16) }
    buffer.copyMemory(from: unconsumed)
    if count > old.count { old.deallocate() }
    var filled = unconsumed.count
    while filled < count, case let added = source.read(into: .init(rebasing: buffer[filled...])),
      added > 0
    {
      filled += added
    }
    unconsumed = UnsafeRawBufferPointer(rebasing: buffer[..<filled])
  }
}
