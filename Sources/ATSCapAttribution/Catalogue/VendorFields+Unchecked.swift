import ATSCapFacts

/// Fields that are model-labelled, and were checked against no source of their vendor's.
extension [VendorField] {
  static let airship: Self = [
    VendorField("*.channel.push_address", holds: .pushToken)
  ]

  static let appCenter: Self = [
    VendorField("Install-ID", holds: .deviceID)
  ]

  static let appLovin: Self = [
    VendorField("*.compass_random_token", holds: .deviceID),
    VendorField("*.applovin_random_token", holds: .deviceID),
  ]

  static let appMetrica: Self = [
    VendorField("deviceid", holds: .deviceID), VendorField("uuid", holds: .deviceID),
  ]

  static let appsFlyer: Self = [
    VendorField("uid", holds: .deviceID), VendorField("appsflyer_id", holds: .deviceID),
  ]

  static let braze: Self = [
    VendorField("*.external_id", holds: .userID), VendorField("*.user_alias.name", holds: .userID),
  ]

  static let bugsnag: Self = [
    VendorField("*.device.id", holds: .deviceID)
  ]

  static let crashlytics: Self = [
    VendorField("X-Crashlytics-Installation-ID", holds: .deviceID),
    VendorField("X-Crashlytics-Advertising-Token", holds: .idfa),
  ]

  static let freeWheel: Self = [
    VendorField("*._fw_vcid2", holds: .userID), VendorField("*.ltlg", .position),
  ]

  static let googleAds: Self = [
    VendorField("ppid", holds: .userID), VendorField("pvid", holds: .idfv),
  ]

  static let inMobi: Self = [
    VendorField("*.u-id-map.IDA", holds: .idfa), VendorField("*.u-id-map.IDV", holds: .idfv),
  ]

  static let kochava: Self = [
    VendorField("*.kochava_device_id", holds: .deviceID)
  ]

  static let umeng: Self = [
    VendorField("*.umid", holds: .deviceID)
  ]

  static let unity: Self = [
    VendorField("*.idfi", holds: .deviceID), VendorField("*.common.deviceid", holds: .deviceID),
  ]
}
