import ATSCapFacts

/// The fields of catalogue entries, each list with what it was checked against.
///
/// Keys that speak for themselves, such as `idfa` and `user_id`, need no entry. By `BaseEvent.swift`
/// of amplitude/Amplitude-Swift, Amplitude sends only those, as do Chartboost and Vungle by TrackHAR.
extension [VendorField] {
  /// The constants in `AEPIdentity/Sources/IdentityConstants.swift` of adobe/aepsdk-core-ios.
  static let adobe: Self = [
    VendorField("d_cid_ic", holds: .idfa, after: "DSID_20915\u{1}"),
    VendorField("d_mid", holds: .deviceID),
  ]

  /// `FBSDKUserDataStore.m` and `FBSDKAppEventsUtility.m` of facebook/facebook-ios-sdk. The SDK
  /// sends each member of `ud` as its SHA-256, and also nests whole requests in a batch.
  static let facebook: Self = [
    VendorField("*.ud.em", holds: .email), VendorField("*.ud.ph", holds: .phone),
    VendorField("*.ud.fn", holds: .name), VendorField("*.ud.ln", holds: .name),
    VendorField("*.ud.dob", holds: .birthDate), VendorField("*.ud.external_id", holds: .userID),
    VendorField("*.anon_id", holds: .deviceID),
  ]

  /// The SDK's source is closed. 21, 27 and 30 are as lari/firebase-ga4-app-measurement-protobuf
  /// decodes them, and 19 as TrackHAR does.
  static let firebaseAnalytics: Self = [
    VendorField("1.19", holds: .idfa), VendorField("1.27", holds: .idfv),
    VendorField("1.21", holds: .deviceID), VendorField("1.30", holds: .deviceID),
  ]

  /// `ADJPackageBuilder.m` of adjust/ios_sdk.
  static let adjust: Self = [
    VendorField("ios_uuid", holds: .deviceID)
  ]

  /// `BranchConstants.m` of BranchMetrics/ios-branch-deep-linking-attribution.
  static let branch: Self = [
    VendorField("identity", holds: .userID),
    VendorField("*.randomized_device_token", holds: .deviceID),
  ]

  /// `CodePushConfig.m` of microsoft/react-native-code-push. The second spelling is model-labelled.
  static let codePush: Self = [
    VendorField("clientUniqueId", holds: .idfv), VendorField("client_unique_id", holds: .idfv),
  ]

  /// `create-installation-request.ts` of firebase/firebase-js-sdk.
  static let firebaseInstallations: Self = [
    VendorField("fid", holds: .deviceID)
  ]

  /// `FIRMessagingTokenOperation.m` of firebase/firebase-ios-sdk.
  static let firebaseMessaging: Self = [
    VendorField("device", holds: .deviceID)
  ]

  /// `RCNConfigSettings.m` of firebase/firebase-ios-sdk.
  static let firebaseRemoteConfig: Self = [
    VendorField("app_instance_id", holds: .deviceID)
  ]

  /// Google's comparison of the Measurement Protocol's versions.
  static let googleAnalytics: Self = [
    VendorField("cid", holds: .deviceID), VendorField("uid", holds: .userID),
    VendorField("app_instance_id", holds: .deviceID),
  ]

  /// The SDK's source is closed. This is as TrackHAR decodes its logs.
  static let ironSource: Self = [
    VendorField("*.data.deviceid", holds: .idfa)
  ]

  /// `People.swift` of mixpanel/mixpanel-swift has `$token`. The others are model-labelled.
  static let mixpanel: Self = [
    VendorField("*.$token", .harmless), VendorField("*.properties.token", .harmless),
    VendorField("token", .harmless), VendorField("*.$set.$name", holds: .name),
    VendorField("*.$ios_devices", holds: .pushToken),
  ]

  /// `BaseUrlGenerator.java` of mopub/mopub-android-sdk has the key. The prefixes are model-labelled.
  static let moPub: Self = [
    VendorField("udid", holds: .idfa, after: "ifa:"),
    VendorField("udid", holds: .deviceID, after: "mopub:"),
  ]

  /// OneSignal's reference for a player has `identifier`. The others are model-labelled.
  static let oneSignal: Self = [
    VendorField("identifier", holds: .pushToken), VendorField("ad_id", holds: .idfv),
    VendorField("as_id", holds: .idfa), VendorField("*.identity.external_id", holds: .userID),
  ]

  /// `ReservedSubscriberAttributes.swift` of RevenueCat/purchases-ios.
  static let revenueCat: Self = [
    VendorField("*.$displayName.value", holds: .name),
    VendorField("*.$apnsTokens.value", holds: .pushToken),
  ]

  /// `Context.swift` of segmentio/analytics-swift. `traits.name` is model-labelled.
  static let segment: Self = [
    VendorField("*.context.device.id", holds: .idfv),
    VendorField("*.context.device.token", holds: .pushToken),
    VendorField("*.traits.name", holds: .name),
  ]

  /// `SentrySession.m` of getsentry/sentry-cocoa.
  static let sentry: Self = [
    VendorField("did", holds: .deviceID)
  ]
}
