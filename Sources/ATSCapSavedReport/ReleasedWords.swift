import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

// Reports of atscap 1.0 hold sentences where later ones hold values too. These are that release's
// sentences, with % for each blank, so they stay as they are when today's are reworded.

extension Seen {
  init(released words: String) {
    func issuer(_ holder: String) -> String? { holder.blanks(in: "an issuer (%)")?.first }
    self =
      words.value([
        "cleartext HTTP": { _ in .cleartext },
        "%, which has no forward secrecy": { CipherSuite(name: $0[0]).map(Self.noForwardSecrecy) },
        "TLS 1.2 without Extended Master Secret": { _ in .noExtendedMasterSecret },
        "a certificate that cannot be parsed": { _ in .unreadableCertificate },
        "% with a weak key, %": { .weakKey(issuer: issuer($0[0]), key: $0[1]) },
        "a certificate signed with %, which the client did not offer": {
          .unofferedSignature(algorithm: $0[0])
        },
        "% signed with %": { .weakSignature(issuer: issuer($0[0]), hash: $0[1]) },
        #"a chain to "%" that does not verify: %"#: { .brokenChain(root: $0[0], cause: $0[1]) },
        #"a self-signed certificate, "%", which Apple does not trust"#: {
          .selfSigned(name: $0[0])
        },
        #"a chain to the root "%", which Apple does not trust"#: { .unknownRoot(name: $0[0]) },
        #"a chain to "%", which the server does not send%"#: { .missingIssuer(name: $0[0]) },
        "% that expired on %": { .expired(issuer: issuer($0[0]), day: $0[1]) },
        "% that is not valid before %": { .notYetValid(issuer: issuer($0[0]), day: $0[1]) },
        "a certificate with no subjectAltName%": { _ in .otherNames(names: [], count: 0) },
        "a certificate that is only for % and % more": { blanks in
          UInt16(blanks[1]).map { .otherNames(names: blanks[0].items, count: 3 + Int($0)) }
        },
        "a certificate that is only for %": {
          .otherNames(names: $0[0].items, count: $0[0].items.count)
        },
        "a certificate without the serverAuth key usage": { _ in .noServerAuthentication },
        "a certificate valid for % days, where the limit is %": {
          .lifetime(days: Int($0[0]) ?? 0, limit: Int($0[1]) ?? 0)
        },
        "a certificate whose key (%) is not pinned": { .unpinnedLeaf(pin: $0[0]) },
        #"a chain to "%" in which no issuer's key is pinned"#: { .unpinnedChain(root: $0[0]) },
        "%": {
          TLSVersion(name: $0[0]).map(Self.version) ?? CipherSuite(name: $0[0]).map(Self.suite)
        },
      ]) ?? .worded(text: words)
  }
}

extension Decision.Reason {
  init(released words: String) {
    func keys(_ list: String) -> Relaxation {
      let all = [Relaxation.anySuite] + TLSVersion.settable.map { Relaxation(minimumVersion: $0) }
      return Relaxation(
        covering: all.flatMap(\.keys).map(\.alone).filter {
          $0.assignments.allSatisfy(list.items.contains)
        })
    }
    self =
      words.value([
        "the app is linked against an SDK from before ATS": { _ in .linkedBeforeATS },
        "ATS does not govern local hosts on %": { .localHost(os: $0[0]) },
        "ATS does not govern IP addresses on %": { .address(os: $0[0]) },
        "ATS does not govern IP addresses in an app%": { _ in .addressInOlderApp },
        "the system has its own entry for %": { .systemEntry(domain: $0[0]) },
        "% turns ATS off": { _ in .turnsATSOff },
        "the entry for % to TLSv1.3": { _ in .entryAsksForTLS13 },
        "the entry for % sets %": { .entrySets(keys: $0[1].items) },
        "% asks for NIAP's package": { _ in .asksForNIAP },
        "% pins other keys": { _ in .pinsOtherKeys },
        "no ATS key makes the system accept that": { _ in .systemRefuses },
        "no ATS key adds that": { _ in .noKeyAdmits },
        "the entry for % lacks %, and % does not reach a listed host": {
          .entryLacks(keys: keys($0[1]), openKey: $0[2])
        },
        "the entry for % lacks %": { .entryLacks(keys: keys($0[1]), openKey: nil) },
        "% = NO puts local hosts under ATS": { _ in .localNetworkingOff },
        "% is cancelled by %": { .cancelled(by: $0[1].items) },
        "% has no entry for it": { _ in .noEntry },
        "% takes no address on %": { .takesNoAddress(os: $0[1]) },
      ]) ?? .worded(text: words)
  }
}

extension SetAsideReason {
  init(released words: String) {
    self =
      words.value([
        "certificate check": { _ in .certificateCheck },
        "Wi-Fi portal probe": { _ in .portalProbe },
        "system process %, by its User-Agent": { .systemUserAgent(name: $0[0]) },
        "other app %, by its User-Agent": { .otherUserAgent(name: $0[0]) },
        "other app %, by the App Privacy Report": { .privacyReport(app: $0[0], count: 1) },
        "system process %": { .systemProcess(name: $0[0]) },
        "other process %": { .otherProcess(name: $0[0]) },
        "Safari, by its User-Agent": { _ in .safari },
        "Apple system host": { _ in .appleHost },
      ]) ?? .worded(text: words)
  }
}

extension SDKMatch.Sign {
  init(released words: String) {
    self =
      words.value([
        "CNAME %": { .alias(name: $0[0]) },
        "User-Agent %": { .userAgent(product: $0[0]) },
        "embedded %": { .embedded(path: $0[0]) },
        "host under %": { .host(domain: $0[0]) },
        "its privacy manifest lists %": { .manifest(domain: $0[0]) },
      ]) ?? .worded(text: words)
  }
}

extension Origin {
  init(releasedFormat format: String) {
    self = format == "har" ? .proxy : .packets
  }
}

extension String {
  /// By the first form that fits. Each closure is given one string for each blank of its form.
  fileprivate func value<Value>(_ forms: KeyValuePairs<String, ([String]) -> Value?>) -> Value? {
    forms.lazy.compactMap { blanks(in: $0).flatMap($1) }.first
  }

  fileprivate func blanks(in form: String) -> [String]? {
    let pieces = form.split(separator: "%", omittingEmptySubsequences: false)
    guard let head = pieces.first, let tail = pieces.dropFirst().last else {
      return self == form ? [] : nil
    }
    guard hasPrefix(head), dropFirst(head.count).hasSuffix(tail) else { return nil }
    var (rest, blanks) = (dropFirst(head.count).dropLast(tail.count), [String]())
    for piece in pieces.dropFirst().dropLast() {
      guard let range = rest.firstRange(of: piece) else { return nil }
      blanks.append(String(rest[..<range.lowerBound]))
      rest = rest[range.upperBound...]
    }
    return blanks + [String(rest)]
  }

  /// The items of `a, b and c`.
  fileprivate var items: [String] {
    replacing(" and ", with: ", ").split(separator: ", ").map(String.init)
  }
}
