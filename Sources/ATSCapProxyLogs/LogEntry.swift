/// One entry of a log, parsed but not yet understood.
struct LogEntry {
  var value: LogValue
  /// False if some of it was dropped to keep memory in bounds.
  var isWhole: Bool

  /// What a format makes of an entry.
  enum Meaning {
    case exchange(ProxyExchange)
    /// It is sound but reached no server, as with a `data:` URL.
    case local
    case unreadable
  }
}
