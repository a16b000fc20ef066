extension Catalogue {
  /// Back ends, identity, consent and fraud checks.
  static let other: [CatalogueEntry] = [
    CatalogueEntry(
      name: "Algolia",
      category: .other,
      domains: ["algolia.net", "algolianet.com", "algolia.io"],
      frameworks: ["AlgoliaSearchClient"]
    ),
    CatalogueEntry(
      name: "Auth0",
      category: .other,
      domains: ["auth0.com"],
      frameworks: ["Auth0"],
      markers: ["Auth0.CredentialsManager"]
    ),
    CatalogueEntry(
      name: "Didomi",
      category: .other,
      domains: ["didomi.io", "privacy-center.org"],
      frameworks: ["Didomi"]
    ),
    // Push notifications and the older updates share these hosts.
    CatalogueEntry(
      name: "Expo services",
      category: .other,
      domains: ["exp.host", "d1wp6m56sqw74a.cloudfront.net", "classic-assets.eascdn.net"],
      source: gitHub(
        "expo/expo", at: "062628f4a31a", "packages/expo-notifications/src/getExpoPushTokenAsync.ts")
    ),
    CatalogueEntry(
      name: "Expo Updates",
      category: .other,
      domains: ["u.expo.dev", "assets.eascdn.net"],
      frameworks: ["EXUpdates"]
    ),
    CatalogueEntry(
      name: "Firebase App Check",
      category: .other,
      domains: ["firebaseappcheck.googleapis.com"],
      frameworks: ["FirebaseAppCheck"]
    ),
    CatalogueEntry(
      name: "Firebase Authentication",
      category: .other,
      domains: ["identitytoolkit.googleapis.com", "securetoken.googleapis.com"],
      userAgentMarks: ["FirebaseAuth.iOS"],
      frameworks: ["FirebaseAuth", "FirebaseAuth_Privacy", "Firebase_FirebaseAuth"],
      markers: ["FIRAuth"],
      source: gitHub(
        "firebase/firebase-ios-sdk", at: "07311b6e49f3",
        "FirebaseAuth/Sources/Swift/Backend/IdentityToolkitRequest.swift")
    ),
    CatalogueEntry(
      name: "Firebase Cloud Firestore",
      category: .other,
      domains: ["firestore.googleapis.com"],
      frameworks: ["FirebaseFirestore", "FirebaseFirestoreInternal", "FirebaseFirestore_Privacy"],
      markers: ["FIRFirestore"],
      source: gitHub(
        "firebase/firebase-ios-sdk", at: "01e8aec34287", "Firestore/core/src/api/settings.h")
    ),
    CatalogueEntry(
      name: "Firebase Cloud Storage",
      category: .other,
      domains: ["firebasestorage.googleapis.com"],
      frameworks: ["FirebaseStorage"],
      source: gitHub(
        "firebase/firebase-js-sdk", at: "09cc29f3d0be",
        "packages/storage/src/implementation/constants.ts")
    ),
    // It has no hosts of its own. Every Firebase product links it.
    CatalogueEntry(
      name: "Firebase Core",
      category: .other,
      domains: [],
      frameworks: ["FirebaseCore", "FirebaseCore_Privacy", "Firebase_FirebaseCore"],
      markers: ["FIRApp", "FIROptions"]
    ),
    CatalogueEntry(
      name: "Firebase Installations",
      category: .other,
      domains: ["firebaseinstallations.googleapis.com"],
      frameworks: [
        "FirebaseInstallations", "FirebaseInstallations_Privacy", "Firebase_FirebaseInstallations",
      ],
      markers: ["FIRInstallations"],
      source: gitHub(
        "firebase/firebase-js-sdk", at: "b651365166ef",
        "packages/installations/src/util/constants.ts"),
      fields: .firebaseInstallations
    ),
    CatalogueEntry(
      name: "Firebase Realtime Database",
      category: .other,
      domains: ["firebaseio.com", "firebasedatabase.app"],
      frameworks: ["FirebaseDatabase"],
      markers: ["FIRDatabase"]
    ),
    CatalogueEntry(
      name: "GeeTest",
      category: .other,
      domains: ["geetest.com"],
      frameworks: ["GT3Captcha", "GTCaptcha4"]
    ),
    CatalogueEntry(
      name: "Google User Messaging Platform",
      category: .other,
      domains: ["fundingchoicesmessages.google.com"],
      frameworks: ["UserMessagingPlatform", "UserMessagingPlatformResources"]
    ),
    CatalogueEntry(
      name: "hCaptcha",
      category: .other,
      domains: ["hcaptcha.com"],
      frameworks: ["HCaptcha"]
    ),
    CatalogueEntry(
      name: "Microsoft CodePush",
      category: .other,
      domains: ["codepush.azurewebsites.net", "codepush.appcenter.ms"],
      frameworks: ["CodePush"],
      source: gitHub(
        "microsoft/react-native-code-push", at: "1a1004ee8b2c", "ios/CodePush/CodePushConfig.m"),
      fields: .codePush
    ),
    CatalogueEntry(
      name: "OneTrust",
      category: .other,
      domains: ["onetrust.com", "onetrust.io", "cookielaw.org"],
      frameworks: ["OTPublishersHeadlessSDK"]
    ),
    CatalogueEntry(
      name: "Onfido",
      category: .other,
      domains: ["onfido.com"],
      frameworks: ["Onfido"]
    ),
    CatalogueEntry(
      name: "Parse",
      category: .other,
      domains: ["api.parse.com"]
    ),
    CatalogueEntry(
      name: "PlayFab",
      category: .other,
      domains: ["playfabapi.com"]
    ),
    CatalogueEntry(
      name: "Quickplay",
      category: .other,
      domains: ["quickplay.com"]
    ),
    CatalogueEntry(
      name: "Sift",
      category: .other,
      domains: ["siftscience.com"],
      frameworks: ["Sift"]
    ),
    CatalogueEntry(
      name: "Sourcepoint",
      category: .other,
      domains: ["privacy-mgmt.com"],
      frameworks: ["ConsentViewController"]
    ),
    CatalogueEntry(
      name: "Usercentrics",
      category: .other,
      domains: ["usercentrics.eu"],
      frameworks: ["Usercentrics", "UsercentricsUI"]
    ),
  ]
}
