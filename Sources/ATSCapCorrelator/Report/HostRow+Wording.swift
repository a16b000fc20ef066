import ATSCapFacts
import ATSCapPolicy

extension HostRow {
  /// The doubts on a shortfall, as sentences without their full stops.
  package func notes(on shortfall: Shortfall) -> [String] {
    // The caveats of other shortfalls are not this one's; those of the policy's reading are.
    let general = Set(caveats).subtracting(shortfalls.flatMap(\.caveats))
    return general.union(shortfall.caveats).sorted().map { caveat in
      guard caveat.isSettledByNSCurl, let command = diagnosticsCommand else {
        return caveat.explanation
      }
      return "\(caveat.explanation); `\(command)` settles it"
    }
  }
}

extension LeakEvidence {
  /// `the advertising identifier`, `precise location`.
  package var phrase: String {
    switch kind {
    case .credential: "a credential"
    case .cookie: isMinor ? "a cookie" : "a login cookie"
    case .idfa: "the advertising identifier"
    case .idfv: "the vendor identifier"
    case .email: "an e-mail address"
    case .phone: "a phone number"
    case .location:
      detail == Leak.precise || detail == Leak.coarse ? "\(detail ?? "") location" : "location"
    default: "the known value \(kind.rawValue)"
    }
  }
}
