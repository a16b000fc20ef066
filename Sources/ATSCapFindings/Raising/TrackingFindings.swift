import ATSCapAttribution
import ATSCapFacts

extension Report {
  var trackingFindings: [Finding] {
    guard !assessment.trackingDomains.isEmpty else { return [] }
    let rows = assessment.rowsByHost
    return assessment.trackingDomains.map { domain in
      let message =
        domain.declaredIn.map {
          "\(domain.host) is a tracking domain by \($0). From iOS 17, requests to it fail until the user allows tracking."
        }
        ?? "The App Privacy Report flags \(domain.host) as a possible tracker, and no privacy manifest declares it in NSPrivacyTrackingDomains."
      var finding = Finding(
        .trackingDomain, host: domain.host.description,
        details: [domain.declaredIn == nil ? "undeclared" : "declared"], message: message)
      finding.sdk = rows[domain.host]?.sdk?.name
      finding.evidence = rows[domain.host]?.examples.first?.first
      return finding
    }
  }
}
