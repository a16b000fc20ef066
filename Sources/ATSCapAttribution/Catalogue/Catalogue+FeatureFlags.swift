extension Catalogue {
  /// Feature flags, remote configuration and experiments.
  static let featureFlags: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Apptimize",
      category: .featureFlags,
      domains: ["apptimize.com"],
      frameworks: ["Apptimize"]
    ),
    CatalogueEntry(
      name: "ConfigCat",
      category: .featureFlags,
      domains: ["configcat.com"],
      frameworks: ["ConfigCat"],
      source: gitHub("configcat/swift-sdk", at: "0077676ec8ee", "Sources/ConfigCat/Utils.swift")
    ),
    CatalogueEntry(
      name: "DevCycle",
      category: .featureFlags,
      domains: ["devcycle.com"],
      frameworks: ["DevCycle"]
    ),
    CatalogueEntry(
      name: "Firebase Remote Config",
      category: .featureFlags,
      domains: [
        "firebaseremoteconfig.googleapis.com", "firebaseremoteconfigrealtime.googleapis.com",
      ],
      frameworks: [
        "FirebaseRemoteConfig", "FirebaseRemoteConfig_Privacy", "Firebase_FirebaseRemoteConfig",
      ],
      markers: ["FIRRemoteConfig"],
      source: gitHub(
        "firebase/firebase-ios-sdk", at: "0469f6d430cb",
        "FirebaseRemoteConfig/Sources/RCNConfigFetch.m"),
      fields: .firebaseRemoteConfig
    ),
    CatalogueEntry(
      name: "Flagsmith",
      category: .featureFlags,
      domains: ["flagsmith.com"],
      frameworks: ["FlagsmithClient"],
      source: gitHub(
        "Flagsmith/flagsmith-ios-client", at: "0159d8b9bc26",
        "FlagsmithClient/Classes/Internal/APIManager.swift")
    ),
    CatalogueEntry(
      name: "GrowthBook",
      category: .featureFlags,
      domains: ["growthbook.io"],
      frameworks: ["GrowthBook"]
    ),
    CatalogueEntry(
      name: "LaunchDarkly",
      category: .featureFlags,
      domains: ["launchdarkly.com", "launchdarkly.us"],
      frameworks: ["LaunchDarkly", "LaunchDarkly_LaunchDarkly"],
      markers: ["LaunchDarkly.LDClient"],
      source: gitHub(
        "launchdarkly/ios-client-sdk", at: "0008e5806c63",
        "LaunchDarkly/LaunchDarkly/Models/LDConfig.swift")
    ),
    CatalogueEntry(
      name: "Optimizely",
      category: .featureFlags,
      domains: ["optimizely.com"],
      frameworks: ["Optimizely"],
      source: gitHub(
        "optimizely/swift-sdk", at: "0551eb3c98d2",
        "Sources/Customization/DefaultDatafileHandler.swift")
    ),
    CatalogueEntry(
      name: "Split",
      category: .featureFlags,
      domains: ["split.io"],
      frameworks: ["Split"],
      source: gitHub(
        "splitio/ios-client", at: "031ff1ab3881", "Split/Network/Endpoints/ServiceEndpoints.swift")
    ),
    CatalogueEntry(
      name: "Statsig",
      category: .featureFlags,
      domains: [
        "statsig.com", "statsigapi.net", "featureassets.org", "prodregistryv2.org",
        "assetsconfigcdn.org",
      ],
      frameworks: ["Statsig"],
      source: gitHub(
        "statsig-io/js-client-monorepo", at: "124511c97f4a",
        "packages/client-core/src/NetworkConfig.ts")
    ),
    CatalogueEntry(
      name: "Taplytics",
      category: .featureFlags,
      domains: ["taplytics.com"],
      frameworks: ["Taplytics"]
    ),
    CatalogueEntry(
      name: "VWO",
      category: .featureFlags,
      domains: ["visualwebsiteoptimizer.com"],
      frameworks: ["VWO"]
    ),
  ]
}
