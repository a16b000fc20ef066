import ATSCapDocuments
package import ATSCapFacts
import ATSCapFiles

/// The App Privacy Report that Settings exports: which app contacted which host.
///
/// The fields are those of Apple's "Inspecting app activity data".
package struct PrivacyReport: Equatable, Sendable {
  /// A week of heavy use is a few MiB.
  static let sizeLimit = 128 << 20

  package struct Contact: Hashable, Sendable {
    package var host: HostName
    package var bundleIdentifier: String
    package var isPossibleTracker: Bool
    /// False for what the user chose to load, such as a page in a web view.
    package var isAppInitiated: Bool
    package var owner: String?

    package init(
      host: HostName, bundleIdentifier: String, isPossibleTracker: Bool = false,
      isAppInitiated: Bool = true, owner: String? = nil
    ) {
      self.host = host
      self.bundleIdentifier = bundleIdentifier
      self.isPossibleTracker = isPossibleTracker
      self.isAppInitiated = isAppInitiated
      self.owner = owner
    }
  }

  /// In file order, each once.
  package var contacts: [Contact]

  package init(contacts: [Contact]) {
    self.contacts = contacts
  }

  package init(path: String) throws(InputError) {
    let advice = "export one from Settings > Privacy & Security > App Privacy Report"
    let bytes = try text(ofFile: path, kind: "an App Privacy Report", limit: Self.sizeLimit)
    let foreign = InputError(path, "not an App Privacy Report", advice: advice)
    guard bytes.prefix(4096).contains(UInt8(ascii: "{")) else { throw foreign }
    var contacts: [Contact] = []
    var seen: Set<Contact> = []
    var isReport = false
    try Node.forEach(inJSONSequence: bytes, name: path) { value throws(InputError) in
      // An array is the same report after `jq --slurp`.
      for record in value.items ?? [value] {
        if let contact = Contact(record) {
          isReport = true
          guard !contact.host.description.isEmpty, seen.insert(contact).inserted else { continue }
          contacts.append(contact)
        } else if let type = record.entry("type"), type.value.string == "networkActivity" {
          throw InputError(
            path, "line \(type.line ?? 1): a networkActivity record lacks its domain or bundleID",
            advice: advice)
        } else if record["type"]?.string == "access" {
          isReport = true
        }
      }
    }
    guard isReport else { throw foreign }
    self.init(contacts: contacts)
  }
}

extension PrivacyReport.Contact {
  /// Goes by the fields, not by `type`, so that no contact is dropped unnoticed.
  fileprivate init?(_ record: Node) {
    guard let domain = record["domain"]?.string, let bundle = record["bundleID"]?.string else {
      return nil
    }
    self.init(
      host: HostName(domain), bundleIdentifier: bundle,
      isPossibleTracker: [.integer(1), .real(1), .string("1")].contains(record["domainType"]),
      isAppInitiated: record["initiatedType"]?.string != "NonAppInitiated",
      owner: record["domainOwner"]?.string.flatMap { $0.isEmpty ? nil : $0 })
  }
}
