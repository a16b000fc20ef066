/// The roots that Apple's systems trust, by key. Their certificates are not part of atscap.
package enum AppleRoots {
  package struct Root: Equatable, Sendable {
    package let keyDigest: String
    package let keyIdentifier: String
    package let name: String
  }

  /// When Apple published the list. An older capture may rest on a root that has since left it.
  package static let published = Timestamp(year: 2025, month: 10, day: 1)

  package static let all: [Root] = list.utf8.split(separator: UInt8(ascii: "\n")).compactMap {
    let fields = $0.split(separator: UInt8(ascii: " "), maxSplits: 2)
      .map { String(decoding: $0, as: UTF8.self) }
    guard fields.count == 3 else { return nil }
    return Root(keyDigest: fields[0], keyIdentifier: fields[1], name: fields[2])
  }

  package static func holdsKey(of certificate: Certificate) -> Bool {
    all.contains { $0.keyDigest == certificate.keyDigest }
  }

  /// The listed root that `certificate` claims as its issuer.
  package static func claimedIssuer(of certificate: Certificate) -> Root? {
    guard let identifier = certificate.authorityKeyIdentifier else {
      return all.first { $0.name == certificate.issuer }
    }
    return all.first { $0.keyIdentifier == identifier }
  }
}
