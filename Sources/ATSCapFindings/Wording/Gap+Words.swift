import ATSCapFacts

extension Open<Gap> {
  /// Completes "2 flows to a.example …".
  var clause: String {
    switch known {
    case .missingBytes: "had bytes missing from the capture"
    case .malformed: "had a malformed message"
    case .limitReached: "reached a limit, and what was given up counts as not seen"
    case .unreadBody: "had a body that could not be searched whole for leaks"
    case nil: "had a gap that a later atscap calls \(rawValue)"
    }
  }
}

extension FileGap {
  var sentence: String {
    let count = count ?? 0
    return switch extent {
    case .whole: "\(file) could not be read: \(cause)."
    case .rest: "\(file) could not be read to its end: \(cause)."
    case .entries:
      "\(file): passed over \(String(count: count, "entry", plural: "entries")) \(cause)."
    case .frames: "\(file): could not decode \(String(count: count, "frame")) \(cause)."
    case .flows: "\(file): \(String(count: count, "flow")) \(cause)."
    }
  }
}
