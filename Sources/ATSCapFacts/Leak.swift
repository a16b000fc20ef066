/// A sensitive value found in an HTTP message.
package struct Leak: Hashable, Sendable {
  /// An innocent reading of a credential or a login cookie, which only its recipient can settle.
  package enum Doubt: Sendable {
    /// A key such as vendors issue for shipping in an app.
    case appKey
    /// The id of a session, which is a login only where there are accounts.
    case session
  }

  package var kind: LeakKind
  /// The layers that held it, such as `body > gzip > json device.ifa`. Never holds the value.
  package var place: String
  package var placeID: PlaceID
  /// As decoded. Reports mask it.
  package var value: String
  /// What is known beyond the kind: `precise`, `coarse`, `SHA-256 of a known value`.
  package var detail: String?
  /// A cookie that does not look like a login, and the lesser kinds, rank below the other leaks.
  package var isMinor: Bool
  package var doubt: Doubt?

  package init(
    kind: LeakKind, place: String, placeID: PlaceID = PlaceID(), value: String,
    detail: String? = nil, isMinor: Bool = false
  ) {
    self.kind = kind
    self.place = place
    self.placeID = placeID
    self.value = value
    self.detail = detail
    self.isMinor = isMinor
  }
}

extension Leak {
  /// The details of a location.
  package static let precise = "precise"
  package static let coarse = "coarse"
  /// The details of a credential that a person typed.
  package static let password = "password"
  package static let basicAuthentication = "Basic authentication"

  /// Of two leaks of one kind, a plain cookie and a coarse location are the milder.
  package static func isMild(isMinor: Bool, detail: String?) -> Bool { isMinor || detail == coarse }

  package var isMild: Bool { Self.isMild(isMinor: isMinor, detail: detail) }
}

/// Open, because each key of a configuration's `knownValues` is a kind too.
package struct LeakKind: RawRepresentable, Hashable, Sendable, Codable {
  package let rawValue: String

  package init(rawValue: String) {
    self.rawValue = rawValue
  }

  package static let credential = Self(rawValue: "credential")
  package static let cookie = Self(rawValue: "cookie")
  package static let idfa = Self(rawValue: "idfa")
  package static let idfv = Self(rawValue: "idfv")
  package static let email = Self(rawValue: "email")
  package static let phone = Self(rawValue: "phone")
  package static let location = Self(rawValue: "location")
  package static let deviceID = Self(rawValue: "device-id")
  package static let pushToken = Self(rawValue: "push-token")
  package static let name = Self(rawValue: "name")
  package static let birthDate = Self(rawValue: "birth-date")
  package static let paymentCard = Self(rawValue: "payment-card")
  package static let userID = Self(rawValue: "user-id")
  package static let deviceName = Self(rawValue: "device-name")
  package static let localIP = Self(rawValue: "local-ip")
  package static let wifi = Self(rawValue: "wifi")

  /// A field in which nothing was recognised. Only a vendor's notice asks for these, and no
  /// configuration can name the kind.
  package static let plainField = Self(rawValue: "")

  /// Those that are recognised without a known value.
  package static let builtIn: [Self] = [
    .credential, .cookie, .idfa, .idfv, .deviceID, .pushToken, .userID, .email, .phone, .name,
    .birthDate, .paymentCard, .location, .deviceName, .localIP, .wifi,
  ]

  /// Whether a value that is recognised as this kind is a minor leak.
  package var isLesser: Bool {
    self == .userID || self == .deviceName || self == .localIP || self == .wifi
  }
}
