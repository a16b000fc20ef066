import ATSCapWire

/// Looks for TLS in a stream of unknown protocol. Five plausible bytes turn up in any large
/// download, so a header counts only when the next one stands where it should.
struct RecordSearch {
  private static let searchLimit = 1 << 17

  private var searched = 0
  /// How far ahead the next header would be.
  private var expected: Int?

  mutating func find(in bytes: Reader) -> Int? {
    guard searched < Self.searchLimit else { return nil }
    searched += bytes.count
    if let offset = expected, RecordHeader(bytes.dropFirst(offset)) != nil { return offset }
    expected = expected.flatMap { $0 >= bytes.count ? $0 - bytes.count : nil }
    guard let (offset, header) = RecordHeader.find(in: bytes) else { return nil }
    let body = bytes.dropFirst(offset + RecordHeader.size)
    let opensHandshake = header.type == .handshake && [1, 2, 11].contains(body[0]) && body[1] == 0
    if opensHandshake || body.count == header.length
      || RecordHeader(body.dropFirst(header.length)) != nil
    {
      return offset
    }
    if header.length > body.count { expected = header.length - body.count }
    return nil
  }
}
