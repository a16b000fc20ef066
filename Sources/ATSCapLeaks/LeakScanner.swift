package import ATSCapFacts

/// What every search shares: the tester's known values in all their spellings.
package final class LeakScanner: Sendable {
  let knownValues: KnownValues

  package init(knownValues: [LeakKind: [String]]) {
    self.knownValues = KnownValues(knownValues)
  }
}

/// Which way a message travels.
package enum MessageRole: Sendable {
  case request, response
}
