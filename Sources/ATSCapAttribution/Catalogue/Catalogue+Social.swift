extension Catalogue {
  /// Sign-in with, and sharing to, social networks.
  static let social: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Facebook SDK (Meta)",
      category: .social,
      domains: [
        "graph.facebook.com", "graph-video.facebook.com", "ep1.facebook.com", "ep2.facebook.com",
      ],
      userAgentMarks: ["FBiOSSDK"],
      frameworks: [
        "FBSDKCoreKit", "FBSDKCoreKit_Basics", "FBSDKLoginKit", "FBSDKShareKit", "FBAEMKit",
        "FacebookSDK",
      ],
      markers: ["FBSDKAppEvents", "FBSDKSettings"],
      source: gitHub(
        "facebook/facebook-ios-sdk", at: "3183c7eca8d7",
        "FBSDKCoreKit/FBSDKCoreKit/PrivacyInfo.xcprivacy"),
      fields: .facebook
    ),
    CatalogueEntry(
      name: "Giphy",
      category: .social,
      domains: ["api.giphy.com", "pingback.giphy.com"],
      frameworks: ["GiphyUISDK", "GiphyCoreSDK"]
    ),
    // Its other hosts, accounts.google.com and www.googleapis.com, serve far more than this SDK.
    CatalogueEntry(
      name: "Google Sign-In",
      category: .social,
      domains: ["oauth2.googleapis.com"],
      frameworks: ["GoogleSignIn", "GoogleSignIn_GoogleSignIn"],
      markers: ["GIDSignIn"],
      source: gitHub(
        "google/GoogleSignIn-iOS", at: "04fa83db35fa", "GoogleSignIn/Sources/GIDSignInPreferences.m"
      )
    ),
    CatalogueEntry(
      name: "Kakao",
      category: .social,
      domains: ["kapi.kakao.com", "kauth.kakao.com"],
      frameworks: ["KakaoSDKAuth", "KakaoSDKCommon", "KakaoSDKUser", "KakaoOpenSDK"]
    ),
    CatalogueEntry(
      name: "LINE",
      category: .social,
      domains: ["api.line.me", "access.line.me"],
      frameworks: ["LineSDK"]
    ),
    CatalogueEntry(
      name: "ShareSDK (MobTech)",
      category: .social,
      domains: ["mob.com"],
      frameworks: ["ShareSDK", "MOBFoundation"]
    ),
    CatalogueEntry(
      name: "Snap Kit",
      category: .social,
      domains: ["snapkit.com"],
      frameworks: ["SCSDKCoreKit", "SCSDKCreativeKit", "SCSDKLoginKit"]
    ),
    CatalogueEntry(
      name: "Tencent QQ Connect",
      category: .social,
      domains: ["connect.qq.com", "graph.qq.com", "openmobile.qq.com"],
      frameworks: ["TencentOpenAPI", "TencentOpenApi_IOS_Bundle"]
    ),
    CatalogueEntry(
      name: "TikTok OpenSDK",
      category: .social,
      domains: ["open.tiktokapis.com", "open-api.tiktok.com"],
      frameworks: ["TikTokOpenSDK", "TikTokOpenSDKCore", "TikTokOpenAuthSDK"]
    ),
    CatalogueEntry(
      name: "Twitter Kit",
      category: .social,
      domains: ["api.twitter.com"],
      frameworks: ["TwitterCore", "TwitterKit", "TwitterKitResources"]
    ),
    CatalogueEntry(
      name: "VK",
      category: .social,
      domains: ["api.vk.com", "oauth.vk.com", "id.vk.com"],
      frameworks: ["VKSdkFramework", "VK_ios_sdk", "VKID"]
    ),
    CatalogueEntry(
      name: "WeChat",
      category: .social,
      domains: ["api.weixin.qq.com", "open.weixin.qq.com"],
      frameworks: ["WechatOpenSDK"]
    ),
    CatalogueEntry(
      name: "Weibo",
      category: .social,
      domains: ["api.weibo.com", "api.weibo.cn", "open.weibo.cn"],
      frameworks: ["WeiboSDK"],
      markers: ["WeiboSDK", "WBAuthorizeRequest"],
      source: gitHub("sinaweibosdk/weibo_ios_sdk", at: "04c4d7eb92ab", "README.md")
    ),
  ]
}
