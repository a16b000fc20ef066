package import ATSCapPolicy

extension Decision: CustomStringConvertible {
  /// A clause, such as `the entry for a.example sets NSExceptionMinimumTLSVersion`.
  package var description: String { description(forSeveralHosts: false) }

  func description(forSeveralHosts: Bool) -> String {
    let (key, domain) = (key ?? "", domain ?? "")
    return switch reason {
    case .linkedBeforeATS: "the app is linked against an SDK from before ATS"
    case .localHost(let os): "ATS does not govern local hosts on \(os)"
    case .address(let os): "ATS does not govern IP addresses on \(os)"
    case .addressInOlderApp:
      "ATS does not govern IP addresses in an app linked before the iOS 17 SDK"
    case .systemEntry(let domain): "the system has its own entry for \(domain)"
    case .turnsATSOff: "\(key) turns ATS off"
    case .entrySets(let keys): "the entry for \(domain) sets \(keys.listed())"
    case .entryAsksForTLS13: "the entry for \(domain) sets \(key) to TLSv1.3"
    case .asksForNIAP: "\(key) asks for NIAP's package"
    case .pinsOtherKeys: "\(key) for \(domain) pins other keys"
    case .pinsNoKey: "\(key) for \(domain) holds no usable pin, so every connection fails"
    case .systemRefuses: "no ATS key makes the system accept that"
    case .noKeyAdmits: "no ATS key adds that"
    case .entryLacks(let keys, let openKey):
      "the entry for \(domain) lacks \(keys.assignments.listed())"
        + (openKey.map { ", and \($0) does not reach a listed host" } ?? "")
    case .localNetworkingOff: "\(key) = NO puts local hosts under ATS"
    case .cancelled(let others): "\(key) is cancelled by \(others.listed())"
    case .noEntry: "\(key) has no entry for \(forSeveralHosts ? "them" : "it")"
    case .takesNoAddress(let os): "\(key) takes no address on \(os)"
    case .worded(let text): text
    }
  }
}
