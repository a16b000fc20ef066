package import ATSCapAssessment
import ATSCapFacts
import ATSCapLeaks

extension Report {
  /// This saved report, which may have been made with `--reveal`, as the baseline of a run of `app`.
  /// That run then masks its values too.
  package func masked(for app: AppUnderTest) -> Report {
    let leaks = assessment.hosts.flatMap { $0.leaks + $0.disclosures }
    guard let masker = app.makeMasker(alsoFor: leaks) else { return self }
    var report = self
    report.assessment.mask(with: masker)
    // A short value cannot be told from the words around it, so these are worded anew.
    let reworded =
      report.hosts.flatMap { LeakFindings(row: $0, report: report).all } + report.refusalFindings
    let messages = Dictionary(reworded.map { ($0.id, $0.message) }) { first, _ in first }
    for (index, finding) in findings.enumerated() {
      report.findings[index].message =
        messages[finding.id] ?? masker.masked(sentence: finding.message)
    }
    return report
  }
}
