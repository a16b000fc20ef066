package import Facts

/// What every search shares: the tester's known values in all their spellings, and the names that
/// give a value away.
package final class LeakScanner: Sendable {
  let knownValues: KnownValues
  let vocabulary = Vocabulary()
  let headers = HeaderTable()

  package init(knownValues: [LeakKind: [String]]) {
    self.knownValues = KnownValues(knownValues)
  }
}

/// Which way a message travels.
package enum MessageRole: Sendable {
  case request, response
}
