import ATSCapDocuments
import ATSCapFacts
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The pins that hold for one host, as SHA-256 digests in Base64.
struct Pins: Sendable {
  var leaves: Set<String> = []
  var authorities: Set<String> = []
  /// The entry that is named in messages.
  var domain: String
  var line: Int?
}

/// `NSPinnedDomains`, which matches differently from `NSExceptionDomains`: case and a trailing dot
/// are ignored, subdomains reach one label only, and all matching entries are pooled.
struct PinTable: Sendable {
  private var entries: [String: [(pins: Pins, includesSubdomains: Bool)]] = [:]

  init(_ settings: Node, reader: SettingReader) {
    for entry in reader.domains(under: .pinnedDomains, in: settings) {
      func digests(_ key: ATSKey) -> Set<String> {
        Set(
          (entry.value[key.rawValue]?.items ?? []).compactMap {
            $0[ATSKey.pinDigest.rawValue]?.string
          })
      }
      let pins = Pins(
        leaves: digests(.pinnedLeaves), authorities: digests(.pinnedAuthorities), domain: entry.key,
        line: entry.line)
      guard !pins.leaves.isEmpty || !pins.authorities.isEmpty else { continue }
      let includesSubdomains = reader.flag(.includesSubdomains, in: entry.value)?.value ?? false
      entries[HostName(entry.key).description, default: []].append((pins, includesSubdomains))
    }
  }

  func pins(for host: HostName) -> Pins? {
    guard !entries.isEmpty else { return nil }
    let name = HostName(host.withoutTrailingDot)
    let parents = name.lineage.dropFirst().first.flatMap { entries[$0] } ?? []
    let matches = (entries[name.description] ?? []) + parents.filter(\.includesSubdomains)
    guard var pooled = matches.first?.pins else { return nil }
    for (pins, _) in matches {
      pooled.leaves.formUnion(pins.leaves)
      pooled.authorities.formUnion(pins.authorities)
    }
    return pooled
  }
}

extension Pins {
  /// A digest in hex, as a pin spells it (RFC 4648, section 4).
  static func spelling(ofDigest hex: String) -> String {
    let digits = Array(hex.utf8)
    return Data(Reader(digits).hexDecoded() ?? []).base64EncodedString()
  }
}
