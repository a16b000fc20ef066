import ATSCapFacts

// The rules for what the two hellos agreed on.

func httpsRule(_ load: Load) -> Outcome {
  guard load.tls == nil else { return Outcome(seen: "HTTPS") }
  return .short("HTTP", Flaw(.cleartext, "cleartext HTTP", remedy: Relaxation(insecureLoads: true)))
}

func versionRule(_ version: TLSVersion, _ load: Load, _ demands: Demands) -> Outcome {
  let released = version.released
  var outcome = Outcome(seen: version.name)
  if released == .tls13, demands.os < Version(12, 2) { outcome.caveats = [.tls13TooNew] }
  guard released < (demands.tls13 == nil ? .tls12 : .tls13) || released > .tls13 else {
    return outcome
  }
  let isSettable = TLSVersion.settable.contains(released)
  var flaw = Flaw(
    .tlsVersion, version.name,
    remedy: isSettable && demands.tls13 == nil ? Relaxation(minimumVersion: released) : nil)
  flaw.tightening = isSettable ? demands.tls13 : nil
  if !isSettable { flaw.objector = .always }
  if load.tls?.clientHello.map({ $0.isWhole && $0.highestVersion <= version }) == true {
    flaw.caveats = [.oldClient]
  }
  outcome.flaws = [flaw]
  return outcome
}

/// A suite that only lacks forward secrecy is left to the next rule, so that it is named once.
func cipherRule(_ suite: CipherSuite, _ load: Load, _ demands: Demands) -> Outcome {
  var flaw = Flaw(.cipherSuite, suite.name)
  switch SuiteGroup(of: suite, on: demands.os, niap: demands.niap != nil) {
  case .standard, .withoutForwardSecrecy: return masterSecretRule(suite, load, demands)
  case .undocumented: return Outcome(seen: suite.name, blindSpot: .suiteUndocumented)
  case .refusedByNIAP: flaw.tightening = demands.niap
  case .systemOnly: flaw.remedy = demands.niap == nil ? .anySuite : nil
  case .refused: break
  }
  flaw.admittedBy = [.anySuite]
  flaw.caveats = load.assumesSoundness ? [] : [.widerOffer]
  return .short(suite.name, flaw)
}

func forwardSecrecyRule(_ suite: CipherSuite, _ load: Load, _ demands: Demands) -> Outcome {
  guard SuiteGroup(of: suite, on: demands.os, niap: demands.niap != nil) == .withoutForwardSecrecy
  else {
    // To ATS, DHE is not forward secrecy.
    let hasIt = suite.isForTLS13 || suite.name.hasPrefix("TLS_ECDHE_")
    return hasIt ? Outcome(seen: "yes") : .notApplicable
  }
  var flaw = Flaw(
    .forwardSecrecy, "\(suite.name), which has no forward secrecy",
    remedy: Relaxation(noForwardSecrecy: true))
  flaw.caveats = load.assumesSoundness ? [] : [.widerOffer]
  return .short("no", flaw)
}

/// NIAP's package wants Extended Master Secret (RFC 7627) with TLS 1.2.
private func masterSecretRule(_ suite: CipherSuite, _ load: Load, _ demands: Demands) -> Outcome {
  let met = Outcome(seen: suite.name)
  guard demands.niap != nil, !suite.isForTLS13, let hello = load.tls?.serverHello else {
    return met
  }
  guard let hasIt = hello.hasExtendedMasterSecret else {
    return Outcome(seen: suite.name, blindSpot: .notCaptured)
  }
  guard !hasIt else { return met }
  var flaw = Flaw(.niap, "TLS 1.2 without Extended Master Secret")
  flaw.tightening = demands.niap
  if load.tls?.clientHello?.extensions.contains(.extendedMasterSecret) == false {
    flaw.caveats = [.oldClient]
  }
  return .short(suite.name, flaw)
}
