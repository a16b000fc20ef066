import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// The sections below the matrix. Each is empty if it has nothing to say.
extension HTMLReport {
  /// By rule, the gravest first. The top of the page has what is urgent, so they start closed.
  @MarkupBuilder var findingGroups: Markup {
    for (rule, group) in report.findings.sortedGroups(by: \.rule) {
      let isOpen = report.isLint && group.contains { $0.status == .new && $0.severity == .note }
      Tag.details(class: "card group", ["open": isOpen ? "" : nil]) {
        Tag.summary {
          Tag.strong(rule.descriptor.title)
          Markup.chip(rule.rawValue)
          Tag.span(tally(of: group), class: "muted")
        }
        findingList(group)
        Tag.p(class: "remedy") {
          Markup.advice(rule.descriptor.remedy)
          Markup.chips(
            for: rule.descriptor.references.filter { group.contains(where: $0.concerns) })
        }
      }
    }
  }

  private func tally(of findings: [Finding]) -> String {
    findings.sortedGroups(by: \.status).map { status, group in
      status == .new && report.changes == nil
        ? String(count: group.count, "finding") : "\(group.count) \(status.rawValue)"
    }.joined(separator: ", ")
  }

  @MarkupBuilder func findingList(_ findings: [Finding]) -> Markup {
    let items = findings.sorted { $0.status < $1.status }.map { finding in
      Tag.div(class: "finding") {
        Tag.span(finding.severity.rawValue, class: "severity \(finding.severity.rawValue)")
        Tag.div {
          Markup.prose(finding.message, suggesting: finding.command)
          if finding.status != .new || report.changes != nil {
            Markup.chip(finding.status.rawValue, tone: finding.status == .new ? "new" : nil)
          }
          if let waiver = finding.waiver { Tag.small(waiver.sentence) }
          if finding.evidence == nil, let place = finding.location { Tag.small(place.phrase) }
        }
      }
    }
    Markup.folding(items) { Markup($0) }
  }

  @MarkupBuilder var sdks: Markup {
    if !report.sdks.isEmpty {
      Tag.div(class: "cards") { for summary in report.sdks { card(for: summary) } }
    }
  }

  private func card(for summary: SDKSummary) -> Markup {
    func words(_ items: [String]) -> Markup { Markup(items.joined(separator: ", ")) }
    let sdk = summary.sdk
    return Tag.div(class: "card") {
      Tag.h3(class: "name") {
        sdk.title
        if report.changes?.newSDKs.contains(sdk.name) == true { Markup.chip("new", tone: "new") }
        if let category = sdk.category { Markup.chip(category) }
        Markup.badge(summary.verdict)
      }
      Markup.folding(summary.statements.map { Tag.p($0, class: "statement") }) { Markup($0) }
      Markup.definitions([
        ("Hosts", links(to: summary.hosts)), ("Defects", words(summary.defects.map(\.rawValue))),
        ("In cleartext", words(summary.leaks)), ("Under TLS", words(summary.disclosures)),
        (sdk.confidence.rawValue.sentenceCased + " by", words(sdk.evidence.map(\.description))),
      ])
    }
  }

  var trackingDomains: Markup {
    .table(
      ["Host", "Declared in"],
      rows: report.trackingDomains.map {
        [
          link(to: $0.host.description),
          Markup($0.declaredIn ?? "No manifest; the App Privacy Report flags it"),
        ]
      })
  }

  var blindSpots: Markup {
    .table(
      ["Cause", "What to do", "Hosts"],
      rows: report.blindSpots.map {
        [Markup($0.kind.explanation), Markup($0.kind.remedy), links(to: $0.hosts)]
      }
    )
  }

  var setAside: Markup {
    func row(_ reason: String, _ flowCounts: [Int], _ hosts: [String]) -> [Markup] {
      [
        Markup(reason), Markup(String(flowCounts.total)),
        .folding(hosts.map { Markup($0) }) { Markup($0, separator: ", ") },
      ]
    }
    var rows = report.setAside.sortedGroups(by: \.reason.description).map {
      row($0, $1.map(\.flowCount), $1.map(\.label))
    }
    if !report.otherTraffic.isEmpty {
      let places = report.otherTraffic.map(\.label)
      rows.append(row(OtherTraffic.reason, report.otherTraffic.map(\.flowCount), places))
    }
    return .table(["Not judged because", "Flows", "Hosts"], rows: rows)
  }

  var policy: Markup {
    .table(
      ["Bundle", "File", "Exceptions"],
      rows: report.policy.bundles.map { bundle in
        let entries = bundle.exceptions.map { entry in
          let scope = entry.domain + (entry.includesSubdomains ? " and subdomains" : "")
          return
            "\(scope): \(entry.relaxes.isEmpty ? "relaxes nothing" : entry.relaxes.assignments.listed())"
        }
        let lines = (bundle.openKeys.map { "\($0.key) = YES" } + entries).map { Tag.div($0) }
        return [
          Markup([Markup(bundle.name), .chip(bundle.kind)]),
          Markup(bundle.pathInArchive ?? bundle.file),
          lines.isEmpty ? Markup("None") : .folding(lines) { Markup($0) },
        ]
      })
  }

  var frameworks: Markup {
    .table(
      ["Name", "Version", "Path"],
      rows: report.policy.components.map {
        [$0.name, $0.version ?? "", $0.path].map { Markup($0) }
      })
  }

  var captures: Markup {
    .table(
      ["File", "Holds", "Rules of", "Whose traffic was judged"],
      rows: report.captures.map { capture in
        let size = capture.origin.size(capture.packetCount)
        let opened = capture.decryptedFlowCount.map {
          "keys opened \($0) of \(capture.encryptedFlowCount ?? 0) encrypted"
        }
        let contents = [size, capture.flowCount.map { String(count: $0, "flow") }, opened]
        let whose =
          capture.judgedEverything == true
          ? "All" : capture.processes?.listed() ?? "All but the system's"
        // The later parts of a rotated recording have no figures of their own.
        return [
          capture.name, contents.compactMap(\.self).dotted, capture.os ?? "",
          capture.os == nil ? "" : whose,
        ].map { Markup($0) }
      })
  }
}
