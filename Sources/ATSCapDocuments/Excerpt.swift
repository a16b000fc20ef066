extension String {
  /// The start of this text in quotes, short and plain enough for a one-line message.
  package var excerpt: String {
    let shown = unicodeScalars.prefix(60).prefix { $0.properties.generalCategory != .control }
    guard isEmpty || !shown.isEmpty else { return "a control character" }
    let isCut = unicodeScalars.dropFirst(60).first != nil && shown.count == 60
    return "'\(String(shown))\(isCut ? "…" : "")'"
  }
}
