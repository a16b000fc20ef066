package import ATSCapAssessment
import ATSCapAttribution
package import ATSCapEvidence
package import ATSCapFacts
import ATSCapPolicy

extension HostRow {
  /// What to do about a cleartext host whose HTTPS a probe found sound, before any exception.
  package var httpsAdvice: String? {
    guard httpsWorks == true else { return nil }
    let day = probe?.time.map { ", on \($0.day)" } ?? ""
    return "HTTPS answers here: change the URL to https://\(Authority(host: host, port: nil))/"
      + " (only the handshake was tried\(day))."
  }
}

extension SkippedHost.Reason {
  package var explanation: String {
    switch self {
    case .localName: "a local name; give --private to probe it"
    case .privateAddress: "a private address; give --private to probe it"
    case .overLimit:
      "beyond the limit of \(ProbeTarget.limit) targets; probe fewer recordings at once"
    case .malformed: "not a name and port that can be connected to"
    case .nameUnknown: "the host in the URL was not seen; give the URL to probe it"
    case .setAside: "set aside as not the app's; give --all to probe it"
    }
  }
}

extension [SkippedHost] {
  package var warnings: [Warning] {
    Set(self).sorted().grouped(by: \.reason).map { reason, hosts in
      let names = hosts.map(\.host.description).listed(limit: 8)
      return Warning(.notProbed, about: reason.rawValue, "Skipped \(names): \(reason.explanation).")
    }
  }
}

extension Probe {
  package var warnings: [Warning] {
    let intercepted = answers.compactMap { answer in
      answer.interceptor.map { (proxy: $0, host: answer.target.host.description) }
    }
    return intercepted.sortedGroups(by: \.proxy).map { proxy, hosts in
      let names = hosts.map(\.host).uniqued(by: \.self).listed(limit: 3)
      let (name, sentence) =
        switch proxy {
        case .named(let name): (name, "\(name) answered the probe for \(names)")
        case .presumed(let issuer):
          (
            issuer,
            "a proxy seems to have answered the probe: one private issuer, \"\(issuer)\", vouches for \(names)"
          )
        }
      return Warning(
        .intercepted, about: "\(summary.name) \(name)",
        "\(summary.name): \(sentence). Its answers are not used. Probe from a network without it.")
    }
  }
}

extension Warning {
  package init(probeAmongCaptures file: String) {
    self.init(
      .probeAsCapture, about: file,
      "\(file) is a probe, and so not the app's traffic. To use it, give it with --probe.")
  }

  /// None without hosts.
  package static func aboutFailedHTTPS(on hosts: [HostName]) -> [Warning] {
    let names = Set(hosts).sorted().map(\.description).listed(limit: 8)
    let message =
      "No HTTPS that ATS would accept was found on \(names), which the app loads in cleartext."
    return hosts.isEmpty ? [] : [Warning(.noHTTPS, about: "", message)]
  }
}
