import ATSCapFindings

// GitHub looks for mentions, references, emoji and bare URLs after it has undone backslash
// escapes. Only a code span is left alone, so all that is not a plain word goes into one.

extension String {
  /// In Unicode scalars. No single value can then crowd out the rest of a comment.
  static let markdownLengthLimit = 1000

  /// As one code span, which is safe in a table too.
  var markdownCode: String { clipped.codeSpan }

  /// A sentence whose plain words stay as they are.
  var markdownProse: String { markdownProse(suggesting: nil) }

  func markdownProse(suggesting command: String?) -> String {
    clipped.spans(around: command).map { text, isCommand in
      if isCommand { return text.codeSpan }
      return text.unicodeScalars.split(separator: " ", omittingEmptySubsequences: false)
        .map(Self.markdownWord).joined(separator: " ")
    }.joined()
  }

  private var clipped: String {
    guard unicodeScalars.count > Self.markdownLengthLimit else { return self }
    return String(unicodeScalars.prefix(Self.markdownLengthLimit)) + "…"
  }

  private var codeSpan: String {
    guard !isEmpty else { return "" }
    let scalars = printable.unicodeScalars.map {
      $0 == "`" || $0 == "|" ? "\\u{\(String($0.value, radix: 16))}" : String($0)
    }
    return "`\(scalars.joined())`"
  }

  private static func markdownWord(_ word: Substring.UnicodeScalarView) -> String {
    let opening = word.prefix { $0 == "(" || $0 == "\"" }
    let closingCount = word.dropFirst(opening.count).reversed().prefix {
      ").,:;\"".unicodeScalars.contains($0)
    }.count
    let core = String(word.dropFirst(opening.count).dropLast(closingCount))
    let isWord =
      core.first?.isLetter == true
      && core.allSatisfy { $0.isASCII && ($0.isLetter || $0 == "-" || $0 == "'") }
    let isNumber = core.allSatisfy { $0.isASCII && ($0.isNumber || $0 == ".") }
    let text = core == ">" ? "&gt;" : isWord || isNumber || core == "=" ? core : core.codeSpan
    return String(opening) + text + String(word.suffix(closingCount))
  }
}
