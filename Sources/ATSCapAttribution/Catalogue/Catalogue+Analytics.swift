extension Catalogue {
  /// Product analytics, audience measurement, session replay and data pipelines.
  static let analytics: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Adobe Experience Platform",
      category: .analytics,
      domains: ["adobedc.net", "adobedtm.com", "demdex.net", "omtrdc.net", "2o7.net"],
      frameworks: [
        "AEPCore", "AEPAnalytics", "AEPEdge", "AEPIdentity", "AEPServices", "AEPTarget",
      ],
      markers: ["AEPMobileCore", "AEPCore.MobileCore"],
      source: gitHub("adobe/aepsdk-edge-ios", at: "00ebe90186b1", "Sources/EdgeConstants.swift"),
      fields: .adobe
    ),
    CatalogueEntry(
      name: "Alibaba analytics (EMAS, UT)",
      category: .analytics,
      domains: ["adash.man.aliyuncs.com", "adash.m.taobao.com", "ut.taobao.com"],
      frameworks: ["AlicloudMobileAnalitics", "UTMini"]
    ),
    CatalogueEntry(
      name: "Amplitude",
      category: .analytics,
      domains: ["amplitude.com"],
      frameworks: ["Amplitude", "AmplitudeSwift", "AmplitudeCore", "Amplitude_Amplitude"],
      markers: ["AmplitudeSwift.Amplitude"],
      source: gitHub(
        "amplitude/Amplitude-Swift", at: "00e29c70c4ba", "Sources/Amplitude/Constants.swift")
    ),
    CatalogueEntry(
      name: "AppMetrica (Yandex)",
      category: .analytics,
      domains: ["appmetrica.yandex.net", "appmetrica.yandex.ru", "startup.mobile.yandex.net"],
      frameworks: ["AppMetricaCore", "YandexMobileMetrica"],
      fields: .appMetrica
    ),
    CatalogueEntry(
      name: "Aptabase",
      category: .analytics,
      domains: ["aptabase.com"],
      frameworks: ["Aptabase"],
      source: gitHub(
        "aptabase/aptabase-swift", at: "00bf2a389498", "Sources/Aptabase/Aptabase.swift")
    ),
    CatalogueEntry(
      name: "Baidu Mobile Statistics",
      category: .analytics,
      domains: ["hmma.baidu.com"],
      frameworks: ["BaiduMobStat"]
    ),
    CatalogueEntry(
      name: "Chartbeat",
      category: .analytics,
      domains: ["chartbeat.net"],
      frameworks: ["Chartbeat"]
    ),
    CatalogueEntry(
      name: "Comscore",
      category: .analytics,
      domains: ["scorecardresearch.com"],
      frameworks: ["ComScore"]
    ),
    CatalogueEntry(
      name: "Contentsquare",
      category: .analytics,
      domains: ["contentsquare.net"],
      frameworks: ["ContentsquareModule"]
    ),
    CatalogueEntry(
      name: "Conviva",
      category: .analytics,
      domains: ["conviva.com"],
      frameworks: ["ConvivaSDK"]
    ),
    // Only Countly's own cloud: most customers run the server under a name of theirs.
    CatalogueEntry(
      name: "Countly",
      category: .analytics,
      domains: ["count.ly", "flex.countly.com"],
      frameworks: ["Countly"]
    ),
    CatalogueEntry(
      name: "Firebase Analytics (Google)",
      category: .analytics,
      domains: [
        "app-measurement.com", "app-analytics-services.com", "app-analytics-services-att.com",
      ],
      frameworks: [
        "FirebaseAnalytics", "GoogleAppMeasurement", "GoogleAppMeasurementIdentitySupport",
      ],
      markers: ["FIRAnalytics"],
      source: "https://github.com/firebase/firebase-ios-sdk/issues/12720",
      fields: .firebaseAnalytics
    ),
    // One uploader serves several Firebase products, so these hosts do not say which one sent.
    CatalogueEntry(
      name: "Firebase Logging (Google Data Transport)",
      category: .analytics,
      domains: ["firebaselogging.googleapis.com", "firebaselogging-pa.googleapis.com"],
      frameworks: ["GoogleDataTransport", "GoogleDataTransport_Privacy"]
    ),
    CatalogueEntry(
      name: "Flurry",
      category: .analytics,
      domains: ["flurry.com"],
      frameworks: ["Flurry_iOS_SDK"],
      markers: ["Flurry", "FlurrySessionBuilder"]
    ),
    CatalogueEntry(
      name: "Fullstory",
      category: .analytics,
      domains: ["fullstory.com"],
      frameworks: ["FullStory"]
    ),
    CatalogueEntry(
      name: "GameAnalytics",
      category: .analytics,
      domains: ["gameanalytics.com"],
      frameworks: ["GameAnalytics"],
      source: gitHub("GameAnalytics/GA-SDK-JAVASCRIPT", at: "08c87e76c21d", "src/http/GAHTTPApi.ts")
    ),
    CatalogueEntry(
      name: "Gemius",
      category: .analytics,
      domains: ["hit.gemius.pl"],
      frameworks: ["GemiusSDK"]
    ),
    CatalogueEntry(
      name: "Google Analytics",
      category: .analytics,
      domains: ["google-analytics.com", "analytics.google.com", "stats.g.doubleclick.net"],
      userAgentMarks: ["GoogleAnalytics"],
      fields: .googleAnalytics
    ),
    // Many of Google's SDKs upload their logs here.
    CatalogueEntry(
      name: "Google logging (Firebase, Maps and others)",
      category: .analytics,
      domains: ["play.googleapis.com"]
    ),
    CatalogueEntry(
      name: "Google Tag Manager",
      category: .analytics,
      domains: ["googletagmanager.com"],
      frameworks: ["GoogleTagManager", "TagManagerResources"]
    ),
    CatalogueEntry(
      name: "GrowingIO",
      category: .analytics,
      domains: ["growingio.com"],
      frameworks: ["GrowingAnalytics", "GrowingCoreKit"]
    ),
    CatalogueEntry(
      name: "Heap",
      category: .analytics,
      domains: ["heapanalytics.com", "heap-api.com"],
      frameworks: ["Heap", "HeapSwiftCore"]
    ),
    CatalogueEntry(
      name: "INFOnline",
      category: .analytics,
      domains: ["ioam.de", "iocnt.net"],
      frameworks: ["INFOnlineLibrary"]
    ),
    CatalogueEntry(
      name: "Localytics",
      category: .analytics,
      domains: ["localytics.com"],
      frameworks: ["Localytics"]
    ),
    CatalogueEntry(
      name: "LogRocket",
      category: .analytics,
      domains: [
        "logrocket.io", "lr-ingest.io", "lr-in.com", "lr-in-prod.com", "lr-ingest.com",
        "lr-intake.com",
      ],
      frameworks: ["LogRocket"]
    ),
    CatalogueEntry(
      name: "Microsoft Clarity",
      category: .analytics,
      domains: ["clarity.ms"],
      frameworks: ["Clarity"]
    ),
    CatalogueEntry(
      name: "Mixpanel",
      category: .analytics,
      domains: ["mixpanel.com", "mxpnl.com"],
      frameworks: ["Mixpanel", "Mixpanel_Mixpanel"],
      markers: ["Mixpanel.MixpanelInstance"],
      source: gitHub("mixpanel/mixpanel-swift", at: "08f2b32c57b5", "Sources/Network.swift"),
      fields: .mixpanel
    ),
    CatalogueEntry(
      name: "mParticle",
      category: .analytics,
      domains: ["mparticle.com"],
      frameworks: ["mParticle_Apple_SDK", "mParticle_Apple_SDK_NoLocation"],
      source: gitHub("mParticle/mparticle-web-sdk", at: "078f1377ec2b", "src/constants.ts")
    ),
    CatalogueEntry(
      name: "Mux Data",
      category: .analytics,
      domains: ["litix.io"],
      frameworks: ["MuxCore", "MUXSDKStats"]
    ),
    CatalogueEntry(
      name: "Nielsen",
      category: .analytics,
      domains: ["imrworldwide.com"],
      frameworks: ["NielsenAppApi"]
    ),
    CatalogueEntry(
      name: "Pendo",
      category: .analytics,
      domains: ["pendo.io"],
      frameworks: ["Pendo"]
    ),
    CatalogueEntry(
      name: "Piano Analytics (AT Internet)",
      category: .analytics,
      domains: ["xiti.com", "ati-host.net", "pa-cd.com"],
      frameworks: ["PianoAnalytics"]
    ),
    CatalogueEntry(
      name: "PostHog",
      category: .analytics,
      domains: ["posthog.com"],
      userAgentMarks: ["posthog-ios"],
      frameworks: ["PostHog", "PostHog_PostHog"],
      markers: ["PostHog.PostHogSDK"],
      source: gitHub("PostHog/posthog-ios", at: "009d7f84b147", "PostHog/PostHogConfig.swift")
    ),
    CatalogueEntry(
      name: "Quantcast",
      category: .analytics,
      domains: ["quantcount.com", "quantserve.com"]
    ),
    CatalogueEntry(
      name: "Quantum Metric",
      category: .analytics,
      domains: ["quantummetric.com"]
    ),
    CatalogueEntry(
      name: "RudderStack",
      category: .analytics,
      domains: ["rudderstack.com", "rudderlabs.com"],
      frameworks: ["Rudder"],
      source: gitHub(
        "rudderlabs/rudder-sdk-ios", at: "03c69b02b04e", "Sources/Classes/RSConstants.m")
    ),
    CatalogueEntry(
      name: "Salesforce Audience Studio (Krux)",
      category: .analytics,
      domains: ["krxd.net"]
    ),
    CatalogueEntry(
      name: "Segment",
      category: .analytics,
      domains: ["segment.io", "segment.com", "segmentapis.com"],
      userAgentMarks: ["analytics-ios"],
      frameworks: ["Segment", "Segment_Segment"],
      markers: ["SEGAnalytics", "Segment.Analytics"],
      source: gitHub(
        "segmentio/analytics-swift", at: "0592b752304c",
        "Sources/Segment/Utilities/HTTPClient.swift"),
      fields: .segment
    ),
    // Only the hosted service: most customers run the server under a name of theirs.
    CatalogueEntry(
      name: "Sensors Data",
      category: .analytics,
      domains: ["sensorsdata.cn"],
      userAgentMarks: ["SensorsAnalytics"],
      frameworks: ["SensorsAnalyticsSDK"]
    ),
    CatalogueEntry(
      name: "Smartlook",
      category: .analytics,
      domains: ["smartlook.com", "smartlook.cloud"],
      frameworks: ["Smartlook", "SmartlookAnalytics"]
    ),
    CatalogueEntry(
      name: "TalkingData",
      category: .analytics,
      domains: ["talkingdata.com", "talkingdata.net", "xdrig.com", "cpatrk.net"],
      frameworks: ["TalkingDataSDK"]
    ),
    CatalogueEntry(
      name: "Tealium",
      category: .analytics,
      domains: ["tealiumiq.com", "tiqcdn.com"],
      frameworks: ["TealiumCore", "TealiumCollect", "TealiumSwift"],
      source: gitHub(
        "Tealium/tealium-swift", at: "0f4ab2e6704b",
        "tealium/dispatchers/collect/CollectEventDispatcher.swift")
    ),
    CatalogueEntry(
      name: "TelemetryDeck",
      category: .analytics,
      domains: ["telemetrydeck.com"],
      frameworks: ["TelemetryDeck", "TelemetryClient"],
      source: gitHub("TelemetryDeck/JavaScriptSDK", at: "1a0d98da3bdc", "src/telemetrydeck.js")
    ),
    CatalogueEntry(
      name: "Tencent Mobile Analytics",
      category: .analytics,
      domains: ["mta.qq.com", "pingma.qq.com"]
    ),
    CatalogueEntry(
      name: "Umeng",
      category: .analytics,
      domains: ["umeng.com", "umeng.co", "umengcloud.com", "umsns.com"],
      frameworks: ["UMCommon", "UMDevice", "UMAPM", "UMPush", "UMShare", "UMMobClick"],
      fields: .umeng
    ),
    CatalogueEntry(
      name: "Unity Analytics",
      category: .analytics,
      domains: ["cdp.cloud.unity3d.com", "uca.cloud.unity3d.com", "collect.analytics.unity3d.com"],
      fields: .unity
    ),
    CatalogueEntry(
      name: "UXCam",
      category: .analytics,
      domains: ["uxcam.com"],
      frameworks: ["UXCam"]
    ),
  ]
}
