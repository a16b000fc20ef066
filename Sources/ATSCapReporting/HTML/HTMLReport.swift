import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// One page that loads nothing, and reads in full without its script.
struct HTMLReport {
  /// Nothing may load, and only our own stylesheet and script may apply.
  private static let securityPolicy =
    "default-src 'none'; style-src '\(stylesheetDigest)'; script-src '\(scriptDigest)'; "
    + "base-uri 'none'; form-action 'none'"

  let report: Report
  let findings: [String?: [Finding]]
  let newHosts: Set<String>
  /// Anchors are numbered, so that no host name reaches an `id` or an `href`.
  private let rowNumbers: [String: Int]

  init(_ report: Report) {
    self.report = report
    findings = report.findingsByHost
    newHosts = Set(report.changes?.newHosts ?? [])
    rowNumbers = Dictionary(report.hosts.enumerated().map { ($1.name, $0) }, uniquingKeysWith: min)
  }

  var text: String {
    let sections: [(id: String, title: String, content: Markup)] = [
      ("findings", "Findings", findingGroups), ("hosts", "Hosts", matrix),
      ("timeline", "Insecure traffic", timeline), ("sdks", "SDKs", sdks),
      ("data", DataMatrix.title, sentData),
      ("build", BuildInventory.title, build),
      ("tracking", "Tracking domains", trackingDomains),
      ("blind-spots", "What could not be seen", blindSpots), ("set-aside", "Set aside", setAside),
      ("policy", "Policy", policy), ("frameworks", "Embedded frameworks", frameworks),
      ("captures", "Captures", captures),
    ].filter { !$0.content.text.isEmpty }
    let page = Tag.html(["lang": "en"]) {
      head
      Tag.body {
        banner
        Tag.nav(["aria-label": "Sections"]) {
          for (id, title, _) in sections { Tag.a(["href": "#\(id)"]) { title } }
        }
        Tag.main {
          overview
          for (id, title, content) in sections {
            Tag.section(["id": id]) {
              Tag.h2(title)
              content
            }
          }
        }
        Tag.footer(
          "Made by atscap \(toolVersion). A verdict is what the policy says of the traffic, had it gone through Apple's URL loading."
        )
        Tag.script { Markup(verbatim: Self.script) }
      }
    }
    return "<!DOCTYPE html>\n" + page.text
  }

  private var head: Markup {
    Tag.head {
      Tag.meta(["charset": "utf-8"])
      Tag.meta(["http-equiv": "Content-Security-Policy", "content": Self.securityPolicy])
      Tag.meta(["name": "viewport", "content": "width=device-width, initial-scale=1"])
      Tag.title("ATS check: \(report.outcome.rawValue) · \(report.title)")
      Tag.style { Markup(verbatim: Self.stylesheet) }
    }
  }

  private var banner: Markup {
    let captureNames = report.captures.map(\.name).listed(limit: 2)
    let facts: [String?] = [
      report.policy.bundles.first?.identifier, report.releases, captureNames,
    ]
    return Tag.header {
      Tag.div {
        Tag.p("App Transport Security report", class: "eyebrow")
        Tag.h1(report.subjectTitle)
        Tag.p(facts.compactMap(\.self).filter { !$0.isEmpty }.dotted, class: "muted")
      }
      // Green is for a pass that leaves nothing in doubt.
      let isDoubtful = report.outcome == .pass && !report.isSettled
      Tag.div(class: "outcome \(isDoubtful ? "unverified" : report.outcome.rawValue)") {
        Tag.strong(isDoubtful ? "Pass, in part" : report.outcome.rawValue.sentenceCased)
        Tag.div { for sentence in report.headline { Tag.p(sentence) } }
      }
    }
  }

  func anchor(ofRow number: Int) -> String { "host-\(number + 1)" }

  /// A link to the host's evidence, if it has a row.
  func link(to host: String) -> Markup {
    guard let number = rowNumbers[host] else { return Tag.span(host, class: "host") }
    return Tag.a(class: "host", ["href": "#\(anchor(ofRow: number))"]) { host }
  }

  func links(to hosts: [String]) -> Markup {
    .folding(hosts.map(link(to:))) { Markup($0, separator: ", ") }
  }
}
