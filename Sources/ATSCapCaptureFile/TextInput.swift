package import ATSCapFacts
import ATSCapProxyLogs
package import ATSCapWire

/// A text file of any size, or standard input for `-`, as UTF-8 and gunzipped if need be.
package struct TextInput {
  private static let pieceSize = 1 << 18

  package let name: String
  /// At least the first 16 KiB, if there are that many.
  package private(set) var opening: [UInt8] = []
  private let stream: any ByteStream

  /// `onRead` hears how many bytes each read took.
  package init(path: String, onRead: @escaping (Int) -> Void) throws(InputError) {
    name = path == "-" ? "standard input" : path
    let source = try ByteSource(path: path, onRead: onRead, while: { true })
    stream = utf8Stream(of: source, startingWith: source.peek(2))
    var piece = [UInt8](repeating: 0, count: 1 << 14)
    while opening.count < piece.count, case let count = piece.withUnsafeMutableBytes(stream.read),
      count > 0
    {
      opening += piece.prefix(count)
    }
    if opening.isEmpty, let failure = stream.failure { throw InputError(name, failure) }
  }

  /// Lends all of it, the opening too, a piece at a time. Returns why it ended early, if it did.
  package func read(_ visit: (Reader) -> Void) -> String? {
    let start = opening
    visit(Reader(start))
    var piece = [UInt8](repeating: 0, count: Self.pieceSize)
    while case let count = piece.withUnsafeMutableBytes(stream.read), count > 0 {
      visit(Reader(piece).prefix(count))
    }
    return stream.failure
  }
}
