import ATSCapAppBundle
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import Testing

struct OwnershipTests {
  private static let webView =
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
  private static let player =
    "AppleCoreMedia/1.0.0.14C92 (iPhone; U; CPU OS 10_2 like Mac OS X; en_us)"

  private static func agent(_ name: String) -> String {
    "\(name)/322 CFNetwork/3860.600.12 Darwin/25.5.0"
  }

  private func ownership(
    processes: [String] = [], judgesAll: Bool = false, contacts: [String: String] = [:]
  ) throws -> Ownership {
    var build = try AppBuild(sketching: "")
    build.companions = try ["ShopDemoNotificationContent", "ShopDemoNotificationService"].map {
      try Executable(sketching: "", named: $0)
    }
    build.programs = ["backend", "a-long-tool-name-indeed"]
    let report = PrivacyReport(
      contacts: contacts.map { .init(host: HostName($0), bundleIdentifier: $1) })
    return Ownership(
      build: build, processes: processes, judgesAll: judgesAll, report: report, sdks: SDKDirectory()
    )
  }

  @Test(
    arguments: [
      ("ShopDemo", nil, "app 0 urlsession"), ("com.apple.WebKit", "ShopDemo", "app 0 webview"),
      ("com.apple.WebKi", nil, "app 0 webview"),
      ("mediaserverd", "ShopDemo", "app 0 media"),
      ("nsurlsessiond", "ShopDemo", "app 0 urlsession"),
      ("ShopDemoNotific", nil, "app 1 2 urlsession"),
      ("ShopDemoNotifica", nil, "app 1 2 urlsession"),
      ("ShopDemoNotifi", nil, "other process ShopDemoNotifi"),
      ("ShopDemo2", nil, "other process ShopDemo2"), ("ShopDemoDev", nil, "app 0 urlsession"),
      ("ShopDemo Stagin", nil, "app 0 urlsession"), ("ShopDemo Helper ", nil, "app 0 urlsession"),
      ("backend", nil, "app 0 urlsession"), ("a-long-tool-nam", nil, "app 0 urlsession"),
      ("nsurlsessiond", "Reader", "other process Reader"),
      ("com.apple.WebKit", "MobileSafari", "system process MobileSafari"),
      ("trustd", "ShopDemo", "certificate check"), ("captiveagent", nil, "Wi-Fi portal probe"),
      ("apsd", nil, "system process apsd"),
    ] as [(String, String?, String)])
  func theProcessSaysWhose(process: String, effective: String?, claim: String) throws {
    #expect(
      try ownership().says(owner: ProcessOwner(process: process, effective: effective)) == claim)
  }

  @Test(
    arguments: [
      ("a.example", nil, "app 0 urlsession"), ("a.example", agent("My%20Shop"), "app 0 urlsession"),
      ("a.example", agent("ShopDemoNotificationService"), "app 2 urlsession"),
      ("a.example", agent("TallySDK"), "app 0 urlsession"),
      ("a.example", agent("Reader"), "other app Reader, by its User-Agent"),
      ("a.example", agent("cloudd"), "system process cloudd, by its User-Agent"),
      ("a.example", webView + " Mobile/15E148", "app 0 webview"),
      ("a.example", player, "app 0 media"),
      (
        "a.example", webView + " Version/18.0 Mobile/15E148 Safari/604.1",
        "Safari, by its User-Agent"
      ),
      ("a.example", "com.apple.trustd/2.0", "certificate check"),
      ("a.example", "CaptiveNetworkSupport-416 wispr", "Wi-Fi portal probe"),
      ("crl3.ca.example", nil, "certificate check"), ("crl.example", nil, "app 0 urlsession"),
      ("crl.a.example", "Dart/3.5 (dart:io)", "app 0 urlsession"),
      ("gsa.apple.com", nil, "Apple system host"), ("17.1.2.3", nil, "Apple system host"),
      ("tether.edge.apple", nil, "Apple system host"),
      ("pineapple.com", nil, "app 0 urlsession"),
      ("a1.mzstatic.com", agent("ShopDemo"), "app 0 urlsession"),
      ("a1.mzstatic.com", "ShopDemo/9.1.0 (iPhone; iOS 10.2; Scale/2.00)", "app 0 urlsession"),
      (
        "a1.mzstatic.com", "Store/6.5 (com.example.shop; build:6; iOS 17.0.0) Alamofire/5.6.4",
        "app 0 urlsession"
      ),
    ] as [(String, String?, String)])
  func withoutAProcessItIsAGuess(host: String, agent: String?, claim: String) throws {
    #expect(try ownership().says(host, agent: agent) == claim)
  }

  @Test(arguments: [
    ("Shop", "Shop%20Staging", true), ("Shop", "ShopDev", true), ("Shop", "shopdev", true),
    ("Shop", "Shop-EU_2", true), ("Shop", "Shop2", true), ("Shop", "%5BDEV%5D%20Shop", true),
    ("Shop Beta", "Shop", true), ("My Shop", "MyShopQA", true), ("Test", "Test%20Two", true),
    ("商店", "%E5%95%86%E5%BA%97%E6%B5%8B%E8%AF%95", true), ("Shop", "Shopify", false),
    ("Shop", "Photo%20Shop", false), ("My Shop", "My", false), ("App", "AppStore", false),
  ])
  func aNameThatExtendsTheAppsIsTheApps(app: String, sender: String, isApps: Bool) {
    let ownership = Ownership(build: nil, processes: [app], sdks: SDKDirectory())
    #expect(ownership.says(agent: Self.agent(sender)).hasPrefix("app 0") == isApps)
  }

  @Test func theProcessOutranksTheHostAndTheHeader() throws {
    let (ownership, app) = (try ownership(), ProcessOwner(process: "ShopDemo"))
    #expect(
      ownership.says("itunes.apple.com", owner: app, agent: Self.agent("Reader"))
        == "app 0 urlsession")
    #expect(ownership.says(owner: app, agent: Self.webView) == "app 0 urlsession")
    #expect(
      ownership.says(owner: ProcessOwner(process: "Reader"), agent: Self.agent("ShopDemo"))
        == "other process Reader")
  }

  @Test func theHeaderSettlesACutName() throws {
    let claim = try ownership().says(
      owner: ProcessOwner(process: "ShopDemoNotifica"),
      agent: Self.agent("ShopDemoNotificationContent"))
    #expect(claim == "app 1 urlsession")
  }

  @Test func aNameMayBeCutInsideACharacter() {
    let ownership = Ownership(build: nil, processes: ["Einkaufswagen Über"], sdks: SDKDirectory())
    #expect(
      ownership.says(owner: ProcessOwner(process: "Einkaufswagen \u{FFFD}")) == "app 0 urlsession")
  }

  @Test func aCertificateThatTheAppFetchesIsTheApps() throws {
    #expect(try ownership().says(isCertificate: true) == "certificate check")
    #expect(
      try ownership().says(agent: Self.agent("ShopDemo"), isCertificate: true) == "app 0 urlsession"
    )
    #expect(
      try ownership().says(owner: ProcessOwner(process: "ShopDemo"), isCertificate: true)
        == "app 0 urlsession")
  }

  @Test func thePrivacyReportTellsHostsApart() throws {
    let ownership = try ownership(contacts: [
      "itunes.apple.com": "com.example.shop.widget", "b.example": "com.example.shopper",
    ])
    #expect(ownership.says("itunes.apple.com") == "app 0 urlsession")
    #expect(
      ownership.says("b.example") == "other app com.example.shopper, by the App Privacy Report")
    #expect(
      ownership.says("b.example", owner: ProcessOwner(process: "ShopDemo")) == "app 0 urlsession")
  }

  @Test func theUserMayNarrowOrWidenIt() throws {
    let daemon = ProcessOwner(process: "apsd")
    #expect(try ownership(processes: ["apsd"]).says(owner: daemon) == "app 0 urlsession")
    #expect(
      try ownership(processes: ["apsd"]).says(owner: ProcessOwner(process: "ShopDemo"))
        == "other process ShopDemo")
    #expect(
      try ownership(processes: ["ShopDemo"]).says(agent: Self.agent("My%20Shop"))
        == "app 0 urlsession")
    #expect(try ownership(judgesAll: true).says(owner: daemon) == "app 0 urlsession")
    let named = Ownership(build: nil, processes: ["ShopDemo"], sdks: SDKDirectory())
    #expect(named.says(agent: Self.agent("Shop%20Demo")) == "app 0 urlsession")
  }

  @Test func withNoNameToGoByEveryAppIsJudged() {
    let ownership = Ownership(build: nil, sdks: SDKDirectory())
    #expect(ownership.says(owner: ProcessOwner(process: "Flipboard")) == "app 0 urlsession")
    #expect(ownership.says(agent: Self.agent("Flipboard")) == "app 0 urlsession")
    #expect(
      ownership.says("x.apple.com", owner: ProcessOwner(process: "noveld"))
        == "system process noveld")
  }
}

extension Ownership {
  fileprivate func says(
    _ host: String = "a.example", owner: ProcessOwner? = nil, agent: String? = nil,
    isCertificate: Bool = false
  ) -> String {
    switch claim(
      Clues(host: HostName(host), owner: owner, userAgent: agent, isCertificateCheck: isCertificate)
    ) {
    case .app(let bundles, let loader):
      "app \(bundles.map(String.init).joined(separator: " ")) \(loader.rawValue)"
    case .setAside(let reason): reason.description
    }
  }
}
