import ATSCapFacts

/// What one rule made of one load, under ATS's defaults and any keys that tighten them.
struct CheckResult {
  /// For the matrix. Nil if the rule has nothing to look at.
  var value: Cell.Value?
  var defects: [SeenDefect] = []
  var blindSpot: BlindSpot?
  var caveats: [Caveat] = []

  static let notApplicable = CheckResult()

  static func unknown(_ blindSpot: BlindSpot) -> CheckResult { CheckResult(blindSpot: blindSpot) }

  static func short(_ value: Cell.Value, _ found: SeenDefect) -> CheckResult {
    CheckResult(value: value, defects: [found])
  }

  /// A part of system trust, which has no cell of its own.
  static func distrusted(_ defect: Defect, _ seen: Seen) -> CheckResult {
    CheckResult(defects: [.ofTrust(defect, seen)])
  }
}

/// A defect before the policy is asked about it, and what would excuse it.
struct SeenDefect {
  /// Who objects, which decides whether turning ATS off helps.
  enum Objector {
    case ats
    /// App code may override it where ATS is off or allows insecure loads.
    case systemTrust
    /// No key helps: SSL 3, or the app's own pins.
    case always
  }

  var defect: Defect
  var seen: Seen
  var objector = Objector.ats
  /// An entry that has any of these admits it.
  var admittedBy: [Relaxation] = []
  /// The one of those that is worth suggesting.
  var remedy: Relaxation?
  /// The app's own key that demands more than the defaults, if that is what it falls short of.
  var tightening: Decision?
  /// They hold only if it is blocked.
  var caveats: [Caveat] = []

  init(_ defect: Defect, _ seen: Seen, remedy: Relaxation? = nil) {
    self.defect = defect
    self.seen = seen
    self.remedy = remedy
    admittedBy = remedy.map { [$0] } ?? []
  }

  static func ofTrust(_ defect: Defect, _ seen: Seen) -> SeenDefect {
    var found = SeenDefect(defect, seen)
    found.objector = .systemTrust
    found.admittedBy = [Relaxation(insecureLoads: true)]
    return found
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
