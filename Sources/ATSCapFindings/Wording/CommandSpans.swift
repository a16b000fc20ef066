/// A message may suggest a command. Which one is known apart from the text, and never read from it.
extension String {
  /// This message in pieces, with the backticks taken from around `command`.
  package func spans(around command: String?) -> [(text: String, isCommand: Bool)] {
    guard let command, utf8.contains(UInt8(ascii: "`")) else { return [(self, false)] }
    let pieces = split(separator: "`\(command)`", omittingEmptySubsequences: false)
    return Array(pieces.flatMap { [(command, true), (String($0), false)] }.dropFirst())
  }

  func escapingBackticks(exceptAround command: String?) -> String {
    guard utf8.contains(UInt8(ascii: "`")) else { return self }
    return spans(around: command).map { text, isCommand in
      isCommand
        ? "`\(text)`" : text.unicodeScalars.map { $0 == "`" ? #"\u{60}"# : String($0) }.joined()
    }.joined()
  }
}
