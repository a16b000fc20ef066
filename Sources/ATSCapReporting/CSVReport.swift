import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// The matrix for a spreadsheet, as RFC 4180 has it. Without hosts, only the header is left.
struct CSVReport {
  let report: Report

  var text: String {
    let findings = report.findingsByHost
    let newHosts = Set(report.changes?.newHosts ?? [])
    let header =
      ["host", "verdict"] + Check.allCases.map(\.rawValue) + [
        "flowCount", "defects", "leaks", "party", "sdk", "sdkVersion", "bypassesATS",
        "missingException", "isNewHost",
      ] + Finding.Status.allCases.map { "\($0.rawValue)Findings" } + [
        "leakPlaces", "disclosurePlaces", "probedChecks", "httpsWorks",
      ]
    let records = report.hosts.map { row -> [String] in
      let checks = Check.allCases.map { row.cell($0).status.rawValue }
      let facts: [String?] = [
        String(row.flowCount), Self.list(row.defects.map(\.rawValue)),
        Self.list(row.leaks.kinds.map(\.rawValue)), row.party?.rawValue, row.sdk?.name,
        row.sdk?.version, String(row.bypassesATS),
        row.missingException.map { Self.list($0.assignments) },
        report.changes == nil ? nil : String(newHosts.contains(row.name)),
      ]
      let labels = Finding.Status.allCases.map { status in
        Self.list(findings[row.name, default: []].filter { $0.status == status }.map(\.label))
      }
      let probed = [Self.list(row.probedChecks.map(\.rawValue)), row.httpsWorks?.description ?? ""]
      return [row.name, row.verdict.rawValue] + checks + facts.map { $0 ?? "" } + labels
        + [row.leaks, row.disclosures].map(Self.places) + probed
    }
    return ([header] + records).map { $0.map(Self.field).joined(separator: ",") + "\r\n" }.joined()
  }

  private static func list(_ items: [String]) -> String { items.joined(separator: "; ") }

  private static func places(of leaks: [LeakEvidence]) -> String {
    list(
      leaks.grouped(by: \.kind.rawValue).flatMap { kind, places in
        places.map { "\(kind) in \($0.isInResponse ? "response " : "")\($0.place)" }
          + (places.count < Leak.placeLimit ? [] : ["\(kind) perhaps in more places"])
      })
  }

  /// An apostrophe keeps a spreadsheet from reading a formula. Where the list separator is a
  /// semicolon, a cell also begins after each of those.
  private static func field(_ content: String) -> String {
    var text = String.UnicodeScalarView()
    var couldBeginCell = true
    for scalar in content.printable.unicodeScalars {
      if couldBeginCell, "=+-@".unicodeScalars.contains(scalar) { text.append("'") }
      if scalar == "\"" { text.append(scalar) }
      text.append(scalar)
      couldBeginCell =
        scalar == ";" || (couldBeginCell && (scalar.properties.isWhitespace || scalar == "\""))
    }
    return text.contains { $0 == "," || $0 == "\"" } ? "\"\(String(text))\"" : String(text)
  }
}
