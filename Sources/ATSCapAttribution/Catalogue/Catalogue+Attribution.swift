extension Catalogue {
  /// Install attribution, conversion measurement and deep links.
  static let attribution: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Adjust",
      category: .attribution,
      domains: ["adjust.com", "adjust.io", "adjust.cn", "adjust.net.in", "adjust.world"],
      frameworks: ["Adjust", "AdjustSdk", "AdjustSigSdk", "Adjust_Adjust"],
      markers: ["ADJConfig", "ADJActivityHandler"],
      source: gitHub("adjust/ios_sdk", at: "03d4f16f0773", "Adjust/ADJUrlStrategy.m"),
      fields: .adjust
    ),
    CatalogueEntry(
      name: "Airbridge",
      category: .attribution,
      domains: ["airbridge.io"],
      frameworks: ["Airbridge"]
    ),
    CatalogueEntry(
      name: "AppsFlyer",
      category: .attribution,
      domains: ["appsflyer.com", "appsflyersdk.com", "onelink.me"],
      frameworks: ["AppsFlyerLib", "AppsFlyerLib_Privacy"],
      markers: ["AppsFlyerLib", "AppsFlyerTracker"],
      fields: .appsFlyer
    ),
    CatalogueEntry(
      name: "Branch",
      category: .attribution,
      domains: ["branch.io", "app.link", "bnc.lt"],
      frameworks: ["Branch", "BranchSDK"],
      markers: ["BNCPreferenceHelper", "BranchUniversalObject"],
      source: gitHub(
        "BranchMetrics/ios-branch-deep-linking-attribution", at: "0488608ca5f9",
        "Sources/BranchSDK/BNCConfig.m"),
      fields: .branch
    ),
    CatalogueEntry(
      name: "Firebase Dynamic Links",
      category: .attribution,
      domains: [
        "firebasedynamiclinks.googleapis.com", "firebasedynamiclinks-ipv4.googleapis.com",
        "firebasedynamiclinks-ipv6.googleapis.com", "page.link",
      ],
      frameworks: ["FirebaseDynamicLinks"]
    ),
    CatalogueEntry(
      name: "Google Ads On-Device Conversion",
      category: .attribution,
      domains: ["app-ads-services.com"],
      frameworks: ["GoogleAdsOnDeviceConversion"]
    ),
    CatalogueEntry(
      name: "Kochava",
      category: .attribution,
      domains: ["kochava.com"],
      frameworks: ["KochavaCore", "KochavaTracker", "KochavaMeasurement", "KochavaNetworking"],
      markers: ["KVATracker", "KochavaTracker.*"],
      fields: .kochava
    ),
    CatalogueEntry(
      name: "openinstall",
      category: .attribution,
      domains: ["openinstall.io"],
      frameworks: ["OpenInstallSDK"]
    ),
    CatalogueEntry(
      name: "Singular",
      category: .attribution,
      domains: ["singular.net"],
      frameworks: ["Singular"]
    ),
    CatalogueEntry(
      name: "Tenjin",
      category: .attribution,
      domains: ["tenjin.com", "tenjin.io"],
      frameworks: ["TenjinSDK"]
    ),
    CatalogueEntry(
      name: "TikTok Business",
      category: .attribution,
      domains: ["analytics.tiktok.com", "analytics.us.tiktok.com", "business-api.tiktok.com"],
      frameworks: ["TikTokBusinessSDK"],
      source: gitHub("tiktok/tiktok-business-ios-sdk", at: "6bd2159022c7", "PrivacyInfo.xcprivacy")
    ),
    CatalogueEntry(
      name: "TUNE",
      category: .attribution,
      domains: ["mobileapptracking.com"],
      frameworks: ["Tune", "MobileAppTracker"]
    ),
  ]
}
