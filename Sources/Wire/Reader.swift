/// A cursor over lent bytes. Reading past the end throws; nothing here traps.
///
/// Copying a reader is free and leaves the original where it was, which is how to look ahead.
@usableFromInline
package struct Reader: ~Escapable {
  @usableFromInline var span: RawSpan

  @inlinable @inline(__always) @_lifetime(copy span)
  package init(span: RawSpan) {
    self.span = span
  }

  @inlinable @inline(__always) @_lifetime(immortal)
  package init() {
    span = RawSpan()
  }

  /// For memory that a C library lends. The caller keeps it alive while the reader is in use.
  @inlinable @inline(__always) @_lifetime(borrow buffer)
  package init(lent buffer: UnsafeRawBufferPointer) {
    span = RawSpan(_unsafeBytes: buffer)
  }

  /// Stands in for `Array.span`, which needs macOS 26. An array of bytes is never bridged, so its
  /// storage stays in place while the array is borrowed.
  @inlinable @inline(__always) @_lifetime(borrow bytes)
  package init(_ bytes: borrowing [UInt8]) {
    let buffer = bytes.withUnsafeBytes { $0 }
    span = _overrideLifetime(RawSpan(_unsafeBytes: buffer), borrowing: bytes)
  }

  @inlinable @inline(__always) package var count: Int { span.byteCount }
  @inlinable @inline(__always) package var isEmpty: Bool { span.isEmpty }

  /// The byte `offset` bytes ahead, or nil outside the reader.
  @inlinable @inline(__always) package subscript(offset: Int) -> UInt8? {
    guard UInt(bitPattern: offset) < UInt(bitPattern: count) else { return nil }
    return span.unsafeLoad(fromUncheckedByteOffset: offset, as: UInt8.self)
  }

  /// For C libraries, and for copying out.
  @inlinable @inline(__always) package func withUnsafeBytes<Result, Failure: Error>(
    _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    try span.withUnsafeBytes(body)
  }

  // MARK: Parts

  /// At most the first `length` bytes.
  @inlinable @inline(__always) @_lifetime(copy self)
  package func prefix(_ length: Int) -> Reader {
    let end = min(max(length, 0), count)
    return Reader(span: span.extracting(unchecked: Range(uncheckedBounds: (0, end))))
  }

  /// What follows the first `length` bytes, if anything does.
  @inlinable @inline(__always) @_lifetime(copy self)
  package func dropFirst(_ length: Int = 1) -> Reader {
    let start = min(max(length, 0), count)
    return Reader(span: span.extracting(unchecked: Range(uncheckedBounds: (start, count))))
  }

  @inlinable @inline(__always) package mutating func skip(_ length: Int) throws(WireError) {
    guard length >= 0, length <= count else { throw .truncated }
    self = dropFirst(length)
  }

  @inlinable @inline(__always) @_lifetime(copy self)
  package mutating func take(_ length: Int) throws(WireError) -> Reader {
    guard length >= 0, length <= count else { throw .truncated }
    return take(upTo: length)
  }

  @inlinable @inline(__always) @_lifetime(copy self)
  package mutating func take(upTo length: Int) -> Reader {
    let head = prefix(length)
    self = dropFirst(length)
    return head
  }

  // MARK: Integers

  /// A value in the machine's byte order, `offset` bytes ahead, without moving.
  @inlinable @inline(__always) package func load<Value: BitwiseCopyable>(
    _ type: Value.Type, at offset: Int = 0
  ) throws(WireError) -> Value {
    guard offset >= 0, offset <= count &- MemoryLayout<Value>.size else { throw .truncated }
    return span.unsafeLoadUnaligned(fromUncheckedByteOffset: offset, as: type)
  }

  @inlinable @inline(__always)
  package mutating func integer<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, _ order: ByteOrder
  ) throws(WireError) -> Value {
    let value = try load(type)
    self = dropFirst(MemoryLayout<Value>.size)
    return order == .big ? Value(bigEndian: value) : Value(littleEndian: value)
  }

  @inlinable @inline(__always) package mutating func u8() throws(WireError) -> UInt8 {
    try integer(UInt8.self, .big)
  }

  @inlinable @inline(__always) package mutating func u16(_ order: ByteOrder = .big)
    throws(WireError) -> UInt16
  {
    try integer(UInt16.self, order)
  }

  @inlinable @inline(__always) package mutating func u24() throws(WireError) -> Int {
    Int(try u8()) << 16 | Int(try u16())
  }

  @inlinable @inline(__always) package mutating func u32(_ order: ByteOrder = .big)
    throws(WireError) -> UInt32
  {
    try integer(UInt32.self, order)
  }

  @inlinable @inline(__always) package mutating func u64(_ order: ByteOrder = .big)
    throws(WireError) -> UInt64
  {
    try integer(UInt64.self, order)
  }

  /// RFC 9000, section 16. At most 62 bits, so the sum of two cannot overflow.
  @inlinable @inline(__always) package mutating func varint() throws(WireError) -> Int {
    let first = try u8()
    var value = Int(first & 0x3F)
    for _ in 1..<(1 << Int(first >> 6)) { value = value << 8 | Int(try u8()) }
    return value
  }

  // MARK: Length-prefixed vectors (RFC 8446, section 3.4)

  @inlinable @inline(__always) @_lifetime(copy self)
  package mutating func vector8() throws(WireError) -> Reader {
    let length = Int(try u8())
    return try take(length)
  }

  @inlinable @inline(__always) @_lifetime(copy self)
  package mutating func vector16() throws(WireError) -> Reader {
    let length = Int(try u16())
    return try take(length)
  }

  @inlinable @inline(__always) @_lifetime(copy self)
  package mutating func vector24() throws(WireError) -> Reader {
    let length = try u24()
    return try take(length)
  }
}

@usableFromInline
package enum ByteOrder: Sendable {
  case big, little
}

@usableFromInline
package enum WireError: Error, Sendable {
  /// The bytes end inside a field.
  case truncated
  /// A field holds a value that its format forbids.
  case invalid
}

extension [UInt8] {
  @inlinable package init(_ bytes: Reader) {
    self = bytes.withUnsafeBytes { Array($0) }
  }

  @inlinable @inline(__always) package mutating func append(_ bytes: Reader) {
    bytes.withUnsafeBytes { append(contentsOf: $0) }
  }

  /// Copies `bytes` in at `offset`, growing if need be. A buffer in steady use allocates nothing.
  @inlinable @inline(__always) package mutating func overwrite(from offset: Int, with bytes: Reader)
  {
    let end = offset + bytes.count
    if end > count { append(contentsOf: repeatElement(0, count: Swift.max(end - count, 256))) }
    withUnsafeMutableBytes { target in
      bytes.withUnsafeBytes {
        UnsafeMutableRawBufferPointer(rebasing: target[offset..<end]).copyMemory(from: $0)
      }
    }
  }
}

extension UnsafeRawBufferPointer {
  /// The start, as C libraries take it.
  @inlinable @inline(__always) package var bytePointer: UnsafePointer<UInt8>? {
    baseAddress?.assumingMemoryBound(to: UInt8.self)
  }
}
