import ATSCapWire

/// What data about a device looks like.
extension Reader {
  /// Six bytes in hexadecimal, parted by colons or dashes. Apple's APIs drop their leading zeros.
  var isMACAddress: Bool {
    var rest = self
    return (0..<6).allSatisfy { place in
      let digits = rest.take { $0.hexDigitValue != nil }
      return 1...2 ~= digits.count
        && (place == 5 ? rest.isEmpty : rest.consume(":") || rest.consume("-"))
    }
  }

  /// Not zeros, nor the address that iOS gives every app in place of the device's own.
  var isRealMACAddress: Bool { isMACAddress && !isBlankMACAddress }

  var isDeviceID: Bool {
    isToken && count <= 256 && count(where: \.isASCIIDigit) > 0 && !isPlaceholder
      && !isBlankMACAddress && !isDeviceModel && !allSatisfy { $0.isASCIIDigit || $0 == 0x2E }
      || 8...24 ~= count && allSatisfy(\.isASCIIDigit) && !isBlankMACAddress
  }

  /// A UUID, or hexadecimal that is neither a word nor a number.
  var isRandomID: Bool {
    guard 16...64 ~= count, allSatisfy({ $0.hexDigitValue != nil || $0 == UInt8(ascii: "-") })
    else { return false }
    return count(where: \.isASCIILetter) > 0 && count(where: \.isASCIIDigit) > 0
      || isUUID && !isAllZeros
  }

  /// 128 to 256 random bits in letters of both cases and digits, as Firebase's installation id is.
  var isRandomBase64ID: Bool {
    20...43 ~= count && allSatisfy { $0.isASCIIAlphanumeric || $0.isOne(of: "-_") }
      && count(where: \.isASCIIDigit) > 0 && count(where: \.isASCIIUppercase) > 3
      && changesOfKind * 3 > count
      // Two in five letters of words are vowels, and one in five at random.
      && count(where: { $0.asciiLowercased.isOne(of: "aeiou") }) * 3 < count(where: \.isASCIILetter)
  }

  /// Also as `NSData` describes itself: `<9f1c4e07 …>`.
  var isPushToken: Bool {
    count >= 32 && isToken && !isPlaceholder
      || count >= 64 && allSatisfy { $0.hexDigitValue != nil || $0.isOne(of: "<> +") }
  }

  /// A name that its owner gave it. Since iOS 16, most apps are told only the model's.
  var isDeviceName: Bool {
    count <= 128 && count(where: \.isASCIIDigit) < count && !isPlaceholder && !isStandIn
      && !isDeviceModel && !isPlatformTag
  }

  /// An SSID has at most 32 bytes (IEEE 802.11), and `ssid` also names sessions. Without the
  /// permission, iOS calls every network `Wi-Fi` or `WLAN`.
  var isWiFiNetwork: Bool {
    if isMACAddress { return isRealMACAddress }
    return count <= 32 && !isPlaceholder && !isStandIn && !isOne(of: "wi-fi wifi wlan 0x")
      && !isRandomID && !allSatisfy(\.isASCIIDigit) && !(count >= 16 && looksRandom)
  }

  private var isBlankMACAddress: Bool {
    dropFirst(hasPrefix("02") ? 2 : hasPrefix("2:") ? 1 : 0).allSatisfy { $0.isOne(of: "0:-") }
  }

  /// `iPhone`, `iPhone17,1` or `iPad Pro (11-inch)`, but not `iPhone de Zoë`.
  private var isDeviceModel: Bool {
    var rest = self
    guard rest.take(while: \.isASCIILetter).isModelWord else { return false }
    while !rest.isEmpty {
      _ = rest.take { $0 < 0x80 && !$0.isASCIILetter }
      let word = rest.take { $0 >= 0x80 || $0.isASCIILetter }
      if word.count > 2 && !word.isModelWord { return false }
    }
    return true
  }

  /// `iosphone` or `android_tablet`.
  private var isPlatformTag: Bool {
    (hasPrefix("ios") || hasPrefix("android")) && firstIndex(of: UInt8(ascii: " ")) == nil
  }

  private var isModelWord: Bool {
    isOne(
      of: """
        apple iphone ipad ipod touch mac macbook macbookpro macbookair imac macmini watch appletv \
        vision pro max plus mini air studio ultra series inch generation simulator ios arm x \
        phone tablet mobile gsm cdma global wifi cellular
        """)
  }
}
