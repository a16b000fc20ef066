import ATSCapWire

/// What a mask should cover, though no search would report it.
extension Reader {
  /// Whether this is, or holds, something that identifies: a long number, a random string, a
  /// coordinate, an address or a field.
  var looksLikeData: Bool {
    if isPhoneNumber && count >= 9 || firstIndex(of: UInt8(ascii: "=")) != nil { return true }
    // Dashes and underscores cut base64 into words too short to tell.
    if count >= 20 && changesOfKind * 3 > count { return true }
    let hasColon = firstIndex(of: UInt8(ascii: ":")) != nil
    var rest = self
    while !rest.isEmpty {
      if rest.prefix(36).isUUID || rest.startsWithCoordinates { return true }
      // Neither `icon@2x` nor `package@1.2`, but `user:password@10.0.0.1`.
      if rest.starts(with: "@") && rest.count < count {
        if hasColon || rest[1]?.isASCIIDigit != true { return true }
      }
      let start = rest
      let word = rest.take(while: \.isASCIIAlphanumeric)
      if word.looksRandom { return true }
      // The later parts of a version number are not numbers of their own.
      if word.number() != nil && rest.starts(with: ".") && rest[1]?.isASCIIDigit == true {
        _ = rest.take { $0.isASCIIDigit || $0 == UInt8(ascii: ".") }
      }
      if rest.count == start.count { rest = rest.dropFirst() }
    }
    return false
  }

  /// One precise coordinate, or a pair of any precision.
  private var startsWithCoordinates: Bool {
    var rest = prefix(MessageScan.positionLength)
    var pair = rest
    guard let first = Coordinate(parsing: &rest), first.degrees < 180 else { return false }
    return first.decimals >= Location.preciseDecimals || Location(parsing: &pair) != nil
  }

  /// A phone number or a location, whose parts look harmless one by one.
  mutating func consumeSpreadNumbers() -> Bool {
    var rest = prefix(MessageScan.positionLength)
    var length = 0
    if starts(with: "+") {
      let number = rest.take { $0.isASCIIDigit || $0.isOne(of: "+-(). ") }.trimmed()
      if number.isPhoneNumber { length = number.count }
    } else if let location = Location(parsing: &rest), location.latitude.decimals > 1 {
      length = prefix(MessageScan.positionLength).count - rest.count
    }
    self = dropFirst(length)
    return length > 0
  }

  /// Of a run of letters and digits.
  var looksRandom: Bool {
    let digits = count(where: \.isASCIIDigit)
    return digits >= 9 || count >= 32 || count >= 10 && changesOfKind * 4 > count
      || count >= 16 && digits >= 3
  }

  /// How often digits, capitals and small letters alternate, which they seldom do in words.
  var changesOfKind: Int {
    (0..<count).count { offset in
      guard let before = self[offset - 1], let byte = self[offset],
        before.isASCIIAlphanumeric, byte.isASCIIAlphanumeric
      else { return false }
      return before.isASCIIDigit != byte.isASCIIDigit
        || byte.isASCIIUppercase && !before.isASCIIUppercase
    }
  }

  /// Whether this could be the value of a key that came before it, unlike the `reset` of
  /// `/password/reset`.
  func couldBeValue(of meaning: Meaning) -> Bool {
    let isVersion = starts(with: "v") && dropFirst().number() != nil
    switch meaning {
    case .password, .secret, .appKey:
      return !isVersion && !isOne(of: "reset change forgot new update verify refresh revoke")
    case .name, .deviceName, .wifi:
      return true
    case .macAddress:
      // Not the version after `Mac` in a User-Agent.
      return isMACAddress
    case .phone:
      // Not the build number after `Mobile/` in a User-Agent.
      return isPhoneNumber
    default:
      return meaning.isSensitive && !isVersion && count(where: \.isASCIIDigit) > 0
    }
  }
}
