import ATSCapFacts

/// JSON for `value`, with keys in the order of their declaration, which `JSONEncoder` cannot keep.
/// `indentation` is the depth at which the text will stand.
func prettyJSON(_ value: some Encodable, indentation: Int = 0) -> String {
  let writer = JSONWriter(indentation: indentation)
  writer.write(value)
  return String(decoding: writer.text, as: UTF8.self)
}

/// The same in pieces, so that a large report is never held whole.
func writePrettyJSON(_ value: some Encodable, to sink: @escaping (String) -> Void) {
  let writer = JSONWriter(indentation: 0, sink: sink)
  writer.write(value)
  sink(String(decoding: writer.text, as: UTF8.self) + "\n")
}

/// Writes JSON as it is encoded. `JSONEncoder` builds a tree first: a run with 20,000 hosts took 1.6
/// times as long with it, and 3.8 times the memory.
final class JSONWriter {
  /// Short lists of scalars stay on one line.
  private static let lineWidth = 80

  /// An array or object that is still open.
  private struct Level {
    let start: Int
    let isObject: Bool
    var count = 0
    var holdsOnlyScalars = true
  }

  fileprivate private(set) var text: [UInt8] = []
  private var levels: [Level] = []
  private let indentation: Int

  private let sink: ((String) -> Void)?
  /// How much of the text the sink has had.
  private var flushed = 0

  fileprivate init(indentation: Int, sink: ((String) -> Void)? = nil) {
    self.sink = sink
    self.indentation = indentation
  }

  var depth: Int { levels.count }

  func count(atDepth depth: Int) -> Int { levels[depth].count }

  /// Begins the array or object of the value at `depth`, unless it has begun.
  func open(atDepth depth: Int, isObject: Bool) {
    guard levels.count == depth else { return }
    if depth > 0 { levels[depth - 1].holdsOnlyScalars = false }
    levels.append(Level(start: text.count, isObject: isObject))
    text.append(UInt8(ascii: isObject ? "{" : "["))
  }

  /// Makes way for the next value in the container at `depth`.
  func beginMember(atDepth depth: Int, key: String? = nil) {
    close(toDepth: depth + 1)
    // A level of scalars may still be joined into one line, so its text must stay.
    if text.count >= 1 << 16, let sink, !levels[depth].holdsOnlyScalars {
      sink(String(decoding: text, as: UTF8.self))
      flushed += text.count
      text.removeAll(keepingCapacity: true)
    }
    if levels[depth].count > 0 { text.append(UInt8(ascii: ",")) }
    levels[depth].count += 1
    breakLine()
    guard let key else { return }
    write(string: key)
    write(literal: ": ")
  }

  /// Writes whatever `encode` adds as one value, which is null if it adds nothing.
  func writeValue(_ encode: (_ depth: Int) -> Void) {
    let (start, outer) = (flushed + text.count, depth)
    encode(outer)
    close(toDepth: outer)
    if flushed + text.count == start { write(literal: "null") }
  }

  func write(literal: String) {
    var literal = literal
    literal.withUTF8 { text += $0 }
  }

  func write(string: String) {
    var string = string
    let isPlain = string.withUTF8 {
      $0.allSatisfy { (0x20..<0x7F).contains($0) && $0 != 0x22 && $0 != 0x5C }
    }
    text.append(UInt8(ascii: "\""))
    write(literal: isPlain ? string : Self.escaped(string))
    text.append(UInt8(ascii: "\""))
  }

  private func close(toDepth depth: Int) {
    while levels.count > depth, let level = levels.popLast() {
      if level.count > 0, !joinLines(of: level) { breakLine() }
      text.append(UInt8(ascii: level.isObject ? "}" : "]"))
    }
  }

  /// Puts the members of a level that has just ended on one line, if they fit.
  private func joinLines(of level: Level) -> Bool {
    let margin = 2 * (indentation + depth)
    let lineStart = "\n".utf8.count + margin + 2
    let width = text.count - level.start - level.count * (lineStart - 1)
    guard level.holdsOnlyScalars, width + margin <= Self.lineWidth else { return false }
    var (source, end) = (level.start + 1 + lineStart, level.start + 1)
    while source < text.count {
      // A line end inside a string is escaped, so each one here stands between members.
      let isBreak = text[source] == UInt8(ascii: "\n")
      text[end] = isBreak ? UInt8(ascii: " ") : text[source]
      source += isBreak ? lineStart : 1
      end += 1
    }
    text.removeLast(text.count - end)
    return true
  }

  private func breakLine() {
    text.append(UInt8(ascii: "\n"))
    text += repeatElement(UInt8(ascii: " "), count: 2 * (indentation + depth))
  }

  private static func escaped(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if scalar == "\"" || scalar == "\\" { result += "\\" }
      if scalar.isUnprintable {
        result += "\\u" + String(scalar.value, radix: 16, width: 4)
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }
}
