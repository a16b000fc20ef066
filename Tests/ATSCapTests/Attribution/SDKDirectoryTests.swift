import ATSCapAppBundle
import ATSCapAttribution
import ATSCapConfiguration
import ATSCapFacts
import Testing

struct SDKDirectoryTests {
  private static let plain = SDKDirectory()
  private static let tally = CustomSDK(name: "TallySDK", domains: ["metrics.example"])

  @Test(
    arguments: [
      ("adjust.com", "Adjust"), ("app.adjust.com", "Adjust"), ("app.adjust.com.", "Adjust"),
      ("notadjust.com", nil),
      ("adjust.com.a.example", nil), ("shop.s3.amazonaws.com", nil), ("d1.cloudfront.net", nil),
      ("203.0.113.7", nil),
    ] as [(String, String?)])
  func aHostMatchesByWholeLabels(host: String, name: String?) {
    #expect(Self.plain.match(host)?.name == name)
  }

  @Test func aCNAMERevealsTheVendorBehindTheTeamsOwnName() {
    let match = Self.plain.match(
      "links.a.example", aliases: ["x.edgekey.net", "app.adjust.com"], isFirstParty: true)
    #expect(match?.name == "Adjust")
    #expect(match?.evidence == [.alias(name: "app.adjust.com")])
  }

  @Test func onlyTheUserCanCallTheTeamsOwnHostAnSDKs() {
    #expect(Self.plain.match("app.adjust.com", isFirstParty: true) == nil)
    #expect(
      SDKDirectory(custom: [Self.tally]).match("in.metrics.example", isFirstParty: true)?.name
        == "TallySDK")
  }

  @Test func theUsersListOutranksTheCatalogue() {
    #expect(
      SDKDirectory(custom: [CustomSDK(name: "Ours", domains: ["adjust.com"])]).match(
        "app.adjust.com")?.name == "Ours")
  }

  @Test(
    arguments: [
      ("in.metrics.example", nil, "TallySDK likely"),
      ("in.metrics.example", "TallySDK/2.2", "TallySDK 2.2 confirmed"),
      ("in.metrics.example", "tallysdk-2.2 (iOS)", "TallySDK 2.2 confirmed"),
      ("in.metrics.example", "TallySDK/qa@a.example", "TallySDK confirmed"),
      ("b.example", "TallySDK/2.2", "TallySDK 2.2 likely"), ("b.example", "TallySDKs/2.2", nil),
      ("b.example", "Café/1 (Größe;TALLYSDK/2.2)", "TallySDK 2.2 likely"),
      ("b.example", "NotTallySDK/2.2", nil),
    ] as [(String, String?, String?)])
  func twoSignsConfirmAnSDK(host: String, agent: String?, expected: String?) {
    let match = SDKDirectory(custom: [Self.tally]).match(host, agent: agent)
    #expect(match.map { "\($0.title) \($0.confidence)" } == expected)
  }

  @Test func theBuildConfirmsAndAddsSDKs() throws {
    var build = try AppBuild(sketching: "")
    build.components = ["TallySDK", "AdKit"].map {
      EmbeddedComponent(name: $0, path: "Frameworks/\($0).framework", version: "3.1")
    }
    build.manifests = [
      PrivacyManifest(
        path: "a", component: "AdKit",
        trackingDomains: ["track.b.example", "app.adjust.com", "cloudfront.net"]),
      PrivacyManifest(path: "b", component: nil, trackingDomains: ["own.b.example"]),
    ]
    let directory = SDKDirectory(custom: [Self.tally], build: build)
    let names = [
      "metrics.example", "eu.track.b.example", "app.adjust.com", "d1.cloudfront.net",
      "own.b.example",
    ].map {
      directory.match($0).map { "\($0.title) \($0.confidence)" }
    }
    #expect(names == ["TallySDK 3.1 confirmed", "AdKit 3.1 confirmed", "Adjust likely", nil, nil])
  }

  @Test func theCatalogueListsNothingTwice() {
    let entries = Catalogue.entries
    #expect(entries.count >= 120)
    #expect(Set(entries.map(\.category)) == Set(SDKCategory.allCases))
    let lists = [
      entries.map(\.name), entries.flatMap(\.domains) + Catalogue.sharedHosting,
      entries.flatMap(\.frameworks), entries.flatMap(\.userAgentMarks), entries.flatMap(\.markers),
    ]
    for list in lists {
      #expect(
        Dictionary(grouping: list, by: \.asciiLowercased).values.filter { $0.count > 1 } == [])
    }
  }

  @Test(arguments: [
    "stats.g.doubleclick.net": "Google Analytics",
    "pubads.g.doubleclick.net": "Google advertising services",
    "googleads.g.doubleclick.net": "Google Mobile Ads (AdMob)",
    "codepush.appcenter.ms": "Microsoft CodePush", "in.appcenter.ms": "Microsoft App Center",
  ])
  func tellsOneVendorsProductsApart(host: String, name: String) {
    #expect(Self.plain.match(host)?.name == name)
  }

  @Test func everyCatalogueDomainNamesItsOwnSDK() {
    for entry in Catalogue.entries {
      for domain in entry.domains { #expect(Self.plain.match("x." + domain)?.name == entry.name) }
    }
  }

  @Test(
    arguments: [
      ("com.example.shop", "api.example.com", .first),
      ("com.example.shop", "notexample.com", .third),
      ("uk.co.example.shop", "example.co.uk", .first),
      ("uk.co.example.shop", "other.co.uk", .third),
      ("io.github.team.shop", "other.github.io", .third), ("com.example.shop", "203.0.113.7", nil),
      ("com.example.shop", "nas.local", nil), (nil, "api.example.com", nil),
    ] as [(String?, String, Party?)])
  func theBundleIdentifierNamesTheTeamsDomain(identifier: String?, host: String, party: Party?) {
    #expect(
      Parties(firstPartyDomains: [], bundleIdentifier: identifier).party(of: HostName(host))
        == party)
    #expect(
      Parties(firstPartyDomains: [host], bundleIdentifier: identifier).party(of: HostName(host))
        == .first)
  }
}

extension SDKDirectory {
  fileprivate func match(
    _ host: String, aliases: [String] = [], agent: String? = nil, isFirstParty: Bool = false
  ) -> SDKMatch? {
    identify(
      HostName(host), aliases: aliases.map { HostName($0) }, userAgent: agent,
      isFirstParty: isFirstParty)
  }
}
