import ATSCapFacts

/// Runs every rule on a load.
struct Inspection {
  private(set) var results: [Check: CheckResult]
  /// The path that the certificate rules settled on.
  private(set) var path: CertificationPath?
  private(set) var timestampShortage: Seen?

  init(of load: Load, under demands: Demands) {
    results = [.https: httpsRule(load)]
    guard let tls = load.tls else { return }
    let unseen = CheckResult.unknown(
      load.veil ?? load.unrecorded ?? Self.whyUnseen(tls, certificate: false))
    let isVeiled = load.veil != nil
    let (version, suite) = isVeiled ? (nil, nil) : (load.version, load.suite)
    results[.tlsVersion] = version.map { versionRule($0, load, demands) } ?? unseen
    results[.cipher] = suite.map { cipherRule($0, load, demands) } ?? unseen
    results[.forwardSecrecy] = suite.map { forwardSecrecyRule($0, load, demands) } ?? unseen
    if let chain = tls.chain, !isVeiled {
      inspect(chain, load, demands)
    } else {
      let hidden = CheckResult.unknown(
        load.veil ?? load.unrecorded ?? Self.whyUnseen(tls, certificate: true))
      for check in [Check.keySize, .signatureHash, .trust] { results[check] = hidden }
      if demands.pins != nil { results[.pins] = hidden }
    }
    if let refusal = demands.pins.flatMap(emptyPinListRule) { results[.pins] = refusal }
    if load.loader == .webView, results[.pins]?.defects.isEmpty == false {
      results[.pins] = .unknown(.pinsInWebView)
    }
  }

  /// A device takes any path that satisfies it, so the one with the fewest defects counts.
  private mutating func inspect(_ chain: CertificateChain, _ load: Load, _ demands: Demands) {
    let candidates = ChainView.candidates(in: chain, sentAt: load.time).map { view in
      var results: [Check: CheckResult] = [
        .keySize: keySizeRule(view, demands), .signatureHash: signatureRule(view, load, demands),
        .trust: trustRule(view, load, demands),
      ]
      results[.pins] = demands.pins.map { pinRule(view, $0) }
      let cost = (
        results.values.flatMap(\.defects).count, results.values.count { $0.blindSpot != nil }
      )
      return (view: view, results: results, cost: cost)
    }
    guard let best = candidates.min(by: { $0.cost < $1.cost }) else {
      results[.trust] = .short(
        .mark(.unreadable), .ofTrust(.untrusted, .unreadableCertificate))
      return
    }
    results.merge(best.results) { $1 }
    path = best.view.path
    timestampShortage = ATSCapPolicy.timestampShortage(best.view, load, demands)
  }

  private static func whyUnseen(_ tls: TLSFacts, certificate: Bool) -> BlindSpot {
    if certificate, tls.wasResumed { return .resumed }
    if tls.alert != nil || tls.wentUnanswered || tls.proxyRefusal != nil { return .handshakeFailed }
    guard certificate, tls.serverHello?.version.released == .tls13 else { return .notCaptured }
    return tls.keys == .none ? .tls13 : .uselessKeys
  }
}
