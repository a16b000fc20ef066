import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
package import ATSCapFindings
import ATSCapPolicy

/// What a tester sends to a vendor beside the cut-down recording, in Markdown.
package struct VendorNotice {
  /// Whether the recording holds TLS secrets.
  package var hasKeys = false
  /// Connections that were left out, since they carried others' requests too.
  package var sharedFlowCount = 0
  private let report: Report
  private let requests: MaskedRequests
  /// Without the mere targets of redirects.
  private let rows: [HostRow]

  /// `report` is that of the cut-down recording.
  package init(report: Report, requests: MaskedRequests) {
    self.report = report
    self.requests = requests
    rows = report.hosts.filter { $0.flowCount > 0 }
  }

  package var markdown: String {
    (opening + identification + observations + advice + listing).joined(separator: "\n\n") + "\n"
  }

  private var sdks: [SDKSummary] { report.sdks.filter { $0.rows.contains { $0.flowCount > 0 } } }
  private var strangers: [String] { rows.filter { $0.sdk == nil }.map(\.host.description) }

  private var opening: [String] {
    let names = (sdks.map(\.sdk.title) + strangers).map(\.markdownCode).listed(limit: 3)
    let app = report.policy.bundles.isEmpty ? "an app" : report.subjectTitle.markdownCode
    let day = rows.flatMap(\.examples).compactMap(\.time).min().map { " on \($0.prefix(10))" } ?? ""
    let files = report.captures.compactMap { $0.name.split(separator: "/").last }
    let keys = hasKeys ? ", and the TLS secrets of these connections alone" : ""
    return [
      "# Network traffic of \(names)",
      "This is the traffic of \(app), recorded\(day) and checked by atscap \(toolVersion) against the App Transport Security rules of \(report.releases.markdownProse).",
      "**The attached \(files.map { String($0).markdownCode }.listed()) \(files.count == 1 ? "is" : "are") not masked.** There, every identifier, credential and personal detail stands as it was sent\(keys). Handle it as confidential. In this notice, values are masked, and frames and entries are those of the attachment.",
    ]
  }

  private var identification: [String] {
    let known = sdks.map { summary in
      let (sdk, hosts) = (summary.sdk, summary.rows.filter { $0.flowCount > 0 }.map(\.host))
      let kind = [sdk.category, sdk.confidence.rawValue].compactMap(\.self).joined(separator: ", ")
      return
        "- \(sdk.title.markdownCode) (\(kind.markdownProse)), at \(hosts.map(\.description.markdownCode).listed()):"
        + sdk.evidence.map { "\n  - " + $0.description.markdownProse }.joined()
    }
    let unknown = strangers.map { "- \($0.markdownCode): chosen by name, with no known SDK." }
    return ["## How it was identified", (known + unknown).joined(separator: "\n")]
  }

  private var observations: [String] {
    let faults = rows.flatMap { row in
      row.shortfalls.uniqued(by: \.seen).map { shortfall in
        let doubt = row.caveats(on: shortfall).contains(.known(.installedRoot))
        return
          "\(row.host) is reached with \(shortfall.seen) (\(report.describe(shortfall.first)))."
          + (shortfall.acceptedBadCertificate ? " The client accepted it." : "")
          + (doubt ? " That is no fault if the root was installed on the test device." : "")
      }
    }
    let hosts = Set(rows.map(\.host.description))
    // The other findings speak of the app's policy, which is none of the vendor's business.
    let told: [Rule] = [.handshakeFailed, .certificateTransparency, .notFullyRead]
    let findings = report.findings.filter { finding in
      (finding.leak != nil || told.contains { finding.rule == $0 })
        && finding.host.map(hosts.contains) == true
    }
    var sentences = faults + findings.map(\.message)
    if sentences.isEmpty { sentences = ["No fault and no sensitive value was seen."] }
    sentences += report.blindSpots.filter { !hosts.isDisjoint(with: $0.hosts) }.map {
      "Not checked: \($0.kind.explanation) (\($0.hosts.filter(hosts.contains).listed(limit: 3)))."
    }
    if sharedFlowCount > 0 {
      sentences.append(
        "Left out: \(String(count: sharedFlowCount, "connection")) that carried other requests too."
      )
    }
    return ["## What was seen", sentences.map { "- " + $0.markdownProse }.joined(separator: "\n")]
  }

  private var advice: [String] {
    let concerns = VendorConcern.allCases.filter { concern in
      rows.contains { concern.holds(for: $0, in: report) }
    }
    guard !concerns.isEmpty else { return [] }
    return ["## The fix"]
      + concerns.map { concern in
        let (mastg, masvs, cwe) = concern.references
        return
          "**\(concern.title).** \(concern.fix)\n\nReferences: OWASP \(mastg), OWASP \(masvs), \(cwe)."
      }
  }

  private var listing: [String] {
    let listed = requests.requests
    guard !listed.isEmpty else {
      return ["## Requests", "None could be read. Requests under TLS need a key log or a proxy."]
    }
    let rest = "The attachment holds \(String(count: requests.unlistedCount, "more request"))."
    return ["## Requests"] + listed.flatMap(paragraphs) + (requests.unlistedCount > 0 ? [rest] : [])
  }

  private func paragraphs(about request: MaskedRequests.Request) -> [String] {
    let facts = [
      "\(request.method) \(request.url)".markdownCode,
      request.userAgent.map { "User-Agent \($0.markdownCode)" },
      request.status.map { "status \($0)" },
    ]
    var fields = request.fields.map { field in
      let leak = field.value
      let kind = leak.kind.rawValue + (leak.detail.map { " (\($0))" } ?? "")
      let place = leak.place.markdownCode + (field.sender == .server ? " of the response" : "")
      return "\n| \(kind.markdownProse) | \(place) | \(leak.value.markdownCode) |"
    }
    // The URL above shows the path and the query already.
    fields += request.plainFields.filter { $0.hasPrefix("body") || $0.hasPrefix("header") }.map {
      "\n| other | \($0.markdownCode) | `***` |"
    }
    return [
      "### " + report.describe(request.first).sentenceCased.markdownProse,
      facts.compactMap(\.self).joined(separator: ", "),
    ] + (fields.isEmpty ? [] : ["| Data | Field | Value |\n|---|---|---|" + fields.joined()])
  }
}
