extension Int {
  /// Adds without trapping on overflow, since a count may come from a saved report that was edited.
  package mutating func increase(by amount: Int) {
    let (sum, overflowed) = addingReportingOverflow(amount)
    self = overflowed ? .max : sum
  }
}

extension Sequence<Int> {
  package var total: Int { reduce(into: 0) { $0.increase(by: $1) } }
}
