package import ATSCapFacts

/// The keys by which an exception entry asks for less than ATS's defaults.
package struct Relaxation: Hashable, Sendable {
  package var insecureLoads = false
  /// Below TLS 1.2, or nil.
  package var minimumVersion: TLSVersion?
  package var noForwardSecrecy = false

  package init(
    insecureLoads: Bool = false, minimumVersion: TLSVersion? = nil, noForwardSecrecy: Bool = false
  ) {
    self.insecureLoads = insecureLoads
    self.minimumVersion = minimumVersion.flatMap { $0 < .tls12 ? $0 : nil }
    self.noForwardSecrecy = noForwardSecrecy
  }

  /// With both keys an entry has no ATS cipher list at all, and the system's applies.
  package static let anySuite = Relaxation(insecureLoads: true, noForwardSecrecy: true)

  package var isEmpty: Bool { self == Relaxation() }

  package func union(_ other: Relaxation) -> Relaxation {
    Relaxation(
      insecureLoads: insecureLoads || other.insecureLoads,
      minimumVersion: [minimumVersion, other.minimumVersion].compactMap(\.self).min(),
      noForwardSecrecy: noForwardSecrecy || other.noForwardSecrecy)
  }

  /// The narrowest that covers all of `parts`.
  package init(covering parts: [Relaxation]) {
    self = parts.reduce(Relaxation()) { $0.union($1) }
  }

  package func covers(_ other: Relaxation) -> Bool { union(other) == self }

  /// Each key on its own, in the order that Apple documents them.
  package var keys: [(key: ATSKey, value: KeyValue, alone: Relaxation)] {
    var keys: [(ATSKey, KeyValue, Relaxation)] = []
    if insecureLoads { keys.append((.insecureLoads, .flag(true), Relaxation(insecureLoads: true))) }
    if let minimumVersion {
      keys.append(
        (.minimumVersion, .text(minimumVersion.name), Relaxation(minimumVersion: minimumVersion)))
    }
    if noForwardSecrecy {
      keys.append((.forwardSecrecy, .flag(false), Relaxation(noForwardSecrecy: true)))
    }
    return keys
  }

  /// Such as `NSExceptionAllowsInsecureHTTPLoads = YES`.
  package var assignments: [String] { keys.map { "\($0.key.rawValue) = \($0.value)" } }
}

package enum KeyValue: Hashable, Sendable, CustomStringConvertible {
  case flag(Bool)
  case text(String)

  package var description: String {
    switch self {
    case .flag(let flag): flag ? "YES" : "NO"
    case .text(let text): text
    }
  }
}

/// In JSON, as the dictionary that goes into the Info.plist.
extension Relaxation: Codable {
  private enum CodingKeys: String, CodingKey {
    case insecureLoads = "NSExceptionAllowsInsecureHTTPLoads"
    case minimumVersion = "NSExceptionMinimumTLSVersion"
    case forwardSecrecy = "NSExceptionRequiresForwardSecrecy"
  }

  package init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    self.init(
      insecureLoads: try values.decodeIfPresent(Bool.self, forKey: .insecureLoads) ?? false,
      minimumVersion: try values.decodeIfPresent(String.self, forKey: .minimumVersion).flatMap(
        TLSVersion.init(plistName:)),
      noForwardSecrecy: try values.decodeIfPresent(Bool.self, forKey: .forwardSecrecy) == false)
  }

  package func encode(to encoder: any Encoder) throws {
    var values = encoder.container(keyedBy: CodingKeys.self)
    if insecureLoads { try values.encode(true, forKey: .insecureLoads) }
    try values.encodeIfPresent(minimumVersion?.name, forKey: .minimumVersion)
    if noForwardSecrecy { try values.encode(false, forKey: .forwardSecrecy) }
  }
}
