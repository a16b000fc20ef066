extension Catalogue {
  /// Crash reports, bug reports and performance monitoring.
  static let crashReporting: [CatalogueEntry] = [
    CatalogueEntry(
      name: "AppDynamics",
      category: .crashReporting,
      domains: ["eum-appdynamics.com"],
      frameworks: ["ADEUMInstrumentation"]
    ),
    CatalogueEntry(
      name: "Apteligent (Crittercism)",
      category: .crashReporting,
      domains: ["crittercism.com"],
      frameworks: ["Crittercism"]
    ),
    CatalogueEntry(
      name: "Backtrace",
      category: .crashReporting,
      domains: ["backtrace.io"],
      frameworks: ["Backtrace"]
    ),
    CatalogueEntry(
      name: "Bugsee",
      category: .crashReporting,
      domains: ["bugsee.com"],
      frameworks: ["Bugsee"]
    ),
    CatalogueEntry(
      name: "Bugsnag",
      category: .crashReporting,
      domains: ["bugsnag.com", "bugsnag.smartbear.com", "insighthub.smartbear.com"],
      frameworks: ["Bugsnag", "BugsnagPerformance", "Bugsnag_Bugsnag"],
      markers: ["BugsnagClient"],
      source: gitHub(
        "bugsnag/bugsnag-cocoa", at: "05773ca61c75",
        "Bugsnag/Configuration/BugsnagEndpointConfiguration.m"),
      fields: .bugsnag
    ),
    CatalogueEntry(
      name: "Datadog",
      category: .crashReporting,
      domains: [
        "datadoghq.com", "datadoghq.eu", "ddog-gov.com", "browser-intake-datadoghq.com",
        "browser-intake-datadoghq.eu", "browser-intake-us3-datadoghq.com",
        "browser-intake-us5-datadoghq.com", "browser-intake-ap1-datadoghq.com",
        "browser-intake-ap2-datadoghq.com", "browser-intake-ddog-gov.com",
        "browser-intake-us2-ddog-gov.com",
      ],
      frameworks: [
        "Datadog", "DatadogCore", "DatadogInternal", "DatadogLogs", "DatadogRUM", "DatadogTrace",
        "DatadogCrashReporting",
      ],
      markers: ["DatadogCore.DatadogCore"],
      source: gitHub(
        "DataDog/dd-sdk-ios", at: "016a7d40bca9",
        "DatadogInternal/Sources/Context/DatadogSite.swift")
    ),
    CatalogueEntry(
      name: "Dynatrace",
      category: .crashReporting,
      domains: ["dynatrace.com"],
      frameworks: ["Dynatrace"]
    ),
    CatalogueEntry(
      name: "Embrace",
      category: .crashReporting,
      domains: ["emb-api.com"],
      frameworks: ["Embrace", "EmbraceIO", "EmbraceCore"],
      source: gitHub(
        "embrace-io/embrace-apple-sdk", at: "701b10683628",
        "Sources/EmbraceCore/Options/Embrace+Endpoints.swift")
    ),
    CatalogueEntry(
      name: "Firebase Crashlytics",
      category: .crashReporting,
      domains: ["crashlytics.com", "crashlyticsreports-pa.googleapis.com", "fabric.io"],
      frameworks: [
        "FirebaseCrashlytics", "FirebaseCrashlytics_Privacy", "Firebase_FirebaseCrashlytics",
        "Crashlytics",
      ],
      markers: ["FIRCrashlytics"],
      source: gitHub(
        "firebase/firebase-ios-sdk", at: "0406d896e1e4", "Crashlytics/Shared/FIRCLSConstants.m"),
      fields: .crashlytics
    ),
    CatalogueEntry(
      name: "HockeyApp",
      category: .crashReporting,
      domains: ["hockeyapp.net"],
      frameworks: ["HockeySDK", "HockeySDKResources"],
      source: gitHub("bitstadium/HockeySDK-iOS", at: "599dd91f4c6a", "Classes/HockeySDKPrivate.h")
    ),
    CatalogueEntry(
      name: "Instabug",
      category: .crashReporting,
      domains: ["instabug.com"],
      frameworks: ["Instabug", "InstabugSDK"]
    ),
    CatalogueEntry(
      name: "Microsoft App Center",
      category: .crashReporting,
      domains: ["appcenter.ms"],
      frameworks: ["AppCenter", "AppCenterAnalytics", "AppCenterCrashes", "AppCenterDistribute"],
      markers: ["MSACAppCenter"],
      source: gitHub(
        "microsoft/appcenter-sdk-dotnet", at: "0ab72b0098eb",
        "SDK/AppCenter/Microsoft.AppCenter.Windows.Shared/Ingestion/Http/IngestionHttp.cs"),
      fields: .appCenter
    ),
    CatalogueEntry(
      name: "New Relic",
      category: .crashReporting,
      domains: ["newrelic.com", "nr-data.net"],
      frameworks: ["NewRelic", "NewRelicAgent"],
      source: gitHub(
        "newrelic/docs-website", at: "01e1f259fa6d",
        "src/content/docs/new-relic-solutions/get-started/networks.mdx")
    ),
    CatalogueEntry(
      name: "Raygun",
      category: .crashReporting,
      domains: ["raygun.com", "raygun.io"],
      frameworks: ["raygun4apple", "Raygun4iOS"]
    ),
    CatalogueEntry(
      name: "Rollbar",
      category: .crashReporting,
      domains: ["rollbar.com"],
      frameworks: ["Rollbar", "RollbarNotifier"],
      source: gitHub("rollbar/rollbar-ios", at: "0072cdbc99e8", "Rollbar/RollbarConfiguration.m")
    ),
    CatalogueEntry(
      name: "Sentry",
      category: .crashReporting,
      domains: ["sentry.io", "getsentry.com"],
      userAgentMarks: ["sentry.cocoa"],
      frameworks: ["Sentry", "Sentry_Sentry", "SentrySwiftUI"],
      markers: ["SentryScope", "SentryClientInternal", "SentrySDKInternal"],
      source: "https://docs.sentry.io/ip-ranges",
      fields: .sentry
    ),
    CatalogueEntry(
      name: "Tencent Bugly",
      category: .crashReporting,
      domains: ["bugly.qq.com"],
      frameworks: ["Bugly", "BuglyPro"]
    ),
    CatalogueEntry(
      name: "Unity Cloud Diagnostics",
      category: .crashReporting,
      domains: ["perf-events.cloud.unity3d.com"]
    ),
  ]
}
