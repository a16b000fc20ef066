package import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

extension HostRow {
  /// The caveats on a shortfall, as sentences without their full stops.
  package func notes(on shortfall: HostShortfall) -> [String] {
    caveats(on: shortfall).map { caveat in
      guard caveat.known?.isSettledByNSCurl == true, let command = diagnosticsCommand else {
        return caveat.explanation
      }
      let probe = caveat == .widerOffer ? "atscap probe or " : ""
      return "\(caveat.explanation); \(probe)`\(command)` settles it"
    }
  }

  /// Apple's own test of which settings a server needs. Nil unless the name is safe in a shell.
  package var diagnosticsCommand: String? {
    let name = host.description
    guard name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_.:".contains($0)) })
    else { return nil }
    let port = examples.first { $0.tls != nil }?.port
    let authority = Authority(host: host, port: port == 443 ? nil : port)
    let url = "https://\(authority)/"
    return "nscurl --ats-diagnostics " + (name.contains(":") ? "'\(url)'" : url)
  }
}
