#if canImport(Glibc)
  public import Glibc
#else
  public import Darwin
#endif

/// A cursor over lent bytes. Reading past the end throws; nothing here traps.
///
/// Copying a reader is free and leaves the original where it was, which is how to look ahead.
///
/// It holds a pointer of its own, because a `RawSpan` tests for nil at every slice. Every read
/// and every slice checks its bounds here.
@usableFromInline
package struct Reader: ~Escapable {
  @usableFromInline let start: UnsafeRawPointer
  @usableFromInline let length: Int

  /// Each caller must tie the result's lifetime to whatever owns the bytes.
  @inlinable @inline(always) @_lifetime(immortal)
  init(unchecked start: UnsafeRawPointer, count: Int) {
    self.start = start
    length = count
  }

  @inlinable @inline(always) @_lifetime(immortal)
  package init(literal: StaticString = "") {
    self.init(unchecked: literal.utf8Start, count: literal.utf8CodeUnitCount)
  }

  /// For memory that a C library lends. The caller keeps it alive while the reader is in use.
  @inlinable @inline(always) @_lifetime(borrow buffer)
  package init(lent buffer: UnsafeRawBufferPointer) {
    self.init(unchecked: buffer.baseAddress ?? Reader().start, count: buffer.count)
  }

  /// Stands in for `Array.span`, which needs macOS 26. An array of bytes is never bridged, so its
  /// storage stays in place while the array is borrowed.
  @inlinable @inline(always) @_lifetime(borrow bytes)
  package init(_ bytes: borrowing [UInt8]) {
    let buffer = bytes.withUnsafeBytes { $0 }
    self = _overrideLifetime(Reader(lent: buffer), borrowing: bytes)
  }

  @inlinable @inline(always) package var count: Int { _assumeNonNegative(length) }
  @inlinable @inline(always) package var isEmpty: Bool { length == 0 }

  /// The byte `offset` bytes ahead, or nil outside the reader.
  @inlinable @inline(always) package subscript(offset: Int) -> UInt8? {
    guard UInt(bitPattern: offset) < UInt(bitPattern: length) else { return nil }
    return (start + offset).assumingMemoryBound(to: UInt8.self).pointee
  }

  /// For C libraries, and for copying out.
  @inlinable @inline(always) package func withUnsafeBytes<Result, Failure: Error>(
    _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    try body(UnsafeRawBufferPointer(start: start, count: count))
  }

  // MARK: Parts

  /// At most the first `length` bytes.
  @inlinable @inline(always) @_lifetime(copy self)
  package func prefix(_ length: Int) -> Reader {
    _overrideLifetime(Reader(unchecked: start, count: min(max(length, 0), count)), copying: self)
  }

  /// What follows the first `length` bytes, if anything does.
  @inlinable @inline(always) @_lifetime(copy self)
  package func dropFirst(_ length: Int = 1) -> Reader {
    let step = min(max(length, 0), count)
    return _overrideLifetime(Reader(unchecked: start + step, count: count &- step), copying: self)
  }

  @inlinable @inline(always) package mutating func skip(_ length: Int) throws(WireError) {
    guard length >= 0, length <= count else { throw .truncated }
    self = dropFirst(length)
  }

  @inlinable @inline(always) @_lifetime(copy self)
  package mutating func take(_ length: Int) throws(WireError) -> Reader {
    guard length >= 0, length <= count else { throw .truncated }
    return take(upTo: length)
  }

  @inlinable @inline(always) @_lifetime(copy self)
  package mutating func take(upTo length: Int) -> Reader {
    let head = prefix(length)
    self = dropFirst(length)
    return head
  }

  @inlinable @inline(always) @_lifetime(copy self)
  package mutating func take(while isWanted: (UInt8) -> Bool) -> Reader {
    var step = 0
    while let byte = self[step], isWanted(byte) { step &+= 1 }
    // `step` cannot pass the end, which spares the checks of `take(upTo:)`.
    let head = _overrideLifetime(Reader(unchecked: start, count: step), copying: self)
    self = _overrideLifetime(Reader(unchecked: start + step, count: count &- step), copying: self)
    return head
  }

  // MARK: Integers

  /// A value in the machine's byte order, `offset` bytes ahead, without moving.
  @inlinable @inline(always) package func load<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, at offset: Int = 0
  ) throws(WireError) -> Value {
    guard offset >= 0, offset <= count &- MemoryLayout<Value>.size else { throw .truncated }
    // In a large function, `loadUnaligned` stays a call, and this becomes one instruction.
    var value = Value(truncatingIfNeeded: 0 as UInt8)
    memcpy(&value, start + offset, MemoryLayout<Value>.size)
    return value
  }

  /// A number in network byte order, `offset` bytes ahead, without moving.
  @inlinable @inline(always) package func field<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, at offset: Int
  ) throws(WireError) -> Value {
    Value(bigEndian: try load(type, at: offset))
  }

  @inlinable @inline(always)
  package mutating func integer<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, _ order: ByteOrder
  ) throws(WireError) -> Value {
    let value = try load(type)
    self = dropFirst(MemoryLayout<Value>.size)
    return order == .big ? Value(bigEndian: value) : Value(littleEndian: value)
  }

  @inlinable @inline(always) package mutating func u8() throws(WireError) -> UInt8 {
    try integer(UInt8.self, .big)
  }

  @inlinable @inline(always) package mutating func u16(_ order: ByteOrder = .big)
    throws(WireError) -> UInt16
  {
    try integer(UInt16.self, order)
  }

  @inlinable @inline(always) package mutating func u24() throws(WireError) -> Int {
    Int(try u8()) << 16 | Int(try u16())
  }

  @inlinable @inline(always) package mutating func u32(_ order: ByteOrder = .big)
    throws(WireError) -> UInt32
  {
    try integer(UInt32.self, order)
  }

  @inlinable @inline(always) package mutating func u64(_ order: ByteOrder = .big)
    throws(WireError) -> UInt64
  {
    try integer(UInt64.self, order)
  }

  /// RFC 9000, section 16. At most 62 bits, so the sum of two cannot overflow.
  @inlinable @inline(always) package mutating func varint() throws(WireError) -> Int {
    let first = try u8()
    var value = Int(first & 0x3F)
    for _ in 1..<(1 << Int(first >> 6)) { value = value << 8 | Int(try u8()) }
    return value
  }

  // MARK: Length-prefixed vectors (RFC 8446, section 3.4)

  @inlinable @inline(always) @_lifetime(copy self)
  package mutating func vector8() throws(WireError) -> Reader {
    let length = Int(try u8())
    return try take(length)
  }

  @inlinable @inline(always) @_lifetime(copy self)
  package mutating func vector16() throws(WireError) -> Reader {
    let length = Int(try u16())
    return try take(length)
  }

  @inlinable @inline(always) @_lifetime(copy self)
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

  @inlinable @inline(always) package mutating func append(_ bytes: Reader) {
    bytes.withUnsafeBytes { append(contentsOf: $0) }
  }

  /// Copies `bytes` in at `offset`, growing if need be. A buffer in steady use allocates nothing.
  @inlinable @inline(always) package mutating func overwrite(from offset: Int, with bytes: Reader) {
    let end = offset + bytes.count
    if end > count {
      let more = [UInt8](repeating: 0, count: Swift.max(end - count, 256))
      if isEmpty { self = more } else { self += more }
    }
    withUnsafeMutableBytes { target in
      bytes.withUnsafeBytes {
        UnsafeMutableRawBufferPointer(rebasing: target[offset..<end]).copyMemory(from: $0)
      }
    }
  }
}

extension UnsafeRawBufferPointer {
  /// The start, as C libraries take it.
  @inlinable @inline(always) package var bytePointer: UnsafePointer<UInt8>? {
    baseAddress?.assumingMemoryBound(to: UInt8.self)
  }
}
