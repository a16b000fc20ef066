package import ATSCapFacts
import ATSCapWire

/// What every search of a run shares: the tester's known values, the vendors' fields, and the
/// values found so far.
package final class LeakScanner: Sendable {
  let knownValues: KnownValues
  let vendors: VendorTable
  let foundValues = FoundValues()
  /// Whether each other field of a request is reported too, as a `plainField`.
  let listsFields: Bool

  /// Each key of `vendorFields` is a domain in lower case, which stands for all under it too.
  package init(knownValues: [LeakKind: [String]], vendorFields: [String: [VendorField]] = [:]) {
    listsFields = false
    vendors = VendorTable(vendorFields)
    self.knownValues = KnownValues(knownValues)
  }

  /// Finds what `other` does, and lists every field.
  package init(listingFieldsOf other: LeakScanner) {
    (knownValues, vendors, listsFields) = (other.knownValues, other.vendors, true)
  }

  /// Has the values in a URL from elsewhere, such as a log, masked like those found in traffic.
  package func remember(valuesIn url: String) {
    let bytes = Array(url.utf8)
    var scan = MessageScan(self, role: .request)
    scan.scan(target: Reader(bytes))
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
