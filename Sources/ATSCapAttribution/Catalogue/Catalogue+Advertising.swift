extension Catalogue {
  /// Ad networks, mediation layers and ad measurement.
  static let advertising: [CatalogueEntry] = [
    CatalogueEntry(
      name: "AdColony",
      category: .advertising,
      domains: ["adcolony.com"],
      frameworks: ["AdColony"]
    ),
    CatalogueEntry(
      name: "Adform",
      category: .advertising,
      domains: ["adform.net"]
    ),
    CatalogueEntry(
      name: "Amazon Publisher Services",
      category: .advertising,
      domains: ["amazon-adsystem.com", "aps.amazon.com"],
      frameworks: ["DTBiOSSDK", "AmazonPublisherServicesSDK"]
    ),
    CatalogueEntry(
      name: "AppLovin",
      category: .advertising,
      domains: ["applovin.com", "applvn.com", "safedk.com"],
      frameworks: ["AppLovinSDK", "AppLovinSDKResources", "AppLovinQualityService"],
      markers: ["ALSdk"],
      fields: .appLovin
    ),
    CatalogueEntry(
      name: "Appodeal",
      category: .advertising,
      domains: ["appodeal.com", "appodealx.com", "appbaqend.com"],
      frameworks: ["Appodeal"]
    ),
    CatalogueEntry(
      name: "Baidu Mobile Ads",
      category: .advertising,
      domains: ["mobads.baidu.com", "mobads-logs.baidu.com"],
      frameworks: ["BaiduMobAdSDK"]
    ),
    CatalogueEntry(
      name: "BidMachine",
      category: .advertising,
      domains: ["bidmachine.io"],
      frameworks: ["BidMachine"]
    ),
    CatalogueEntry(
      name: "Chartboost",
      category: .advertising,
      domains: ["chartboost.com", "chartboo.st"],
      userAgentMarks: ["Chartboost-iOS-SDK"],
      frameworks: ["Chartboost", "ChartboostSDK", "ChartboostMediationSDK"]
    ),
    CatalogueEntry(
      name: "Criteo",
      category: .advertising,
      domains: ["criteo.com", "criteo.net"],
      frameworks: ["CriteoPublisherSdk"],
      source: gitHub(
        "criteo/ios-publisher-sdk", at: "2779cb09469c",
        "CriteoPublisherSdk/Sources/Configuration/CR_Config.m")
    ),
    CatalogueEntry(
      name: "DoubleVerify",
      category: .advertising,
      domains: ["doubleverify.com"]
    ),
    CatalogueEntry(
      name: "DT Exchange (Fyber)",
      category: .advertising,
      domains: ["fyber.com", "inner-active.mobi"],
      frameworks: ["IASDKCore", "FairBidSDK"]
    ),
    CatalogueEntry(
      name: "FreeWheel",
      category: .advertising,
      domains: ["fwmrm.net"],
      fields: .freeWheel
    ),
    // Mobile Ads, IMA, conversion tracking and web pages all use these, so they name no one product.
    CatalogueEntry(
      name: "Google advertising services",
      category: .advertising,
      domains: [
        "2mdn.net", "adservice.google.com", "doubleclick.net", "googleadservices.com",
        "googlesyndication.com", "googletagservices.com",
      ],
      fields: .googleAds
    ),
    CatalogueEntry(
      name: "Google Interactive Media Ads (IMA)",
      category: .advertising,
      domains: ["imasdk.googleapis.com"],
      frameworks: ["GoogleInteractiveMediaAds"]
    ),
    CatalogueEntry(
      name: "Google Mobile Ads (AdMob)",
      category: .advertising,
      domains: ["admob.com", "googleads.g.doubleclick.net"],
      frameworks: ["GoogleMobileAds", "GoogleMobileAdsResources"],
      markers: ["GADMobileAds"],
      fields: .googleAds
    ),
    CatalogueEntry(
      name: "Heyzap",
      category: .advertising,
      domains: ["heyzap.com"]
    ),
    CatalogueEntry(
      name: "HyprMX",
      category: .advertising,
      domains: ["hyprmx.com"],
      frameworks: ["HyprMX"]
    ),
    CatalogueEntry(
      name: "Index Exchange",
      category: .advertising,
      domains: ["casalemedia.com", "indexww.com"]
    ),
    CatalogueEntry(
      name: "InMobi",
      category: .advertising,
      domains: ["inmobi.com", "inmobi.cn", "inmobicdn.net"],
      frameworks: ["InMobiSDK"],
      markers: ["IMSdk"],
      fields: .inMobi
    ),
    CatalogueEntry(
      name: "Integral Ad Science",
      category: .advertising,
      domains: ["adsafeprotected.com"]
    ),
    CatalogueEntry(
      name: "ironSource (Unity LevelPlay)",
      category: .advertising,
      domains: [
        "ironsrc.mobi", "mediation.unity3d.com", "supersonicads.com", "ssacdn.com",
        "supersonic.com", "ironsrc.com",
      ],
      frameworks: ["IronSource", "IronSourceAdQualitySDK"],
      markers: ["IronSource"],
      fields: .ironSource
    ),
    CatalogueEntry(
      name: "Kidoz",
      category: .advertising,
      domains: ["kidoz.net"],
      frameworks: ["KidozSDK"]
    ),
    CatalogueEntry(
      name: "Kuaishou Ads",
      category: .advertising,
      domains: ["e.kuaishou.com", "adkwai.com", "adukwai.com"],
      frameworks: ["KSAdSDK"]
    ),
    CatalogueEntry(
      name: "Liftoff Monetize (Vungle)",
      category: .advertising,
      domains: ["vungle.com", "liftoff.io", "liftoff-creatives.io"],
      frameworks: ["VungleAdsSDK", "VungleSDK"],
      markers: ["VungleAds", "VungleAdsSDK.*"]
    ),
    CatalogueEntry(
      name: "Magnite (Rubicon Project)",
      category: .advertising,
      domains: ["rubiconproject.com"]
    ),
    // Its ad requests go to graph.facebook.com, which the Facebook SDK's entry holds.
    CatalogueEntry(
      name: "Meta Audience Network",
      category: .advertising,
      domains: ["an.facebook.com"],
      frameworks: ["FBAudienceNetwork"],
      markers: ["FBAdSettings"]
    ),
    CatalogueEntry(
      name: "Millennial Media",
      category: .advertising,
      domains: ["millennialmedia.com", "mydas.mobi"],
      frameworks: ["MMAdSDK"]
    ),
    CatalogueEntry(
      name: "Mintegral",
      category: .advertising,
      domains: ["mintegral.com", "mintegral.net", "mtgglobals.com", "rayjump.com"],
      frameworks: [
        "MTGSDK", "MTGSDKBanner", "MTGSDKBidding", "MTGSDKNewInterstitial", "MTGSDKReward",
      ],
      markers: ["MTGSDK"]
    ),
    CatalogueEntry(
      name: "Moat",
      category: .advertising,
      domains: ["moatads.com"]
    ),
    CatalogueEntry(
      name: "Moloco",
      category: .advertising,
      domains: ["moloco.com", "adsmoloco.com"],
      frameworks: ["MolocoSDK"]
    ),
    CatalogueEntry(
      name: "MoPub",
      category: .advertising,
      domains: ["mopub.com"],
      frameworks: ["MoPub", "MoPubSDK"],
      markers: ["MoPub", "MPAdView"],
      source: gitHub(
        "mopub/mopub-android-sdk", at: "01c048bd0e99",
        "mopub-sdk/mopub-sdk-base/src/main/java/com/mopub/common/Constants.java"),
      fields: .moPub
    ),
    CatalogueEntry(
      name: "myTarget",
      category: .advertising,
      domains: ["ad.mail.ru", "target.my.com"],
      frameworks: ["MyTargetSDK"]
    ),
    CatalogueEntry(
      name: "nend",
      category: .advertising,
      domains: ["nend.net"],
      frameworks: ["NendAd"]
    ),
    CatalogueEntry(
      name: "Ogury",
      category: .advertising,
      domains: ["ogury.io", "presage.io"],
      frameworks: ["OguryAds", "OguryCore", "OgurySdk"]
    ),
    CatalogueEntry(
      name: "OpenX",
      category: .advertising,
      domains: ["openx.net"]
    ),
    CatalogueEntry(
      name: "Outbrain",
      category: .advertising,
      domains: ["outbrain.com", "outbrainimg.com"],
      frameworks: ["OutbrainSDK"]
    ),
    CatalogueEntry(
      name: "Pangle (ByteDance)",
      category: .advertising,
      domains: [
        "pangle.io", "pangleglobal.com", "pangolin-sdk-toutiao.com", "pangolin-sdk-toutiao-b.com",
        "pangolin-sdk-toutiao1.com", "pglstatp-toutiao.com",
      ],
      frameworks: ["PAGAdSDK", "BUAdSDK", "CSJAdSDK", "CSJMediation"],
      markers: ["PAGSdk"]
    ),
    CatalogueEntry(
      name: "PubMatic OpenWrap",
      category: .advertising,
      domains: ["pubmatic.com"],
      frameworks: ["OpenWrapSDK"]
    ),
    CatalogueEntry(
      name: "RevMob",
      category: .advertising,
      domains: ["revmob.com"],
      frameworks: ["RevMobAds"]
    ),
    CatalogueEntry(
      name: "Smaato",
      category: .advertising,
      domains: ["smaato.net"],
      frameworks: ["SmaatoSDKCore", "SmaatoSDKBanner", "SmaatoSDKInterstitial"]
    ),
    CatalogueEntry(
      name: "Smart AdServer (Equativ)",
      category: .advertising,
      domains: ["smartadserver.com", "sascdn.com"],
      frameworks: ["SASDisplayKit", "SCSCoreKit"]
    ),
    CatalogueEntry(
      name: "Start.io (StartApp)",
      category: .advertising,
      domains: ["startappservice.com", "startappexchange.com"],
      frameworks: ["StartApp"]
    ),
    CatalogueEntry(
      name: "SuperAwesome",
      category: .advertising,
      domains: ["superawesome.tv"],
      frameworks: ["SuperAwesome"]
    ),
    CatalogueEntry(
      name: "Taboola",
      category: .advertising,
      domains: ["taboola.com"],
      frameworks: ["TaboolaSDK"]
    ),
    CatalogueEntry(
      name: "Tapjoy",
      category: .advertising,
      domains: ["tapjoy.com", "tapjoyads.com"],
      frameworks: ["Tapjoy", "TapjoyResources"]
    ),
    CatalogueEntry(
      name: "Teads",
      category: .advertising,
      domains: ["teads.tv"],
      frameworks: ["TeadsSDK"]
    ),
    CatalogueEntry(
      name: "Tencent Ads (GDT)",
      category: .advertising,
      domains: ["gdt.qq.com", "sdk.e.qq.com", "gdtimg.com"],
      frameworks: ["GDTMobSDK"]
    ),
    CatalogueEntry(
      name: "The Trade Desk",
      category: .advertising,
      domains: ["adsrvr.org"]
    ),
    CatalogueEntry(
      name: "TopOn",
      category: .advertising,
      domains: ["toponad.com", "anythinktech.com"],
      frameworks: ["AnyThinkSDK"]
    ),
    CatalogueEntry(
      name: "Unity Ads",
      category: .advertising,
      domains: ["unityads.unity3d.com", "unityads.unitychina.cn"],
      frameworks: ["UnityAds", "UnityAdsResources"],
      markers: ["UnityAds"],
      source: gitHub(
        "Unity-Technologies/unity-ads-ios", at: "037c40ea12d4",
        "UnityServices/Core/Properties/USRVSdkProperties.m"),
      fields: .unity
    ),
    CatalogueEntry(
      name: "Verve HyBid (PubNative)",
      category: .advertising,
      domains: ["pubnative.net"],
      frameworks: ["HyBid"],
      source: gitHub(
        "pubnative/pubnative-hybid-ios-sdk", at: "5be188327d64",
        "PubnativeLite/PubnativeLite/PrivacyInfo.xcprivacy")
    ),
    CatalogueEntry(
      name: "Xandr (AppNexus)",
      category: .advertising,
      domains: ["adnxs.com", "adnxs-simple.com"],
      frameworks: ["AppNexusSDK", "ANSDKResources"],
      markers: ["ANSDKSettings", "ANBannerAdView"],
      source: gitHub(
        "appnexus/mobile-sdk-ios", at: "461152034fc5",
        "sdk/sourcefiles/Resources/PrivacyInfo.xcprivacy")
    ),
    CatalogueEntry(
      name: "Yandex Mobile Ads",
      category: .advertising,
      domains: ["mobile.yandexadexchange.net", "an.yandex.ru"],
      frameworks: ["YandexMobileAds"]
    ),
  ]
}
