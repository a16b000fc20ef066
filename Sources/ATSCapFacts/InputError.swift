/// A file or argument that cannot be used, told in one line: what, why, and what to do.
package struct InputError: Error, Equatable, Sendable, CustomStringConvertible {
  /// The path or argument, as the user gave it.
  package var subject: String
  package var cause: String
  package var advice: String?

  package init(_ subject: String, _ cause: String, advice: String? = nil) {
    self.subject = subject
    self.cause = cause
    self.advice = advice
  }

  package var description: String {
    "\(subject): \(cause)" + (advice.map { "; \($0)" } ?? "")
  }
}
