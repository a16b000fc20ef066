package import ATSCapFacts
package import ATSCapPolicy

extension Caveat {
  package var explanation: String {
    switch self {
    case .installedRoot: "If the device has that root installed, give it with --trust"
    case .widerOffer:
      "The recorded client offered more suites than ATS does, and the server may pick a good one from ATS's list"
    case .oldClient: "The recorded client offered nothing newer, so the server may support more"
    case .legacyKey: "This rests on a legacy key name, which Apple's newer URL loader does not read"
    case .stringFlag:
      "This rests on a string or number in a Boolean's place, which Apple's loaders read differently"
    case .deepSubdomain:
      "This rests on NSIncludesSubdomains reaching several labels, as Apple's code has it and its current page denies"
    case .builtInEntry:
      "The system's entries for Apple's domains are known only from Apple's published code"
    case .localNetworkingOff:
      "In Apple's published code NSAllowsLocalNetworking = NO puts local hosts under ATS, but in the simulator such loads were measured to go through"
    case .probablyLocal: "Apple does not say whether link-local IPv4 addresses count as local"
    case .newerDefaultMinimum:
      "From the 26 SDK, URLSession refuses TLS below 1.2 by default even where ATS allows it"
    case .systemSuiteList:
      "Without ATS's cipher list the system's applies, and it may lack this suite too"
    case .tls13TooNew:
      "This release has no TLS 1.3, so the server would have to accept an older version"
    case .niapWithEntry: "Apple does not say how the NIAP package combines with an exception entry"
    case .noKeyUsage:
      "The certificate lacks the serverAuth usage, which Apple documents as required and its code waives under an added root"
    case .noServerName:
      "The client sent no server name, so the server may have answered with its default certificate"
    case .suffixList:
      "Apple's list of registry suffixes is private, and the Public Suffix List stands in for it"
    case .redirectOnly: "This is the target of a redirect; HSTS may upgrade it before ATS looks"
    case .playlistOnly:
      "A playlist sends the player there, and the recording holds no such request"
    case .sharedProcessName:
      "The process name is cut short and fits several bundles, so each one's policy was applied"
    }
  }
}

extension Open<Caveat> {
  package var explanation: String {
    known?.explanation ?? "A later atscap adds the caveat \(rawValue)"
  }
}
