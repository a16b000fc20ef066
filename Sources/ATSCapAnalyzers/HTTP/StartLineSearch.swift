import ATSCapFacts
import ATSCapWire

/// Looks for the next HTTP/1 message after a gap, or in a stream caught in the middle.
struct StartLineSearch {
  /// Of a line longer than twice this, only the end is kept, unless it begins like a request.
  private static let lineLimit = 1 << 14

  /// The unfinished last line; after a find, the start line, or as much of it as has come.
  private(set) var line: [UInt8] = []

  /// Consumes `input` up to the end of a start line, or all of it.
  mutating func find(in input: inout Reader) -> Side? {
    while let end = input.firstIndex(of: 0x0A) {
      let piece = input.take(upTo: end + 1)
      if line.isEmpty {
        if let sender = match(piece) { return sender }
      } else {
        var whole = line
        line = []
        whole.append(piece)
        if let sender = match(Reader(whole)) { return sender }
      }
    }
    line.append(input.take(upTo: input.count))
    guard line.count > 2 * Self.lineLimit else { return nil }
    if StartLine.isCutRequest(Reader(line)) { return .client }
    line = Array(line.suffix(Self.lineLimit))
    return nil
  }

  private mutating func match(_ whole: Reader) -> Side? {
    guard let (offset, sender) = StartLine.find(in: whole.prefix(whole.count - 1)) else {
      return nil
    }
    line = [UInt8](whole.dropFirst(offset))
    return sender
  }
}
