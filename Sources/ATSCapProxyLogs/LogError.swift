/// Why a log cannot be read any further.
enum LogError: Error {
  case cutShort
  case invalid(syntax: String, offset: Int)
  /// A phrase that follows "a HAR file that".
  case other(String)

  var phrase: String {
    switch self {
    case .cutShort: "is cut short"
    case .invalid(let syntax, let offset): "is not valid \(syntax) at byte \(offset + 1)"
    case .other(let phrase): phrase
    }
  }
}
