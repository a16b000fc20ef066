import ATSCapWire

/// Reading by offset, for little-endian formats that are made of tables.
extension Reader {
  func word(at offset: Int) throws(WireError) -> Int {
    Int(UInt32(littleEndian: try load(UInt32.self, at: offset)))
  }

  func doubleWord(at offset: Int) throws(WireError) -> UInt64 {
    UInt64(littleEndian: try load(UInt64.self, at: offset))
  }

  @_lifetime(copy self)
  func part(at offset: Int, count: Int) throws(WireError) -> Reader {
    var rest = self
    try rest.skip(offset)
    return try rest.take(count)
  }

  /// The C string that starts here, cut to `limit` bytes.
  @_lifetime(copy self)
  func cString(limit: Int) -> Reader {
    var text = prefix(limit)
    return text.take(until: 0)
  }

  func contains(_ literal: StaticString) -> Bool {
    firstIndex(of: Reader(literal: literal)) != nil
  }
}
