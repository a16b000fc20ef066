import ATSCapFacts

/// What one rule made of one load, under ATS's defaults and any keys that tighten them.
struct Outcome {
  /// A few words for the matrix: `TLSv1.2`, `RSA-2048`. Nil if the rule has nothing to look at.
  var seen: String?
  var flaws: [Flaw] = []
  var blindSpot: BlindSpot?
  var caveats: [Caveat] = []

  static let notApplicable = Outcome()

  static func unknown(_ blindSpot: BlindSpot) -> Outcome { Outcome(blindSpot: blindSpot) }

  static func short(_ seen: String, _ flaw: Flaw) -> Outcome { Outcome(seen: seen, flaws: [flaw]) }
}

/// A defect, and what would excuse it.
struct Flaw {
  /// Who objects, which decides whether turning ATS off helps.
  enum Objector {
    case ats
    /// App code may override it where ATS is off or allows insecure loads.
    case systemTrust
    /// No key helps: SSL 3, or the app's own pins.
    case always
  }

  var defect: Defect
  /// A phrase with the value seen: `TLSv1.0`, `a certificate that expired on 2026-01-31`.
  var seen: String
  var objector = Objector.ats
  /// An entry that has any of these admits it.
  var admittedBy: [Relaxation] = []
  /// The one of those that is worth suggesting.
  var remedy: Relaxation?
  /// The app's own key that demands more than the defaults, if that is what it falls short of.
  var tightening: Decision?
  /// They hold only if it is blocked.
  var caveats: [Caveat] = []

  init(_ defect: Defect, _ seen: String, remedy: Relaxation? = nil) {
    self.defect = defect
    self.seen = seen
    self.remedy = remedy
    admittedBy = remedy.map { [$0] } ?? []
  }

  static func ofTrust(_ defect: Defect, _ seen: String) -> Flaw {
    var flaw = Flaw(defect, seen)
    flaw.objector = .systemTrust
    flaw.admittedBy = [Relaxation(insecureLoads: true)]
    return flaw
  }
}

/// What is asked of one host before any key relaxes it.
struct Demands {
  let os: Version
  /// Set if the entry asks for TLS 1.3.
  var tls13: Decision?
  /// Set if NIAP's package is in force.
  var niap: Decision?
  var pins: Pins?
}
