import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// JUnit XML: a test case for the run, one for each host, and one for each other finding.
///
/// A case fails only if it made the run fail. It is skipped, rather than passed, if it is
/// unverified or has an error that the gate let through.
struct JUnitReport {
  private struct Case {
    var name: String
    /// `failure`, `error` or `skipped`; nil for a pass.
    var result: (tag: Tag, message: String)?
    var lines: [String]
  }

  private let report: Report

  init(_ report: Report) {
    self.report = report
  }

  var text: String {
    let findings = report.findingsByHost
    let hosts = Set<String?>(report.hosts.map(\.name))
    let suites: [(name: String, cases: [Case])] = [
      ("atscap.run", [runCase]),
      ("atscap.hosts", report.hosts.map { testCase(for: $0, findings: findings[$0.name] ?? []) }),
      (
        "atscap.policy",
        report.findings.filter { !hosts.contains($0.host) }.map {
          Case(name: $0.id, result: result(of: [$0]), lines: [line(for: $0)])
        }
      ),
    ]
    let root = group(.testsuites, named: "atscap: \(report.title)", of: suites.flatMap(\.cases)) {
      for (name, cases) in suites where !cases.isEmpty {
        group(.testsuite, named: name, of: cases) {
          for item in cases { element(for: item, in: name) }
        }
      }
    }
    return #"<?xml version="1.0" encoding="UTF-8"?>"# + "\n" + root.text
  }

  private var runCase: Case {
    var lines =
      report.headline
      + report.toDo.first.map { action in
        let what =
          action.cause(in: report).map { "\(action.hostList()): \($0)" }
          ?? action.lead.message
          + (action.items.count > 1 ? " And \(action.items.count - 1) more." : "")
        return "\(action.lead.severity.rawValue): \(action.title). \(what) Fix: \(action.fix)"
      }
    lines += report.settlingCommand.map { ["\(Report.settlingLead) \($0)"] } ?? []
    if let changes = report.changes {
      lines.append("Compared with \(changes.baseline).")
      lines += changes.nameLists.map { "\($0): \($1.joined(separator: ", "))" }
      lines += changes.goneFindings.map { "\($0): \($1.map(\.id).joined(separator: ", "))" }
    }
    return Case(
      name: report.isLint ? "The policy was read" : "The app's traffic was found",
      result: report.lacksTraffic || report.outcome == .inconclusive
        ? (
          .error,
          "Inconclusive. \((report.lacksTraffic ? [report.noTrafficReason] : report.reservations).joined(separator: " "))"
        ) : nil,
      lines: lines + report.foldedNotices)
  }

  private func testCase(for row: HostRow, findings: [Finding]) -> Case {
    let unseen = Set(row.checks.values.compactMap(\.blindSpot)).sorted().map(\.explanation)
    let doubt: (Tag, String)? =
      row.verdict == .unverified ? (.skipped, "Unverified. \(unseen.joined(separator: ". "))") : nil
    return Case(
      name: row.name, result: result(of: findings) ?? doubt,
      lines: ["\(row.verdict.rawValue): \(row.verdict.meaning).", row.probeSentence].compactMap(
        \.self) + findings.map(line(for:)))
  }

  private func result(of findings: [Finding]) -> (tag: Tag, message: String)? {
    if let cause = findings.first(where: report.fails(on:)) {
      return (.failure, cause.message)
    }
    return findings.first { $0.severity == .error }.map { (.skipped, line(for: $0)) }
  }

  private func line(for finding: Finding) -> String {
    let parts: [String?] = [
      "[\(finding.status.rawValue) \(finding.severity.rawValue): \(finding.rule.rawValue)]",
      finding.message, finding.location.map { "See \($0.phrase)." }, finding.waiver?.sentence,
    ]
    return parts.compactMap(\.self).joined(separator: " ")
  }

  private func group(
    _ tag: Tag, named name: String, of cases: [Case], @MarkupBuilder content: () -> Markup
  ) -> Markup {
    func count(_ result: Tag) -> String { String(cases.count { $0.result?.tag == result }) }
    return tag([
      "name": name, "tests": String(cases.count), "failures": count(.failure),
      "errors": count(.error), "skipped": count(.skipped),
    ]) {
      Markup(verbatim: "\n")
      content()
    }
  }

  private func element(for item: Case, in suite: String) -> Markup {
    Tag.testcase(["name": item.name, "classname": suite, "time": "0"]) {
      if let (tag, message) = item.result, tag != .skipped {
        tag(["message": message]) { Markup(lines: item.lines) }
      } else {
        if let message = item.result?.message { Tag.skipped(["message": message]) }
        Tag.systemOut { Markup(lines: item.lines) }
      }
    }
  }
}
