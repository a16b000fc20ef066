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

  var remedy: String {
    switch known {
    case .missingBytes: "Record again, from before the app starts and with no snap length."
    case .limitReached:
      "Narrow the recording with --device or --filter, or read that flow yourself."
    case .unreadBody:
      "Read it yourself, or record again: it is cut, left out, over 1 MiB or in an unknown encoding."
    case .malformed, nil: "Read that flow yourself, and waive the finding if it is harmless."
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
