package import ATSCapFacts

extension Origin {
  /// `3 packets`, `1 entry`, `40 log lines`.
  package func size(_ count: Int) -> String {
    switch self {
    case .packets, .probe: String(count: count, "packet")
    case .proxy: String(count: count, "entry", plural: "entries")
    case .log, .build: String(count: count, "log line")
    }
  }

  /// What a citation's position counts.
  package var unit: (one: String, many: String) {
    switch self {
    case .packets, .probe: ("frame", "frames")
    case .proxy: ("entry", "entries")
    case .log, .build: ("line", "lines")
    }
  }
}
