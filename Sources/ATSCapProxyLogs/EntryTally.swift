import ATSCapFacts

/// Accounts for every entry of one log: each is handed on, or counted as unread.
final class EntryTally {
  private(set) var count = 0
  private var unreadable = 0
  private var oversized = 0
  private var unknownFiles = 0
  private let onExchange: (ProxyExchange) -> Void

  init(onExchange: @escaping (ProxyExchange) -> Void) {
    self.onExchange = onExchange
  }

  /// `number` is for a log whose entries do not stand in order.
  func add(_ entry: LogEntry, number: Int? = nil, as meaning: (LogValue) -> LogEntry.Meaning) {
    count += 1
    switch meaning(entry.value) {
    case .exchange(var exchange):
      exchange.number = number ?? count
      if !entry.isWhole { exchange.gaps.insert(.limitReached) }
      onExchange(exchange)
    case .noLoad: break
    case .unreadable: if entry.isWhole { unreadable += 1 } else { oversized += 1 }
    }
  }

  func addUnknownFile() {
    unknownFiles += 1
  }

  func gaps(in file: String) -> [FileGap] {
    let causes = [
      (unreadable, "without a request URL"),
      (oversized, "beyond the limit of \(EntryBudget.entryLimit >> 20) MiB for one entry"),
      (unknownFiles, "under names that are no part of the format"),
    ]
    return causes.filter { $0.0 > 0 }.map { FileGap(file: file, .entries, count: $0, cause: $1) }
  }
}
