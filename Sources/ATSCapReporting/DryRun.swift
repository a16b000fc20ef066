package import ATSCapFacts
package import ATSCapFindings

/// What `probe --dry-run` prints: where a probe would connect, and what it would leave out.
package struct DryRun: Encodable {
  private struct Target: Encodable {
    let host: String
    let port: Int
    /// Absent unless `--connect-to` leads elsewhere.
    let connectTo: String?
  }

  private struct Skipped: Encodable {
    let host: String
    let reason: String
    let explanation: String
  }

  private let targets: [Target]
  private let skipped: [Skipped]
  private let warnings: [String]

  package init(
    targets: [(target: ProbeTarget, destination: ProbeTarget)], skipped: [SkippedHost],
    warnings: [Warning]
  ) {
    self.targets = targets.map {
      Target(
        host: $0.host.description, port: Int($0.port), connectTo: $0 == $1 ? nil : $1.description)
    }
    self.skipped = skipped.map {
      Skipped(
        host: $0.host.description, reason: $0.reason.rawValue, explanation: $0.reason.explanation)
    }
    self.warnings = warnings.map(\.message)
  }

  package var jsonText: String { prettyJSON(self) + "\n" }

  package func table(inColor: Bool) -> String {
    var page = Page(inColor: inColor)
    page.paragraph(
      "A probe would handshake with \(String(count: targets.count, "server")).", style: .bold,
      indent: 0)
    for target in targets {
      page.paragraph(
        "\(target.host), port \(target.port)" + (target.connectTo.map { ", at \($0)" } ?? ""))
    }
    for (explanation, hosts) in skipped.grouped(by: \.explanation) {
      page.heading("Skipped: \(explanation)")
      page.paragraph(hosts.map(\.host).joined(separator: ", "), hanging: 0)
    }
    if !warnings.isEmpty { page.heading("About the recordings") }
    for warning in warnings { page.paragraph(warning) }
    return page.text
  }
}
