import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// Whether a decoded value is a leak.
///
/// All that a client sends is taken to be about its user. A server also sends what is about
/// others, so a response needs more evidence.
extension MessageScan {
  /// A shorter value under a name like `token` is more likely a word or a counter.
  private static let possibleSecretLength = 16

  static let hashed = "hashed"

  var isAboutUser: Bool { role == .request || subject == .user }

  @inline(never)
  mutating func judge(_ value: Reader, as meaning: Meaning) {
    switch meaning {
    case .password:
      // In a response it is more often the label of a field.
      if role == .request || subject != .other && value.isToken {
        addCredential(value, detail: Leak.password)
      }
    case .possiblePassword:
      if value.count >= 4 && value.count(where: \.isASCIILetter) > 0 { judge(value, as: .password) }
    case .secret, .appKey:
      if role == .request ? value.count >= 4 && !value.isStandIn : value.isToken {
        addCredential(value, doubt: meaning == .appKey ? .appKey : nil)
      }
    case .possibleSecret:
      if isLikelySecret(value) { addCredential(value) }
    case .idfa, .idfv:
      if value.isUUID || value.isDigest || value.isMD5WithoutZeros {
        // With 32 digits it may as well be the UUID without its dashes.
        let detail = value.isUUID || value.count == 32 ? nil : Self.hashed
        addIdentifier(value, meaning == .idfa ? .idfa : .idfv, detail: detail)
      }
    case .possibleIDFA, .possibleIDFV:
      if isAboutUser && value.isUUID {
        addIdentifier(value, meaning == .possibleIDFA ? .idfa : .idfv)
      }
    case .hashedIDFA:
      if value.isDigest { addIdentifier(value, .idfa, detail: Self.hashed) }
    case .email:
      if isAboutUser && value.isDigest { addIdentifier(value, .email, detail: Self.hashed) }
    case .phone:
      if isAboutUser && value.isPhoneNumber { report(.phone, value) }
    case .latitude, .longitude:
      add(Coordinate(value), isLatitude: meaning == .latitude)
    case .latitudeE6, .longitudeE6:
      add(Coordinate(value, impliedDecimals: 6), isLatitude: meaning == .latitudeE6)
    case .latitudeE7, .longitudeE7:
      add(Coordinate(value, impliedDecimals: 7), isLatitude: meaning == .latitudeE7)
    case .position:
      var rest = value
      _ = rest.take { $0.isASCIISpace || $0.isOne(of: "([{<") }
      if isAboutUser, let location = Location(parsing: &rest) { add(location) }
    case .deviceID, .someDeviceID, .macAddress, .pushToken, .deviceName, .localIP,
      .possibleLocalIP, .wifi:
      judge(deviceData: value, as: meaning)
    case .userID, .possibleUserID, .name, .possibleName, .birthDate, .paymentCard:
      judge(personalData: value, as: meaning)
    case .looseName:
      judge(personalData: value, as: .name)
    case .vendorField:
      judge(vendorValue: value)
    case .none, .user, .device, .thing, .year, .serialNumber, .other, .harmless, .userName,
      .possibleUserName,
      .fieldValue,
      .fieldID, .session, .transient, .advertising, .screenPoint, .fieldName, .fieldKey,
      .fieldType, .shortPassword, .cardDetail:
      break
    }
  }

  /// Analytics name their sessions by a UUID or a time, which opens no account.
  @inline(never)
  mutating func judge(sessionID value: Reader) {
    if !value.isUUID && value.count(where: \.isASCIILetter) > 0 && isLikelySecret(value) {
      addCredential(value, doubt: .session)
    }
  }

  /// Phone numbers, card numbers and locations that need no key.
  mutating func judgeNumbers(_ value: Reader, under meaning: Meaning) {
    guard role == .request else { return }
    if value.isInternationalPhoneNumber { report(.phone, value) }
    if value.isUnmistakableCardNumber { report(.paymentCard, value) }
    var rest = value
    if let location = Location(parsing: &rest), rest.isEmpty, location.isUnmistakable {
      if meaning != .screenPoint || location.isUnlikeScreenPoint { add(location) }
    }
  }

  /// `48.8584/2.2945` or `48.8584,2.2945.json`.
  mutating func judgeCoordinates(startingPath path: Reader) {
    var rest = path
    if isAboutUser, let location = Location(parsing: &rest), location.isUnmistakable {
      add(location)
    }
  }

  mutating func findEmailAddress(in text: Reader, under meaning: Meaning) {
    var offset = 0
    while let step = text.dropFirst(offset).firstIndex(of: UInt8(ascii: "@")) {
      if let address = EmailAddress(in: text, around: offset + step), isLeak(address, meaning) {
        report(.email, address.bytes)
        subject = .user
        return
      }
      offset += step + 1
    }
  }

  mutating func addCredential(_ value: Reader, detail: String? = nil, doubt: Leak.Doubt? = nil) {
    guard !value.isPlaceholder, value.count < 8 || !value.isAllZeros else { return }
    report(.credential, value, detail: detail, doubt: doubt)
  }

  private func isLikelySecret(_ value: Reader) -> Bool {
    subject != .other && value.count >= Self.possibleSecretLength && value.isToken
  }

  private func isLeak(_ address: EmailAddress, _ meaning: Meaning) -> Bool {
    switch role {
    case .request where meaning == .email: subject != .other || !address.isRole
    case .request: meaning != .other && address.isUnmistakable
    case .response where meaning == .email: subject != .other && !address.isRole
    case .response: meaning != .other && subject == .user && address.isUnmistakable
    }
  }

  mutating func addIdentifier(_ value: Reader, _ kind: LeakKind, detail: String? = nil) {
    guard !value.isAllZeros else { return }
    if value.isHexadecimal && Self.digestsOfNothing.contains(Self.withoutZeros(value)) { return }
    report(kind, value, detail: detail)
  }

  /// SDKs hash the identifier even when there is none.
  private static let digestsOfNothing = Set(
    ["", "00000000-0000-0000-0000-000000000000", "00000000000000000000000000000000"].flatMap {
      text in
      let bytes = Array(text.utf8)
      return [Digest.md5, .sha1, .sha256].map { digest in
        let digits = Array(digest.hash(Reader(bytes)).hex.utf8)
        return withoutZeros(Reader(digits))
      }
    })

  /// Some SDKs write each byte of a digest without its leading zero.
  private static func withoutZeros(_ digits: Reader) -> [UInt8] {
    [UInt8](digits).filter { $0 != UInt8(ascii: "0") }.map(\.asciiLowercased)
  }

  private mutating func add(_ coordinate: Coordinate?, isLatitude: Bool) {
    guard isAboutUser, let coordinate else { return }
    if isLatitude { latitude = coordinate } else { longitude = coordinate }
    guard let latitude, let longitude else { return }
    // Either half may come last, since dictionaries have no fixed order.
    if let location = Location(latitude: latitude, longitude: longitude) {
      add(location, ignoringKey: true)
    }
    self.latitude = nil
    self.longitude = nil
  }

  private mutating func add(_ location: Location, ignoringKey: Bool = false) {
    let text = Array(location.text.utf8)
    report(.location, Reader(text), detail: location.detail, ignoringKey: ignoringKey)
  }
}
