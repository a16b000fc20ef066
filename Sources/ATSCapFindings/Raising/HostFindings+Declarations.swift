import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts

extension HostFindings {
  /// One for each kind of data that the host was sent and its SDK's privacy manifest lacks.
  var undeclaredData: [Finding] {
    guard let sdk = row.sdk else { return [] }
    let undeclared = row.sentData.filter { sdk.declares($0.leak) == false }
    return undeclared.uniqued(by: \.kind).map { sent in
      let wanted = sent.leak.dataTypes.prefix(1).joined()
      var finding = Finding(
        .undeclaredData, host: row.host.description, details: [sent.kind.rawValue],
        message:
          "Sent but not declared: \(sdk.title) sends \(sent.phrase) to \(row.host) (\(report.describe(sent.first))), and its privacy manifest lacks \(wanted)."
      )
      (finding.leak, finding.sdk, finding.evidence) = (sent.kind, sdk.name, sent.first)
      return finding
    }
  }
}
