import ATSCapWire

/// One entry of a log, parsed but not yet understood.
struct LogEntry {
  var value: LogValue
  /// Roughly the memory that it takes.
  var size: Int

  /// False if some of it was dropped to keep memory in bounds.
  var isWhole: Bool { size <= EntryBudget.entryLimit }

  /// What a format makes of an entry.
  enum Meaning {
    case exchange(ProxyExchange)
    /// It is sound but loads nothing from a server, as with a `data:` URL or a DNS query.
    case noLoad
    case unreadable
  }
}

extension LogEntry {
  /// A file that is one entry. Its value is absent unless the file is valid JSON.
  init(json file: any ByteStream) {
    var json = JSONStream(file)
    let entry = try? json.entry()
    self = (try? json.expectEnd()).flatMap { entry } ?? LogEntry(value: .absent, size: 0)
  }
}
