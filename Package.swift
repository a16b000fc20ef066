// swift-tools-version: 6.3
import PackageDescription

let settings: [SwiftSetting] = [
  .enableExperimentalFeature("Lifetimes"),
  .enableUpcomingFeature("InternalImportsByDefault"),
]

func module(_ name: String, uses dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: settings)
}

/// A library without `pkgConfig` is part of the macOS SDK.
func system(_ name: String, pkgConfig: String? = nil, apt: String, brew: String? = nil) -> Target {
  .systemLibrary(
    name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig,
    providers: [.apt([apt])] + (brew.map { [.brew([$0])] } ?? []))
}

let libraries: [Target] = [
  system("CPcap", apt: "libpcap-dev"),
  system("CZlib", apt: "zlib1g-dev"),
  system("CCrypto", pkgConfig: "libcrypto", apt: "libssl-dev", brew: "openssl@3"),
  system("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev", brew: "libarchive"),
  system("CNghttp2", pkgConfig: "libnghttp2", apt: "libnghttp2-dev", brew: "libnghttp2"),
  system("CPsl", pkgConfig: "libpsl", apt: "libpsl-dev", brew: "libpsl"),
  system("CBrotli", pkgConfig: "libbrotlidec", apt: "libbrotli-dev", brew: "brotli"),
  system("CZstd", pkgConfig: "libzstd", apt: "libzstd-dev", brew: "zstd"),
  .target(name: "CStream", path: "Sources/System/CStream"),
]

/// In the order that data flows: a module uses only those above it.
let modules: [Target] = [
  module("Wire"),
  module("Facts"),
  module("Compression", uses: ["Wire", "CZlib", "CBrotli", "CZstd"]),
  module("Documents", uses: ["Wire", "Facts"]),
  module("CaptureFile", uses: ["Wire", "Facts", "Compression", "CPcap", "CStream"]),
  module("Flows", uses: ["Wire", "Facts", "CaptureFile"]),
  module("Cryptography", uses: ["Wire", "Facts", "CCrypto"]),
  module("Leaks", uses: ["Wire", "Facts", "Compression", "Cryptography"]),
  module(
    "Analyzers",
    uses: [
      "Wire", "Facts", "Compression", "Documents", "CaptureFile", "Flows", "Cryptography", "Leaks",
      "CNghttp2",
    ]),
  module("ATSPolicy", uses: ["Facts", "Documents"]),
  module("AppBundle", uses: ["Wire", "Facts", "Documents", "ATSPolicy", "CArchive"]),
  module("Configuration", uses: ["Facts", "Documents"]),
  module(
    "Attribution",
    uses: ["Wire", "Facts", "Cryptography", "ATSPolicy", "AppBundle", "Configuration", "CPsl"]),
  module(
    "Correlator",
    uses: ["Facts", "Documents", "Leaks", "ATSPolicy", "AppBundle", "Configuration", "Attribution"]),
  module("Reporting", uses: ["Facts", "Documents", "ATSPolicy", "Attribution", "Correlator"]),
  module(
    "ATSCapKit",
    uses: [
      "Wire", "Facts", "Compression", "Documents", "CaptureFile", "Flows", "Cryptography", "Leaks",
      "Analyzers",
      "ATSPolicy", "AppBundle", "Configuration", "Attribution", "Correlator", "Reporting",
    ]),
  module("Commands", uses: ["Facts", "ATSPolicy", "Correlator", "Reporting", "ATSCapKit"]),
]

/// The tests run the fuzzing harnesses too. Their driver links only against libFuzzer.
let fuzzing: [Target] =
  [
    .target(
      name: "FuzzHarnesses", dependencies: ["Analyzers"], path: "Tests/Fuzz/Harnesses",
      swiftSettings: settings)
  ]
  + (Context.environment["ATSCAP_FUZZ"] == nil
    ? []
    : [
      .executableTarget(
        name: "atscap-fuzz", dependencies: ["FuzzHarnesses"], path: "Tests/Fuzz/Driver",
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
    .executableTarget(name: "atscap", dependencies: ["Commands"], swiftSettings: settings),
    .testTarget(
      name: "ATSCapTests",
      dependencies: modules.map { .target(name: $0.name) } + ["FuzzHarnesses"],
      exclude: ["Fixtures"], swiftSettings: settings),
  ]
)
