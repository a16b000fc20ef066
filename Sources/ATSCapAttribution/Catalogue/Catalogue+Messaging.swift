extension Catalogue {
  /// Push notifications, in-app campaigns, chat and real-time channels.
  static let messaging: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Ably",
      category: .messaging,
      domains: ["ably.io", "ably-realtime.com"],
      frameworks: ["Ably"],
      source: gitHub("ably/ably-cocoa", at: "07a9f52b1789", "Source/ARTDefault.m")
    ),
    CatalogueEntry(
      name: "Agora",
      category: .messaging,
      domains: ["agora.io", "sd-rtn.com"],
      frameworks: ["AgoraRtcKit", "AgoraRtmKit"]
    ),
    CatalogueEntry(
      name: "Airship",
      category: .messaging,
      domains: ["urbanairship.com", "asnapieu.com"],
      frameworks: ["AirshipKit", "AirshipCore", "Airship_AirshipCore"],
      source: gitHub(
        "urbanairship/ios-library", at: "123563010e73",
        "Airship/AirshipCore/Source/RuntimeConfig.swift"),
      fields: .airship
    ),
    CatalogueEntry(
      name: "Batch",
      category: .messaging,
      domains: ["batch.com"],
      frameworks: ["Batch"],
      source: gitHub("BatchLabs/Batch-iOS-SDK", at: "03d985539457", "Sources/Batch/Defined.h")
    ),
    CatalogueEntry(
      name: "Bloomreach Engagement (Exponea)",
      category: .messaging,
      domains: ["exponea.com"],
      frameworks: ["ExponeaSDK"],
      source: gitHub(
        "exponea/exponea-ios-sdk", at: "0d87d9d478cb",
        "ExponeaSDK/ExponeaSDK/Classes/Others/Constants.swift")
    ),
    CatalogueEntry(
      name: "Braze",
      category: .messaging,
      domains: ["braze.com", "braze.eu", "braze-images.com", "appboy.com", "appboy-images.com"],
      frameworks: ["BrazeKit", "BrazeUI", "BrazeLocation", "Appboy_iOS_SDK", "Appboy"],
      markers: ["BRZConfiguration", "BrazeKit.*"],
      source: gitHub(
        "braze-inc/braze-docs", at: "12c689d4301b",
        "_docs/_user_guide/administrative/access_braze/sdk_endpoints.md"),
      fields: .braze
    ),
    CatalogueEntry(
      name: "CleverTap",
      category: .messaging,
      domains: ["clevertap-prod.com", "wzrkt.com"],
      frameworks: ["CleverTapSDK"],
      markers: ["CleverTap", "CleverTapInstanceConfig"],
      source: gitHub(
        "CleverTap/clevertap-ios-sdk", at: "01255171d1cc", "CleverTapSDK/CTConstants.m")
    ),
    CatalogueEntry(
      name: "Customer.io",
      category: .messaging,
      domains: ["customer.io"],
      frameworks: ["CioDataPipelines", "CioInternalCommon", "CioMessagingPush", "CioTracking"],
      source: gitHub(
        "customerio/customerio-ios", at: "1d3c023a5487", "Sources/Common/Type/Region.swift")
    ),
    CatalogueEntry(
      name: "Easemob",
      category: .messaging,
      domains: ["easemob.com"],
      frameworks: ["HyphenateChat"]
    ),
    CatalogueEntry(
      name: "Emarsys",
      category: .messaging,
      domains: ["emarsys.net"],
      frameworks: ["EmarsysSDK"]
    ),
    CatalogueEntry(
      name: "Firebase Cloud Messaging",
      category: .messaging,
      domains: [
        "fcm.googleapis.com", "fcmtoken.googleapis.com", "device-provisioning.googleapis.com",
      ],
      frameworks: ["FirebaseMessaging", "FirebaseMessaging_Privacy", "Firebase_FirebaseMessaging"],
      markers: ["FIRMessaging"],
      source: gitHub(
        "firebase/firebase-ios-sdk", at: "00a80e112672",
        "FirebaseMessaging/Sources/Token/FIRMessagingCheckinService.m"),
      fields: .firebaseMessaging
    ),
    CatalogueEntry(
      name: "Firebase In-App Messaging",
      category: .messaging,
      domains: ["firebaseinappmessaging.googleapis.com"],
      frameworks: ["FirebaseInAppMessaging", "InAppMessagingDisplayResources"],
      source: gitHub(
        "firebase/firebase-ios-sdk", at: "0bec778fea3f",
        "FirebaseInAppMessaging/Sources/Runtime/FIRInAppMessaging+Bootstrap.m")
    ),
    CatalogueEntry(
      name: "Firebase Instance ID",
      category: .messaging,
      domains: ["iid.googleapis.com"],
      frameworks: ["FirebaseInstanceID"]
    ),
    CatalogueEntry(
      name: "Getui",
      category: .messaging,
      domains: ["getui.com", "getui.net", "gepush.com", "igexin.com", "getui.cn"],
      frameworks: ["GTSDK", "GTCommonSDK", "GTExtensionSDK"]
    ),
    CatalogueEntry(
      name: "Insider",
      category: .messaging,
      domains: ["useinsider.com"],
      frameworks: ["InsiderMobile"]
    ),
    CatalogueEntry(
      name: "Iterable",
      category: .messaging,
      domains: ["iterable.com"],
      frameworks: ["IterableSDK"],
      markers: ["IterableSDK.IterableAPI"],
      source: gitHub("Iterable/swift-sdk", at: "0b3db882269d", "swift-sdk/Constants.swift")
    ),
    CatalogueEntry(
      name: "JPush (Jiguang)",
      category: .messaging,
      domains: ["jpush.cn", "jpush.io", "jiguang.cn"],
      frameworks: ["JPush", "JCore"],
      source: gitHub("jpush/jpush-docs", at: "0190b3cadc17", "zh/jpush/client/iOS/ios_guide_new.md")
    ),
    CatalogueEntry(
      name: "Klaviyo",
      category: .messaging,
      domains: ["klaviyo.com"],
      userAgentMarks: ["klaviyo-ios"],
      frameworks: ["KlaviyoSwift", "KlaviyoCore"],
      source: gitHub(
        "klaviyo/klaviyo-swift-sdk", at: "00fcd4e9e94a",
        "Sources/KlaviyoCore/KlaviyoEnvironment.swift")
    ),
    CatalogueEntry(
      name: "Leanplum",
      category: .messaging,
      domains: ["leanplum.com"],
      frameworks: ["Leanplum"],
      source: gitHub(
        "Leanplum/Leanplum-iOS-SDK", at: "174a16b37d74",
        "Leanplum-SDK/Classes/Internal/LPConstants.m")
    ),
    CatalogueEntry(
      name: "MoEngage",
      category: .messaging,
      domains: ["moengage.com"],
      frameworks: ["MoEngage", "MoEngageCore", "MoEngageSDK"]
    ),
    CatalogueEntry(
      name: "OneSignal",
      category: .messaging,
      domains: ["onesignal.com"],
      frameworks: [
        "OneSignal", "OneSignalCore", "OneSignalFramework", "OneSignalExtension",
        "OneSignalNotifications",
      ],
      markers: ["OneSignal"],
      source: gitHub(
        "OneSignal/OneSignal-iOS-SDK", at: "005eb841567b",
        "iOS_SDK/OneSignalSDK/OneSignalCore/Source/OneSignalCommonDefines.h"),
      fields: .oneSignal
    ),
    CatalogueEntry(
      name: "PubNub",
      category: .messaging,
      domains: ["pndsn.com", "pubnub.com", "pubnubapi.com"],
      frameworks: ["PubNub", "PubNubSDK"],
      source: gitHub("pubnub/swift", at: "04ba22dd3d72", "Sources/PubNub/PubNubConfiguration.swift")
    ),
    CatalogueEntry(
      name: "Pusher",
      category: .messaging,
      domains: ["pusher.com", "pusherapp.com"],
      frameworks: ["PusherSwift"],
      source: gitHub(
        "pusher/pusher-websocket-swift", at: "3e3c9baf3214", "Sources/Models/Constants.swift")
    ),
    CatalogueEntry(
      name: "Pushwoosh",
      category: .messaging,
      domains: ["pushwoosh.com"],
      frameworks: ["Pushwoosh", "PushwooshFramework"],
      markers: ["PWRequestManager"]
    ),
    CatalogueEntry(
      name: "RongCloud",
      category: .messaging,
      domains: ["ronghub.com", "rongcloud.cn"],
      frameworks: ["RongIMLib", "RongIMLibCore", "RongIMKit"]
    ),
    CatalogueEntry(
      name: "Salesforce Marketing Cloud",
      category: .messaging,
      domains: ["device.marketingcloudapis.com", "consumer.exacttargetapis.com"],
      frameworks: ["MarketingCloudSDK", "SFMCSDK"]
    ),
    CatalogueEntry(
      name: "Sendbird",
      category: .messaging,
      domains: ["sendbird.com"],
      frameworks: ["SendBirdSDK", "SendbirdChatSDK", "SendbirdUIKit"]
    ),
    CatalogueEntry(
      name: "Stream Chat",
      category: .messaging,
      domains: ["stream-io-api.com", "stream-io-cdn.com"],
      frameworks: ["StreamChat", "StreamChatUI", "StreamChatSwiftUI"],
      source: gitHub(
        "GetStream/stream-chat-swift", at: "126eae4c1bf8", "Sources/StreamChat/Config/BaseURL.swift"
      )
    ),
    CatalogueEntry(
      name: "Swrve",
      category: .messaging,
      domains: ["swrve.com"],
      frameworks: ["SwrveSDK", "SwrveSDKCommon"]
    ),
    CatalogueEntry(
      name: "Tencent Push (TPNS)",
      category: .messaging,
      domains: [
        "tpns.tencent.com", "tpns.sh.tencent.com", "tpns.hk.tencent.com", "tpns.sgp.tencent.com",
      ],
      frameworks: ["XGMTACloud"]
    ),
    CatalogueEntry(
      name: "Twilio",
      category: .messaging,
      domains: ["twilio.com"],
      frameworks: ["TwilioVoice", "TwilioVideo", "TwilioConversationsClient"]
    ),
    CatalogueEntry(
      name: "WebEngage",
      category: .messaging,
      domains: ["webengage.com"],
      frameworks: ["WebEngage"]
    ),
  ]
}
