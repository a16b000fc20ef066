import ATSCapFacts
import ATSCapPolicy

extension Report {
  /// Joins the evidence of several reports, and draws the conclusions anew.
  ///
  /// Every step is associative, so that joining saved reports gives what one run would.
  package init(merging reports: [Report]) {
    self.init()
    captures = reports.flatMap(\.captures)
    policy = reports.map(\.policy).first { !$0.bundles.isEmpty } ?? PolicySummary()
    hosts = reports.flatMap(\.hosts).folded(by: \.host) { $0.merge($1) }
    setAside = reports.flatMap(\.setAside).folded(by: \.identity) {
      $0.flowCount.increase(by: $1.flowCount)
      $0.hasCleartext = $0.hasCleartext || $1.hasCleartext
    }
    otherTraffic = reports.flatMap(\.otherTraffic).folded(by: \.identity) {
      $0.flowCount.increase(by: $1.flowCount)
    }
    trackingDomains = reports.flatMap(\.trackingDomains).folded(by: \.host) {
      $0.declaredIn = $0.declaredIn ?? $1.declaredIn
    }
    warnings = reports.flatMap(\.warnings)
    findings = reports.flatMap(\.findings).filter(\.rule.isStatic)
    if reports.contains(where: { $0.policy.relaxations != policy.relaxations }) {
      warnings.append(
        Warning(
          .mergedPolicies,
          "The reports were made under different policies. Each host keeps its verdicts; unused and broad exceptions are those of the first policy."
        ))
    }
    warnings = warnings.uniqued(by: \.self)
    conclude()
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

extension SetAside {
  fileprivate var identity: [String] { [host, reason] }
}

extension OtherTraffic {
  fileprivate var identity: [String] { [host, transport, "\(port)"] }
}
