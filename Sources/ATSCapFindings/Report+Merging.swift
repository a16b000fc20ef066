package import ATSCapAssessment
package import ATSCapLeaks
package import ATSCapPolicy

extension Report {
  /// What can be said of the app without traffic.
  package init(linting app: AppUnderTest, on os: OSRelease) {
    self.init(of: app, on: [os], assessments: [], warnings: [])
  }

  /// Concludes from the assessments of recordings, each of which was judged on one of `releases`.
  package init(
    of app: AppUnderTest, on releases: [OSRelease], assessments: [Assessment], warnings: [Warning]
  ) {
    let outlines = releases.uniqued(by: \.self).map { Report(outlining: app, on: $0) }
    self.init(
      merging: outlines, assessments: assessments, warnings: warnings, masker: app.makeMasker())
  }

  /// Joins the evidence of several reports, and draws the conclusions anew.
  package init(
    merging reports: [Report], assessments: [Assessment] = [], warnings: [Warning] = [],
    masker: Masker? = nil
  ) {
    self.init()
    assessment = Assessment(merging: reports.map(\.assessment) + assessments)
    assessment.reportSharedIdentifiers()
    if let masker { assessment.mask(with: masker) }
    var warnings =
      reports.flatMap(\.warnings) + warnings + assessments.flatMap(\.fileGaps).map(Warning.init)
    warnings += assessment.build?.warnings ?? []
    if reports.contains(where: { $0.policy.relaxations != assessment.policy.relaxations }) {
      warnings.append(
        Warning(
          .mergedPolicies, about: "",
          "The reports were made under different policies. Each host keeps its verdicts; unused and broad exceptions are those of the first policy."
        ))
    }
    self.warnings = warnings.uniqued { [$0.kind.rawValue, $0.subject] }
    self.warnings.sort { ($0.kind, $0.subject) < ($1.kind, $1.subject) }
    findings = reports.flatMap(\.findings).filter(\.rule.descriptor.recheck.isCarried)
    for row in assessment.hosts { findings += HostFindings(row: row, report: self).all }
    findings += refusalFindings + gapFindings + trackingFindings + UsageFindings(report: self).all
    findings += assessment.build?.findings ?? []
    var ids: Set<String> = []
    findings.removeAll { !ids.insert($0.id).inserted }
    sortFindings()
  }

  mutating func sortFindings() {
    findings.sort(
      on: { ($0.severity.rank, $0.rule.known?.rank ?? .max, $0.host ?? "", $0.id) }, by: <)
  }

  private init(outlining app: AppUnderTest, on os: OSRelease) {
    self.init()
    assessment = app.outline(on: os)
    if os.number.major > OSRelease.newest.number.major {
      let message =
        "\(os) is newer than this atscap, so it is judged by the rules of \(OSRelease.newest.number)."
      warnings.append(Warning(.unknownRelease, about: os.description, message))
    }
    guard let build = app.build else { return }
    findings = BuildFindings(build: build, os: os).all
    warnings += build.warnings.enumerated().map {
      Warning(.damagedInput, about: "\(build.main.file) \($0)", $1)
    }
  }
}

extension PolicySummary {
  /// Paths and line numbers differ between machines, and decide nothing.
  fileprivate var relaxations: [[String]] {
    bundles.map { bundle in
      bundle.openKeys.map(\.key)
        + bundle.exceptions.map {
          "\($0.domain) \($0.includesSubdomains) \($0.relaxes.assignments)"
        }.sorted()
    }
  }
}
