package import ATSCapFacts

extension Origin {
  /// What a citation's position counts.
  package var unit: (one: String, many: String) {
    switch self {
    case .packets, .probe: ("frame", "frames")
    case .proxy: ("entry", "entries")
    case .log, .build: ("line", "lines")
    }
  }
}
