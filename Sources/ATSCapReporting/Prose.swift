extension String {
  var sentenceCased: String { prefix(1).uppercased() + dropFirst() }
  var uncapitalized: String { prefix(1).lowercased() + dropFirst() }

  /// A message in pieces, with the backticks taken from around the commands that it suggests.
  var commandSpans: [(text: String, isCommand: Bool)] {
    let spans = unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).enumerated()
      .map { (text: String($1), isCommand: !$0.isMultiple(of: 2)) }
    let areCommands = zip(spans, spans.dropFirst()).allSatisfy { left, right in
      left.isCommand
        ? right.text.utf8.first == UInt8(ascii: " ")
        : left.text.utf8.last == UInt8(ascii: " ") && right.text.hasPrefix("nscurl ")
    }
    return areCommands && !spans.count.isMultiple(of: 2) ? spans : [(self, false)]
  }
}
