import ATSCapFacts
import ATSCapWire

/// Whether a decoded value describes the device or its user, other than by an address or a place.
extension MessageScan {
  /// A shorter value under `uid` is more likely a row's number or the system's user.
  private static let possibleUserIDLength = 6

  private static let privateRanges = [
    "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fe80::/10", "fc00::/7",
  ].compactMap(AddressRange.init)

  /// A server tells of any number of devices, so these count only in a request.
  mutating func judge(deviceData value: Reader, as meaning: Meaning) {
    if meaning == .someDeviceID && value.isUUID { return judge(value, as: .possibleIDFV) }
    guard role == .request, subject != .other else { return }
    switch meaning {
    case .deviceID where value.isDeviceID, .someDeviceID where value.isDeviceID,
      .macAddress where value.isRealMACAddress:
      addIdentifier(value, .deviceID)
    case .pushToken where value.isPushToken: addIdentifier(value, .pushToken)
    case .deviceName where value.isDeviceName: report(.deviceName, value)
    case .localIP, .possibleLocalIP:
      // A link-local address names its interface after a percent sign.
      var rest = value.prefix(64)
      guard let address = IPAddress(rest.take(until: UInt8(ascii: "%")).text) else { return }
      if Self.privateRanges.contains(where: { $0.contains(address) }) { report(.localIP, value) }
    case .wifi where value.isWiFiNetwork: report(.wifi, value)
    default: break
    }
  }

  mutating func judge(personalData value: Reader, as meaning: Meaning) {
    guard isAboutUser, !value.isPlaceholder else { return }
    switch meaning {
    case .userID, .possibleUserID:
      let isLongEnough = meaning == .userID || value.count >= Self.possibleUserIDLength
      if role == .request && subject != .other && isLongEnough && value.isUserID {
        addIdentifier(value, .userID)
      }
    case .name where value.isDigest: addIdentifier(value, .name, detail: Self.hashed)
    case .birthDate where value.isDigest: addIdentifier(value, .birthDate, detail: Self.hashed)
    case .name where value.isPersonalName, .possibleName where value.isFullName:
      if subject != .other { report(.name, value) }
    case .birthDate where value.isBirthDate: report(.birthDate, value)
    case .paymentCard where value.isCardNumber: report(.paymentCard, value)
    default: break
    }
  }

  /// Takes note of a random id, whatever its key, since it may turn out to reach many vendors.
  mutating func sample(identifier word: Reader, under meaning: Meaning) {
    guard role == .request, word.isRandomID || word.isRandomBase64ID else { return }
    switch meaning {
    case .transient, .session, .advertising, .other, .harmless: break
    default: findings.add(identifier: word.text)
    }
  }
}
