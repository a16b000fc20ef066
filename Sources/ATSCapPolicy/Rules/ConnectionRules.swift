import ATSCapFacts

// The rules for what the two hellos agreed on.

func httpsRule(_ load: Load) -> CheckResult {
  guard load.tls == nil else { return CheckResult(value: .mark(.https)) }
  return .short(
    .mark(.http), SeenDefect(.cleartext, .cleartext, remedy: Relaxation(insecureLoads: true)))
}

func versionRule(_ version: TLSVersion, _ load: Load, _ demands: Demands) -> CheckResult {
  let released = version.released
  var result = CheckResult(value: .version(version))
  if released == .tls13, demands.os < Version(12, 2) { result.caveats = [.tls13TooNew] }
  guard released < (demands.tls13 == nil ? .tls12 : .tls13) || released > .tls13 else {
    return result
  }
  let isSettable = TLSVersion.settable.contains(released)
  var found = SeenDefect(
    .tlsVersion, .version(name: version),
    remedy: isSettable && demands.tls13 == nil ? Relaxation(minimumVersion: released) : nil)
  found.tightening = isSettable ? demands.tls13 : nil
  if !isSettable { found.objector = .always }
  if load.tls?.clientHello.map({ $0.isWhole && $0.highestVersion <= version }) == true {
    found.caveats = [.oldClient]
  }
  result.defects = [found]
  return result
}

/// A suite that only lacks forward secrecy is left to the next rule, so that it is named once.
func cipherRule(_ suite: CipherSuite, _ load: Load, _ demands: Demands) -> CheckResult {
  var found = SeenDefect(.cipherSuite, .suite(name: suite))
  switch SuiteGroup(of: suite, on: demands.os, niap: demands.niap != nil) {
  case .standard, .withoutForwardSecrecy: return masterSecretRule(suite, load, demands)
  case .undocumented: return CheckResult(value: .name(suite.name), blindSpot: .suiteUndocumented)
  case .refusedByNIAP: found.tightening = demands.niap
  case .systemOnly: found.remedy = demands.niap == nil ? .anySuite : nil
  case .refused: break
  }
  found.admittedBy = [.anySuite]
  found.caveats = load.assumesSoundness ? [] : [.widerOffer]
  return .short(.name(suite.name), found)
}

func forwardSecrecyRule(_ suite: CipherSuite, _ load: Load, _ demands: Demands) -> CheckResult {
  guard SuiteGroup(of: suite, on: demands.os, niap: demands.niap != nil) == .withoutForwardSecrecy
  else {
    // To ATS, DHE is not forward secrecy.
    let hasIt = suite.isForTLS13 || suite.name.hasPrefix("TLS_ECDHE_")
    return hasIt ? CheckResult(value: .mark(.yes)) : .notApplicable
  }
  var found = SeenDefect(
    .forwardSecrecy, .noForwardSecrecy(suite: suite),
    remedy: Relaxation(noForwardSecrecy: true))
  found.caveats = load.assumesSoundness ? [] : [.widerOffer]
  return .short(.mark(.no), found)
}

/// NIAP's package wants Extended Master Secret (RFC 7627) with TLS 1.2.
private func masterSecretRule(_ suite: CipherSuite, _ load: Load, _ demands: Demands) -> CheckResult
{
  let met = CheckResult(value: .name(suite.name))
  guard demands.niap != nil, !suite.isForTLS13, let hello = load.tls?.serverHello else {
    return met
  }
  guard let hasIt = hello.hasExtendedMasterSecret else {
    return CheckResult(value: .name(suite.name), blindSpot: .notCaptured)
  }
  guard !hasIt else { return met }
  var found = SeenDefect(.niap, .noExtendedMasterSecret)
  found.tightening = demands.niap
  if load.tls?.clientHello?.extensions.contains(.extendedMasterSecret) == false {
    found.caveats = [.oldClient]
  }
  return .short(.name(suite.name), found)
}
