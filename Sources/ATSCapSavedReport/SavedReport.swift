import ATSCapConfiguration
package import ATSCapFacts
package import ATSCapFindings

/// The JSON format of a report, which `docs/report.schema.json` describes. The names of the
/// properties here are its keys.
///
/// A key that was added after the first release is optional, and lists that releases add to are open
/// strings. A sentence is written for people and read back only where its value is missing.
package struct SavedReport: Codable {
  package static let currentSchemaVersion = 1

  var schemaVersion = currentSchemaVersion
  var outcome: Report.Outcome
  var failOn: Report.Threshold
  var gate: SavedGate?
  var captures: [SavedCapture]
  var policy: SavedPolicy
  var build: SavedBuild?
  var hosts: SavedList<SavedHost>
  var setAside: [SavedSetAside]
  var otherTraffic: [SavedOtherTraffic]
  var trackingDomains: [SavedTrackingDomain]
  var refusals: [SavedRefusal]?
  var hostGaps: [SavedHostGap]?
  var fileGaps: [SavedFileGap]?
  var warnings: [SavedWarning]
  var findings: SavedList<SavedFinding>
  var sdks: [SavedSDKSummary]
  var blindSpots: [SavedBlindSpot]
  var changes: SavedChanges?

  package init(_ report: Report) {
    (outcome, failOn) = (report.outcome, report.failOn)
    gate = report.settings == GateSettings() ? nil : SavedGate(report.settings)
    captures = report.captures.map(SavedCapture.init)
    policy = SavedPolicy(report.policy)
    build = report.build.map(SavedBuild.init)
    hosts = SavedList(report.hosts, as: SavedHost.init)
    setAside = report.setAside.map(SavedSetAside.init)
    otherTraffic = report.otherTraffic.map(SavedOtherTraffic.init)
    trackingDomains = report.trackingDomains.map(SavedTrackingDomain.init)
    refusals = report.refusals.isEmpty ? nil : report.refusals.map(SavedRefusal.init)
    hostGaps = report.hostGaps.map(SavedHostGap.init)
    fileGaps = report.fileGaps.map(SavedFileGap.init)
    warnings = report.warnings.map(SavedWarning.init)
    findings = SavedList(report.findings, as: SavedFinding.init)
    sdks = report.sdks.map(SavedSDKSummary.init)
    blindSpots = report.blindSpots.map(SavedBlindSpot.init)
    changes = report.changes.map(SavedChanges.init)
  }

  package var restored: Report {
    var report = Report()
    (report.outcome, report.failOn) = (outcome, failOn)
    report.settings = gate?.restored ?? GateSettings()
    report.assessment.captures = captures.map(\.restored)
    let origins = Dictionary(report.captures.map { ($0.name, $0.origin) }) { first, _ in first }
    report.assessment.policy = policy.restored
    report.assessment.build = build?.restored
    report.assessment.hosts = hosts.items.map { $0.restored(origins) }
    report.assessment.setAside = setAside.map(\.restored)
    report.assessment.otherTraffic = otherTraffic.map(\.restored)
    report.assessment.trackingDomains = trackingDomains.map(\.restored)
    report.assessment.refusals = (refusals ?? []).map { $0.restored(origins) }
    report.assessment.hostGaps = (hostGaps ?? []).map { $0.restored(origins) }
    report.assessment.fileGaps = (fileGaps ?? []).map(\.restored)
    report.warnings = warnings.map(\.restored)
    report.findings = findings.items.map { $0.restored(origins) }
    report.changes = changes?.restored(origins)
    return report
  }
}

/// A value whose kind a later release may have added. This one then goes by the sentence beside it.
struct IfKnown<Value: Codable>: Codable {
  let value: Value?

  init(_ value: Value) {
    self.value = value
  }

  init(from decoder: any Decoder) {
    value = try? Value(from: decoder)
  }

  func encode(to encoder: any Encoder) throws { try value?.encode(to: encoder) }
}

extension Open: Codable {
  package init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }
  package func encode(to encoder: any Encoder) throws { try rawValue.encode(to: encoder) }
}
