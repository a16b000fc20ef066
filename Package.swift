// swift-tools-version: 6.3
import PackageDescription

let isFuzzing = Context.environment["ATSCAP_FUZZ"] != nil

let settings: [SwiftSetting] =
  [
    .enableExperimentalFeature("Lifetimes"),
    .enableUpcomingFeature("InternalImportsByDefault"),
  ] + (isFuzzing ? [] : [.define("UNCHECKED_EXCLUSIVITY", .when(configuration: .release))])

/// Target names are global in a package graph, so every one here begins with `ATSCap` or `CATSCap`.
/// `uses` and `links` give them without that prefix.
func module(_ name: String, uses modules: String = "", links libraries: String = "") -> Target {
  let names =
    modules.split(separator: " ").map { "ATSCap\($0)" }
    + libraries.split(separator: " ").map { "CATSCap\($0)" }
  return .target(name: name, dependencies: names.map { .target(name: $0) }, swiftSettings: settings)
}

/// A library without `pkgConfig` is part of the macOS SDK.
func system(_ name: String, pkgConfig: String? = nil, apt: String, brew: String? = nil) -> Target {
  .systemLibrary(
    name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig,
    providers: [.apt([apt])] + (brew.map { [.brew([$0])] } ?? []))
}

let libraries: [Target] = [
  system("CATSCapPcap", apt: "libpcap-dev"),
  system("CATSCapZlib", apt: "zlib1g-dev"),
  system("CATSCapExpat", apt: "libexpat1-dev"),
  system("CATSCapCrypto", pkgConfig: "libcrypto", apt: "libssl-dev", brew: "openssl@3"),
  system("CATSCapSSL", pkgConfig: "libssl", apt: "libssl-dev", brew: "openssl@3"),
  system("CATSCapArchive", pkgConfig: "libarchive", apt: "libarchive-dev", brew: "libarchive"),
  system("CATSCapNghttp2", pkgConfig: "libnghttp2", apt: "libnghttp2-dev", brew: "libnghttp2"),
  system("CATSCapNghttp3", pkgConfig: "libnghttp3", apt: "libnghttp3-dev", brew: "libnghttp3"),
  system("CATSCapPsl", pkgConfig: "libpsl", apt: "libpsl-dev", brew: "libpsl"),
  system("CATSCapBrotli", pkgConfig: "libbrotlidec", apt: "libbrotli-dev", brew: "brotli"),
  system("CATSCapZstd", pkgConfig: "libzstd", apt: "libzstd-dev", brew: "zstd"),
]

/// In the order that data flows: a module uses only those above it.
let modules: [Target] = [
  module("ATSCapWire"),
  module("ATSCapFacts"),
  module("ATSCapFiles", uses: "Facts"),
  module("ATSCapCompression", uses: "Wire", links: "Zlib Brotli Zstd"),
  module("ATSCapDocuments", uses: "Wire Facts", links: "Expat"),
  module("ATSCapZIP", uses: "Wire Facts Files Documents", links: "Archive"),
  module("ATSCapProxyLogs", uses: "Wire Facts ZIP", links: "Expat"),
  module(
    "ATSCapCaptureFile", uses: "Wire Facts Files Compression ZIP ProxyLogs", links: "Pcap"),
  module("ATSCapFlows", uses: "Wire Facts CaptureFile"),
  module("ATSCapCryptography", uses: "Wire Facts", links: "Crypto Psl"),
  module("ATSCapLeaks", uses: "Wire Facts Compression Documents Cryptography"),
  module(
    "ATSCapAnalyzers",
    uses: "Wire Facts Files Compression Documents ProxyLogs CaptureFile Flows Cryptography Leaks",
    links: "Nghttp2 Nghttp3"),
  module("ATSCapDeviceLogs", uses: "Wire Facts"),
  module("ATSCapPolicy", uses: "Wire Facts Documents"),
  module("ATSCapAppBinary", uses: "Wire Facts Documents", links: "Psl"),
  module("ATSCapAppBundle", uses: "Wire Facts Files Documents ZIP Policy AppBinary"),
  module("ATSCapConfiguration", uses: "Facts Files Documents Policy"),
  module(
    "ATSCapAttribution", uses: "Wire Facts Cryptography Policy AppBinary AppBundle Configuration",
    links: "Psl"),
  module("ATSCapEvidence", uses: "Facts Policy Attribution"),
  module(
    "ATSCapAssessment",
    uses: "Facts Leaks Policy AppBinary AppBundle Configuration Attribution Evidence"),
  module(
    "ATSCapFindings",
    uses: "Facts Documents Leaks Policy AppBinary AppBundle Configuration Attribution Evidence "
      + "Assessment"),
  module("ATSCapAdvice", uses: "Facts Documents Policy Attribution Assessment Findings"),
  module(
    "ATSCapSavedReport",
    uses: "Facts Policy AppBinary Configuration Attribution Evidence Assessment Findings"
  ),
  module(
    "ATSCapReporting",
    uses:
      "Facts Documents Policy AppBinary Attribution Evidence Assessment Findings Advice SavedReport"
  ),
  module(
    "ATSCapKit",
    uses: "Wire Facts Files Compression Documents CaptureFile Flows Cryptography Leaks Analyzers "
      + "ProxyLogs Policy AppBundle Configuration Attribution Evidence Assessment Findings Advice "
      + "ZIP DeviceLogs SavedReport Reporting"),
  module("ATSCapProbe", uses: "Wire Facts CaptureFile", links: "SSL"),
  module("ATSCapCommands", uses: "Facts Files Policy Findings Advice Reporting Kit Probe"),
]

/// The tests run the fuzzing harnesses too. Their driver links only against libFuzzer.
let fuzzing: [Target] =
  [
    .target(
      name: "ATSCapFuzzHarnesses",
      dependencies: ["ATSCapAnalyzers", "ATSCapAppBinary", "ATSCapDeviceLogs"],
      path: "Tests/Fuzz/Harnesses",
      swiftSettings: settings)
  ]
  + (!isFuzzing
    ? []
    : [
      .executableTarget(
        name: "atscap-fuzz", dependencies: ["ATSCapFuzzHarnesses"], path: "Tests/Fuzz/Driver",
        swiftSettings: settings + [.enableExperimentalFeature("Extern")])
    ])

let package = Package(
  name: "atscap",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "atscap", targets: ["atscap"]),
    .library(name: "ATSCapKit", targets: ["ATSCapKit"]),
  ],
  targets: libraries + modules + fuzzing + [
    .executableTarget(name: "atscap", dependencies: ["ATSCapCommands"], swiftSettings: settings),
    .testTarget(
      name: "ATSCapTests",
      dependencies: modules.map { .target(name: $0.name) } + ["ATSCapFuzzHarnesses"],
      exclude: ["Fixtures"], swiftSettings: settings),
  ]
)
