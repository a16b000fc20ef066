package import ATSCapFacts

/// Something about the run itself, rather than about a host.
package struct Warning: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Ranked {
    case noAppTraffic = "no-app-traffic"
    case probeAsCapture = "probe-as-capture"
    case deviceLog = "device-log"
    case rotatedParts = "rotated-parts"
    case damagedInput = "damaged-input"
    case undecodedFrames = "undecoded-frames"
    case privateRelay = "private-relay"
    case intercepted
    case limitReached = "limit-reached"
    case incompleteFlows = "incomplete-flows"
    case noClock = "no-clock"
    case keyLog = "key-log"
    case guessedOwner = "guessed-owner"
    case notProbed = "not-probed"
    case noHTTPS = "no-https"
    case unknownRelease = "unknown-release"
    case mergedPolicies = "merged-policies"
    case otherBaseline = "other-baseline"
    case rotatingHosts = "rotating-hosts"
    case staleWaiver = "stale-waiver"
  }

  package var kind: Open<Kind>
  /// The file or name that it is about, with whatever else tells it from others of its kind.
  package var subject: String
  package var message: String
  /// A `not-fully-read` finding says the same, so people are not shown both.
  package var repeatsFinding = false

  package init(_ kind: Kind, about subject: String, _ message: String) {
    self.init(kind: .known(kind), subject: subject, message: message)
  }

  package init(kind: Open<Kind>, subject: String, message: String) {
    self.kind = kind
    self.subject = subject
    self.message = message
  }
}
