import ATSCapFacts

/// The fields of catalogue entries, each list with what it was checked against.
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
}
