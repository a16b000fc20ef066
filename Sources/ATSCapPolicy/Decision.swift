/// The part of the Info.plist that decided, or whose absence did.
package struct Decision: Hashable, Sendable {
  /// Saved reports hold these under the names of the cases and their labels, so those never change.
  package enum Reason: Hashable, Codable, Sendable {
    case linkedBeforeATS
    case localHost(os: String)
    case address(os: String)
    case addressInOlderApp
    case systemEntry(domain: String)

    case turnsATSOff
    case entrySets(keys: [String])

    case entryAsksForTLS13
    case asksForNIAP
    case pinsOtherKeys
    case pinsNoKey

    case systemRefuses
    case noKeyAdmits
    /// `openKey` would have admitted the host, had it not been listed.
    case entryLacks(keys: Relaxation, openKey: String?)
    /// Only in reports of atscap 1.0, which blocked local hosts under an explicit NO.
    case localNetworkingOff
    case cancelled(by: [String])
    case noEntry
    case takesNoAddress(os: String)

    /// From a saved report whose value this release does not know.
    case worded(text: String)
  }

  package var reason: Reason
  package var key: String?
  /// The entry under `NSExceptionDomains` or `NSPinnedDomains`.
  package var domain: String?
  package var line: Int?

  package init(reason: Reason, key: String? = nil, domain: String? = nil, line: Int? = nil) {
    self.reason = reason
    self.key = key
    self.domain = domain
    self.line = line
  }
}
