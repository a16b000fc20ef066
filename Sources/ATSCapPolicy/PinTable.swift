package import ATSCapDocuments
import ATSCapFacts
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The pins that hold for one host. A list that is nil asks nothing.
struct Pins: Equatable, Sendable {
  var leaves: PinList?
  var authorities: PinList?
}

/// The value of `NSPinnedLeafIdentities` or `NSPinnedCAIdentities`. The key alone pins the host
/// (`parseNSPinnedDomains` in SecPolicy.c), so a list without a usable pin matches nothing.
package struct PinList: Equatable, Sendable {
  /// SHA-256 of each key, in hex.
  var digests: Set<String>
  /// The key and the entry that are named in messages.
  let key: ATSKey
  let domain: String
  let line: Int?

  /// Items of the wrong shape are dropped, and the rest still count.
  package static func digests(in list: Node) -> Set<String> {
    Set((list.items ?? []).compactMap { $0[ATSKey.pinDigest.rawValue]?.string.flatMap(digest) })
  }

  /// Apple's decoder (SecBase64.c) skips what is not Base64, and stops at the padding. 32 bytes
  /// take 43 digits and one sign of padding.
  package static func digest(ofPin text: String) -> String? {
    let digits = text.utf8.filter { byte in
      let character = Character(Unicode.Scalar(byte))
      return character.isASCII
        && (character.isLetter || character.isNumber || "+/=".contains(character))
    }
    guard let bytes = Data(base64Encoded: Data(digits.prefix(44))), bytes.count == 32 else {
      return nil
    }
    return Array(bytes).hex
  }

  /// A digest in hex, as a pin spells it.
  static func pin(ofDigest hex: String) -> String {
    let digits = Array(hex.utf8)
    return Data(Reader(digits).hexDecoded() ?? []).base64EncodedString()
  }
}

/// `NSPinnedDomains`, which matches differently from `NSExceptionDomains`: case and a trailing dot
/// are ignored, subdomains reach one label only, and all matching entries are pooled.
struct PinTable: Sendable {
  private var entries: [String: [(list: PinList, includesSubdomains: Bool)]] = [:]

  init(_ settings: Node, reader: SettingReader) {
    for entry in reader.domains(under: .pinnedDomains, in: settings) {
      for key in [ATSKey.pinnedLeaves, .pinnedAuthorities] {
        guard let value = entry.value[key.rawValue] else { continue }
        let list = PinList(
          digests: PinList.digests(in: value), key: key, domain: entry.key, line: entry.line)
        let includesSubdomains = reader.flag(.includesSubdomains, in: entry.value)?.value ?? false
        entries[HostName(entry.key).description, default: []].append((list, includesSubdomains))
      }
    }
  }

  func pins(for host: HostName) -> Pins? {
    guard !entries.isEmpty else { return nil }
    let name = HostName(host.withoutTrailingDot)
    let parents = name.lineage.dropFirst().first.flatMap { entries[$0] } ?? []
    let matches = (entries[name.description] ?? []) + parents.filter(\.includesSubdomains)
    func pooled(_ key: ATSKey) -> PinList? {
      let lists = matches.map(\.list).filter { $0.key == key }
      var pooled = lists.first { !$0.digests.isEmpty } ?? lists.first
      for list in lists { pooled?.digests.formUnion(list.digests) }
      return pooled
    }
    guard !matches.isEmpty else { return nil }
    return Pins(leaves: pooled(.pinnedLeaves), authorities: pooled(.pinnedAuthorities))
  }
}
