import ATSCapFacts

/// Why a reader stopped, before the file's name is known.
struct DocumentError: Error {
  var cause: String
  var line: Int?
  var advice: String

  func naming(_ file: String) -> InputError {
    InputError(file, (line.map { "line \($0): " } ?? "") + cause, advice: advice)
  }
}

extension DocumentError {
  init(beyondLimit excess: String) {
    self.init(cause: "\(excess), which is the limit", advice: "check that it is the right file")
  }
}
