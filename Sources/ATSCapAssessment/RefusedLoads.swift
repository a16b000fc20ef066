package import ATSCapEvidence
package import ATSCapFacts

/// The loads of one bundle that a device refused, for one host and cause.
package struct RefusedLoads: Equatable, Sendable {
  /// Nil if the log hides it.
  package var host: HostName?
  package var cause: Open<Refusal.Cause>
  /// The extension, watch app or App Clip that made them; nil for the app itself.
  package var bundle: String?
  /// The system's process that made them for some app. A log does not say which.
  package var delegate: String?
  package var failedChecks: [TrustCheck] = []
  package var isProven = true
  /// Under the app's policy, the device would not have asked for what it found missing.
  package var contradictsPolicy = false
  /// Of the first load. Masked, unless the run had `--reveal`.
  package var url: String?
  package var count: Int
  package var first: Citation

  package init(host: HostName?, cause: Open<Refusal.Cause>, count: Int, first: Citation) {
    self.host = host
    self.cause = cause
    self.count = count
    self.first = first
  }

  /// Both that the device refused them, and that they are the app's.
  package var isCertain: Bool { isProven && delegate == nil }
}

extension [RefusedLoads] {
  private struct Identity: Hashable {
    let host: HostName?
    let cause: Open<Refusal.Cause>
    let bundle: String?
    let delegate: String?
  }

  /// The certain ones first, and those with a name before those without.
  func folded() -> [RefusedLoads] {
    var all = sorted { $0.first < $1.first }.folded {
      Identity(host: $0.host, cause: $0.cause, bundle: $0.bundle, delegate: $0.delegate)
    } _: { loads, later in
      loads.count.increase(by: later.count)
      loads.failedChecks = Set(loads.failedChecks + later.failedChecks).sorted()
      loads.isProven = loads.isProven || later.isProven
      loads.contradictsPolicy = loads.contradictsPolicy || later.contradictsPolicy
    }
    all.sort(
      on: { ($0.isCertain ? 0 : 1, $0.host == nil ? 1 : 0, $0.host?.description ?? "", $0.first) },
      by: <)
    return all
  }
}

extension Assessment {
  /// Whether a log holds some of the app's lines, and so could have shown a refusal.
  package var hasAppLog: Bool { captures.contains { $0.holdsAppLines == true } }

  /// Whether the device refused a certificate of a host whose recorded ones our rules admit.
  package func contradictsRecording(_ loads: RefusedLoads) -> Bool {
    guard loads.isCertain, loads.cause == .certificate || loads.cause == .systemTrust,
      let row = hosts.first(where: { $0.host == loads.host }), row.checks[.trust]?.status == .pass
    else { return false }
    return row.checks.allSatisfy { check, cell in
      check == .https || (cell.status != .blocked && cell.status != .unknown)
    }
  }

  /// What the device refused although our rules admit it.
  package var contradictions: [RefusedLoads] {
    refusals.filter { $0.contradictsPolicy || contradictsRecording($0) }
  }
}
