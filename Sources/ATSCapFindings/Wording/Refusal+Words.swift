import ATSCapAssessment
import ATSCapEvidence
import ATSCapFacts

extension Report {
  /// For the head of a report. Nil unless the device refused what our rules admit.
  package var contradictionSentence: String? {
    let contradictions = assessment.contradictions
    guard !contradictions.isEmpty else { return nil }
    let hosts = contradictions.map(\.hostPhrase).uniqued(by: \.self).listed(limit: 3)
    return
      "The device refused what atscap's rules admit under this policy (\(hosts)): either the log is from another build, or atscap is wrong."
  }

  /// The refusals that no entry in the Info.plist can be worked out for.
  package func unanswerableRefusals(of bundle: String?) -> [String] {
    assessment.refusals.filter { $0.bundle == bundle }
      .filter { $0.cause != .cleartext || $0.host == nil || !$0.isCertain || $0.contradictsPolicy }
      .map { "No key is suggested for this. " + message(about: $0) }
  }

  func message(about loads: RefusedLoads) -> String {
    let place = [describe(loads.first), loads.url].compactMap(\.self).joined(separator: ", ")
    let whose = loads.bundle.map { " of \($0)" } ?? ""
    var sentences = [
      "The device \(loads.isProven ? "" : "probably ")refused \(String(count: loads.count, "load"))\(whose) to \(loads.hostPhrase): \(loads.causeClause) (\(place))."
    ]
    if let delegate = loads.delegate {
      sentences.append("\(delegate) loads for every app, and the log does not say for which.")
    }
    if loads.contradictsPolicy {
      sentences.append(
        "This policy asks for no such thing: either the log is from another build, or atscap is wrong."
      )
    } else if assessment.contradictsRecording(loads) {
      sentences.append(
        "The recorded certificates of this host pass: either the log is from another build, network or set of installed roots, or atscap is wrong."
      )
    }
    if loads.host == nil {
      sentences.append(
        "To get names, run the app from Xcode or in the simulator, or have it print each error.")
    }
    return sentences.joined(separator: " ")
  }
}

extension RefusedLoads {
  fileprivate var hostPhrase: String { host?.description ?? "a host that the log hides" }

  fileprivate var causeClause: String {
    let faults = failedChecks.map(\.phrase).uniqued(by: \.self)
    let detail = faults.isEmpty ? "" : " for \(faults.listed())"
    return switch cause.known {
    case .cleartext: "ATS allows no cleartext HTTP there"
    case .certificate: (isProven ? "ATS" : "ATS or the app") + " rejected the certificate" + detail
    case .systemTrust: "system trust, not ATS, rejected the certificate" + detail
    case .version: "the server speaks no TLS version that was offered"
    case .handshake: "the server broke off the handshake, as when it has no suite that was offered"
    case nil: "a later atscap calls the cause \(cause.rawValue)"
    }
  }
}

extension TrustCheck {
  fileprivate var phrase: String {
    switch self {
    case .dates: "being expired or not yet valid"
    case .hostName: "naming another host"
    case .anchor: "an untrusted root"
    case .leafPin, .issuerPin: "matching no pin in NSPinnedDomains"
    case .keySize: "a weak key"
    case .signatureHash: "a weak signature"
    case .niap: "falling short of the NIAP package"
    default: "failing Apple's check \(rawValue)"
    }
  }
}
