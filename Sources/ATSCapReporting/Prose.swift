extension String {
  var sentenceCased: String { prefix(1).uppercased() + dropFirst() }
  var uncapitalized: String { prefix(1).lowercased() + dropFirst() }
}
