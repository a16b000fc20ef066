package import ATSCapFacts

/// What every search of a run shares: the tester's known values, the vendors' fields, and the
/// values found so far.
package final class LeakScanner: Sendable {
  let knownValues: KnownValues
  let vendors: VendorTable
  let foundValues = FoundValues()

  /// Each key of `vendorFields` is a domain in lower case, which stands for all under it too.
  package init(knownValues: [LeakKind: [String]], vendorFields: [String: [VendorField]] = [:]) {
    vendors = VendorTable(vendorFields)
    self.knownValues = KnownValues(knownValues)
  }

  /// Has the value of a leak from elsewhere, such as a saved report, masked like those found here.
  package func remember(_ leak: Leak) {
    foundValues.insert(leak)
  }
}

/// Which way a message travels.
package enum MessageRole: Sendable {
  case request, response
}
