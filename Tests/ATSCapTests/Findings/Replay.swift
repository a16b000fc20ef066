import ATSCapAppBundle
import ATSCapAssessment
import ATSCapConfiguration
import ATSCapDocuments
import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapLeaks
import ATSCapPolicy
import Testing

/// Sketched flows, judged as `analyze` judges those of a capture.
struct Replay {
  var build: AppBuild
  var os: OSRelease
  var configuration = Configuration()
  var privacyReport: PrivacyReport?
  var gate = Gate()

  init(ats: String = "", os: String = "ios26") throws {
    build = try AppBuild(sketching: ats)
    self.os = try #require(OSRelease(os))
  }

  func report(_ flows: FlowFacts...) -> Report { report(flows) }

  func report(_ flows: [FlowFacts], named name: String = "run.pcap", format: String = "pcap")
    -> Report
  {
    var traffic = Traffic()
    for flow in flows { traffic.add(flow) }
    let app = AppUnderTest(
      build: build, configuration: configuration, privacyReport: privacyReport,
      masker: LeakScanner(knownValues: [:]))
    let capture = CaptureSummary(
      name: name, format: format, origin: format == "har" ? .proxy : .packets,
      packetCount: flows.count)
    let recording = Recording(captures: [capture], traffic: traffic)
    let assessment = app.assess(recording, on: os)
    var report = Report(
      of: app, on: [os], assessments: [assessment],
      warnings: RecordingWarnings(recording, of: app, assessedAs: assessment).all)
    gate.apply(to: &report)
    return report
  }
}

extension Report {
  /// The ids of the findings about traffic.
  var trafficIDs: [String] { findings.filter { $0.rule != .needsJustification }.map(\.id) }

  func ids(of rule: Rule) -> [String] { findings.filter { $0.rule == rule }.map(\.id) }
}

extension AppBuild {
  /// ShopDemo, whose team owns `example.com`.
  init(sketching ats: String) throws {
    let names = ["CFBundleName": "My Shop", "CFBundleIdentifier": "com.example.shop"]
    self.init(main: try Executable(sketching: ats, named: "ShopDemo", beside: names))
  }
}

extension Executable {
  init(sketching ats: String, named name: String, beside others: [String: String] = [:]) throws {
    let info = try ATS.info(ats, beside: others.merging(["CFBundleExecutable": name]) { $1 })
    self.init(
      kind: others.isEmpty ? .appExtension : .app, name: name, file: "\(name).plist",
      pathInArchive: nil, info: info)
  }
}

extension FlowFacts {
  /// A connection of ShopDemo's that shows nothing.
  static func silent(frame: Int = 1, port: UInt16 = 443) -> FlowFacts {
    var flow = FlowFacts(
      transport: .tcp, client: Endpoint(address: IPAddress(v4: 0xC0A8_0002), port: 50000),
      server: Endpoint(address: IPAddress(v4: 0xCB00_7100 + UInt32(frame % 200)), port: port),
      start: Moment(frame: frame, time: Timestamp.sketched.adding(days: 0, seconds: frame)))
    flow.owner = ProcessOwner(process: "ShopDemo")
    return flow
  }

  static func cleartext(
    _ host: String, agent: String? = nil, leaks: [Leak] = [], frame: Int = 1, port: UInt16 = 80
  ) -> FlowFacts {
    silent(frame: frame, port: port).requesting(host, agent: agent, leaks: leaks)
  }

  static func secure(
    _ host: String, frame: Int = 1, _ change: (inout HandshakeSketch) -> Void = { _ in }
  ) -> FlowFacts {
    var flow = silent(frame: frame)
    flow.tls = HandshakeSketch(for: host, change).facts
    if let address = IPAddress(host) { flow.server.address = address }
    return flow
  }

  /// With one more request, decrypted if the flow is TLS.
  func requesting(
    _ host: String, agent: String? = nil, leaks: [Leak] = [], redirectTo url: String? = nil
  ) -> FlowFacts {
    var activity = HTTPActivity(
      host: Authority(host), userAgent: agent, isEncrypted: tls != nil, start: start)
    activity.firstRequest = HTTPRequest(
      moment: start, method: "POST", host: host, target: "/", userAgent: agent)
    activity.requestCount = 1
    activity.leaks = leaks.map { Sighting($0, at: start, method: "POST", sender: .client) }
    activity.insecureRedirects =
      url.flatMap(WebURL.init).map { [Sighting($0, at: start, sender: .server)] } ?? []
    var flow = self
    flow.http.append(activity)
    return flow
  }

  func sent(by process: String?, for effective: String? = nil) -> FlowFacts {
    var flow = self
    flow.owner = process.map { ProcessOwner(process: $0, effective: effective) }
    return flow
  }
}

extension Leak {
  static let advertisingID = Leak(
    kind: .idfa, place: "query idfa", value: "A1B2C3D4-1111-4222-8333-0123456789AB")
  static let plainCookie = Leak(
    kind: .cookie, place: "header Cookie", value: "theme=dark", isMinor: true)
  static let loginCookie = Leak(kind: .cookie, place: "header Cookie", value: "session=0123456789")
}
