import ATSCapWire

/// Gathers an HTTP/1 head, or the trailers of a body, from pieces.
///
/// A line that passes the limit is cut there, and short lines are kept for a while longer: the
/// `Host` header follows the request line, however long that is.
struct HeadBuffer {
  /// Servers refuse heads a quarter of this size.
  static let limit = 1 << 18
  static let reserve = 1 << 14
  private static let shortLine = 1024

  private(set) var bytes: [UInt8] = []
  private(set) var wasCut = false
  private var lineStart = 0

  /// Consumes `input` up to the end of the head. Returns whether it has ended, or the reserve has.
  mutating func gather(from input: inout Reader) -> Bool {
    while !input.isEmpty {
      let end = input.firstIndex(of: 0x0A)
      let piece = input.take(until: 0x0A)
      let room = max(Self.limit, lineStart + Self.shortLine) - bytes.count
      bytes.append(piece.prefix(room))
      if piece.count > room { wasCut = true }
      guard end != nil else { return false }
      // A request line is known by its last word.
      if wasCut, lineStart == 0 { bytes += " HTTP/1.1".utf8 }
      let isBlank = bytes.count == lineStart || bytes[lineStart...] == [0x0D]
      bytes.append(0x0A)
      lineStart = bytes.count
      if isBlank { return true }
      if bytes.count > Self.limit + Self.reserve {
        wasCut = true
        return true
      }
    }
    return false
  }

  /// Begins again, with a start line or a part of one.
  mutating func reset(to line: Reader = Reader()) {
    self = HeadBuffer()
    var input = line
    _ = gather(from: &input)
  }
}
