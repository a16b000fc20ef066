/// A sensitive value found in an HTTP message.
package struct Leak: Hashable, Sendable {
  package var kind: LeakKind
  /// The layers that held it, such as `body > gzip > json device.ifa`. Never holds the value.
  package var place: String
  package var placeID: PlaceID
  /// As decoded. Reports mask it.
  package var value: String
  /// What is known beyond the kind: `precise`, `coarse`, `SHA-256 of a known value`.
  package var detail: String?
  /// A cookie that does not look like a login ranks below the other leaks.
  package var isMinor: Bool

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

  package static let builtIn: [Self] = [
    .credential, .cookie, .idfa, .idfv, .email, .phone, .location,
  ]
}
