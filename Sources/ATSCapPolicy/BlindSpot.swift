import ATSCapFacts

/// Why a check could not be made. Where flows differ, the one that showed the most counts.
package enum BlindSpot: String, CaseIterable, Ranked {
  case lostFlow = "lost-flow"
  case probeIntercepted = "probe-intercepted"
  case probeRefused = "probe-refused"
  case probeNotTLS = "probe-not-tls"
  case probeTimedOut = "probe-timed-out"
  case probeUnreachable = "probe-unreachable"
  case probeUnresolved = "probe-unresolved"
  case probePrivateAddress = "probe-private-address"
  case intercepted
  case refusedByClient = "refused-by-client"
  case tooFewTimestamps = "too-few-scts"
  case rootNotAtHand = "root-not-at-hand"
  case unlistedRoot = "unlisted-root"
  case restrictedRoot = "restricted-root"
  case expiredIssuer = "expired-issuer"
  case fetchableIssuer = "fetchable-issuer"
  case olderThanList = "older-than-list"
  case noClock = "no-clock"
  case nameUnknown = "name-unknown"
  case suiteUndocumented = "suite-undocumented"
  case pinsInWebView = "pins-in-web-view"
  case uselessKeys = "useless-keys"
  case tls13
  case resumed
  case handshakeFailed = "handshake-failed"
  case notCaptured = "not-captured"
  case har
  case encryptedHello = "ech"

  /// Whether a handshake of our own with the server shows what is missing.
  var isSettledByProbe: Bool {
    [
      .intercepted, .tooFewTimestamps, .olderThanList, .noClock, .suiteUndocumented, .uselessKeys,
      .tls13, .resumed, .handshakeFailed, .notCaptured, .har,
    ].contains(self)
  }
}
