package import ATSCapAssessment
import ATSCapFacts

extension LeakEvidence {
  /// `the advertising identifier`, `precise location`.
  package var phrase: String {
    switch kind {
    case .credential: "a credential"
    case .cookie: isMinor ? "a cookie" : "a login cookie"
    case .idfa: "the advertising identifier"
    case .idfv: "the vendor identifier"
    case .deviceID: "a device identifier"
    case .pushToken: "a push token"
    case .userID: "a user id"
    case .name: "a person's name"
    case .birthDate: "a date of birth"
    case .paymentCard: "a card number"
    case .deviceName: "the device's name"
    case .localIP: "the local IP address"
    case .wifi: "the Wi-Fi network"
    case .email: "an e-mail address"
    case .phone: "a phone number"
    case .location:
      detail == Leak.precise || detail == Leak.coarse ? "\(detail ?? "") location" : "location"
    default: "the known value \(kind.rawValue)"
    }
  }

  /// Its detail, unless `phrase` says that already.
  var form: String? { detail.flatMap { phrase.hasPrefix($0) ? nil : $0 } }
}
