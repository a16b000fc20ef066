import ATSCapFacts
package import ATSCapFindings
import ATSCapPolicy

struct SavedFinding: Codable {
  struct Location: Codable {
    let file: String
    let pathInArchive: String?
    let line: Int?
  }

  struct Waiver: Codable {
    let reason: String
    let expires: String?
  }

  let id: String
  let rule: Open<Rule>
  let severity: Finding.Severity
  let status: Finding.Status
  let host: String?
  let message: String
  let command: String?
  let defect: Defect?
  let leak: LeakKind?
  let sdk: String?
  let bundle: String?
  let key: String?
  let location: Location?
  let evidence: SavedCitation?
  let waiver: Waiver?

  init(_ finding: Finding) {
    id = finding.id
    rule = finding.rule
    severity = finding.severity
    status = finding.status
    host = finding.host
    message = finding.message
    command = finding.command
    defect = finding.defect
    leak = finding.leak
    sdk = finding.sdk
    bundle = finding.bundle
    key = finding.key
    location = finding.location.map {
      Location(file: $0.file, pathInArchive: $0.pathInArchive, line: $0.line)
    }
    evidence = finding.evidence.map(SavedCitation.init)
    waiver = finding.waiver.map { Waiver(reason: $0.reason, expires: $0.expires) }
  }

  func restored(_ origins: Origins) -> Finding {
    var finding = Finding(id: id, rule: rule, severity: severity, message: message)
    (finding.status, finding.host, finding.defect, finding.leak) = (status, host, defect, leak)
    (finding.sdk, finding.bundle, finding.key, finding.command) = (sdk, bundle, key, command)
    finding.location = location.map {
      Finding.Location(file: $0.file, pathInArchive: $0.pathInArchive, line: $0.line)
    }
    finding.evidence = evidence?.restored(origins)
    finding.waiver = waiver.map { Finding.Waiver(reason: $0.reason, expires: $0.expires) }
    return finding
  }
}

package struct SavedWarning: Codable {
  let kind: Open<Warning.Kind>
  let subject: String?
  let message: String
  let repeatsFinding: Bool?

  package init(_ warning: Warning) {
    kind = warning.kind
    subject = warning.subject
    message = warning.message
    repeatsFinding = warning.repeatsFinding ? true : nil
  }

  var restored: Warning {
    var warning = Warning(kind: kind, subject: subject ?? message, message: message)
    warning.repeatsFinding = repeatsFinding ?? false
    return warning
  }
}

struct SavedChanges: Codable {
  let baseline: String
  let newHosts: [String]
  let newSDKs: [String]
  let hostsNotExercised: [String]
  let fixed: [SavedFinding]
  let notRechecked: [SavedFinding]

  init(_ changes: Changes) {
    baseline = changes.baseline
    newHosts = changes.newHosts
    newSDKs = changes.newSDKs
    hostsNotExercised = changes.hostsNotExercised
    fixed = changes.fixed.map(SavedFinding.init)
    notRechecked = changes.notRechecked.map(SavedFinding.init)
  }

  func restored(_ origins: Origins) -> Changes {
    Changes(
      baseline: baseline, newHosts: newHosts, newSDKs: newSDKs,
      hostsNotExercised: hostsNotExercised, fixed: fixed.map { $0.restored(origins) },
      notRechecked: notRechecked.map { $0.restored(origins) })
  }
}
