import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

/// What one host asks of a policy that is to admit all that a key can, and all that today's does.
struct HostNeeds {
  let row: HostRow
  /// The shortfalls that a key admits, each with that key as its `remedy`.
  let shortfalls: [HostShortfall]
  /// The keys of today's entry that the recording shows neither needed nor spare.
  let unproven: Relaxation
  /// Whether some load was decided by an entry of the app's.
  let usesEntry: Bool

  init(of row: HostRow, in bundle: String?, under entry: ExceptionEntry?) {
    self.row = row
    usesEntry = row.policyUses.contains { $0.bundle == bundle && $0.domain != nil }
    shortfalls = row.shortfalls.filter { $0.bundle == bundle && $0.bypassedBy == nil }.compactMap {
      var need = $0
      if need.verdict != .blocked { need.remedy = need.remedy ?? need.reliesOn ?? need.lastResort }
      return need.remedy == nil ? nil : need
    }
    var keys = entry.flatMap { $0.isBuiltIn ? nil : $0.relaxation } ?? Relaxation()
    if !row.hidesHandshake { keys = Relaxation(insecureLoads: keys.insecureLoads) }
    // That key also lets the app trust a CA of its own, which only the certificate would show.
    if row.checks[.trust]?.status != .unknown { keys.insecureLoads = false }
    unproven = keys
  }

  var keys: Relaxation {
    // Insecure loads admit a weak key too.
    let others = Relaxation(
      covering: shortfalls.filter { $0.defect != .weakKey }.compactMap(\.remedy))
    return others.insecureLoads ? others : Relaxation(covering: shortfalls.compactMap(\.remedy))
  }

  var needsOnlyHTTPS: Bool {
    row.httpsWorks == true && !shortfalls.isEmpty
      && shortfalls.allSatisfy { $0.defect == .cleartext }
  }

  /// No relaxing key admits what NIAP's package refuses.
  var mustLeaveNIAP: Bool { shortfalls.contains { $0.defect == .niap } }
}

extension HostShortfall {
  /// Keys that admit it, though they are never suggested for a load that fails today.
  fileprivate var lastResort: Relaxation {
    switch (defect, seen) {
    case (_, .version(let version)): Relaxation(minimumVersion: version)
    case (.niap, _): Relaxation()
    case (.cipherSuite, _): .anySuite
    case (.forwardSecrecy, _): Relaxation(noForwardSecrecy: true)
    default: Relaxation(insecureLoads: true)
    }
  }
}
