package import ATSCapFacts

/// Where a probe will connect, and what it leaves out. Making one opens no socket.
package struct Plan: Sendable {
  package struct Step: Sendable {
    package let target: ProbeTarget
    /// The target itself, unless a route leads elsewhere.
    package let destination: ProbeTarget
    let offers: [TLSOffer]
    let mayBePrivate: Bool
  }

  package private(set) var steps: [Step] = []
  package private(set) var skipped: [SkippedHost]

  /// `allowsPrivate` lets a recording lead to local names and private addresses.
  package init(_ request: ProbeRequest, routes: [Route], allowsPrivate: Bool) {
    skipped = request.skipped
    // The limit must not drop a host that the user named for one that a recording did.
    for wish in request.wishes.filter(\.isNamed) + request.wishes.filter({ !$0.isNamed }) {
      let (target, route) = (wish.target, routes.first { $0.matches(wish.target) })
      let mayBePrivate = allowsPrivate || wish.isNamed || route?.choosesHost == true
      if let reason = objection(to: target, mayBePrivate: mayBePrivate) {
        skipped.append(SkippedHost(host: target.host, reason: reason))
        continue
      }
      let destination = ProbeTarget(
        host: route?.newHost ?? target.host, port: route?.newPort ?? target.port)
      steps.append(
        Step(
          target: target, destination: destination, offers: wish.offers, mayBePrivate: mayBePrivate)
      )
    }
    steps.sort { $0.target < $1.target }
    skipped = Set(skipped).sorted()
  }

  private func objection(to target: ProbeTarget, mayBePrivate: Bool) -> SkippedHost.Reason? {
    guard target.host.isWellFormed, target.port > 0 else { return .malformed }
    if !mayBePrivate, target.host.isLocalName { return .localName }
    if !mayBePrivate, target.host.address?.isPublic == false { return .privateAddress }
    return steps.count < ProbeTarget.limit ? nil : .overLimit
  }
}
