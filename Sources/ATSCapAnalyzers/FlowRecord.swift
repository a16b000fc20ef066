import ATSCapFacts

/// The facts of one flow, as its parsers find them.
final class FlowRecord {
  let toolkit: Toolkit
  var resolvedName: HostName?
  var tls: TLSFacts?
  var tunnelTarget: Authority?
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  var http: HTTPLog
  var gaps: Set<Gap> = []
  /// A message that is unfinished then was given up by its sender, and none of it is lost.
  var endedCleanly = false

  init(_ toolkit: Toolkit) {
    self.toolkit = toolkit
    http = HTTPLog(requests: toolkit.keepsRequests ? RequestList(shelf: toolkit.shelf) : nil)
  }

  func fill(_ facts: inout FlowFacts) {
    facts.tls = tls
    facts.tunnelTarget = tunnelTarget
    facts.http = http.activities
    if let list = http.requests {
      (facts.requests, facts.shelvedRequests) = (list.held, list.shelved)
    }
    facts.gaps = http.gaps.isEmpty ? gaps : gaps.union(http.gaps)
  }
}
