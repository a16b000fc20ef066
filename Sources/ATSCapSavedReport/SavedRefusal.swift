import ATSCapAssessment
import ATSCapFacts

struct SavedRefusal: Codable {
  let host: String?
  let cause: Open<Refusal.Cause>
  let bundle: String?
  let delegate: String?
  let failedChecks: [String]
  let isProven: Bool
  let contradictsPolicy: Bool
  let url: String?
  let count: Int
  let first: SavedCitation

  init(_ loads: RefusedLoads) {
    host = loads.host?.description
    cause = loads.cause
    bundle = loads.bundle
    delegate = loads.delegate
    failedChecks = loads.failedChecks.map(\.rawValue)
    isProven = loads.isProven
    contradictsPolicy = loads.contradictsPolicy
    url = loads.url
    count = loads.count
    first = SavedCitation(loads.first)
  }

  func restored(_ origins: Origins) -> RefusedLoads {
    var loads = RefusedLoads(
      host: host.map(HostName.init), cause: cause, count: count, first: first.restored(origins))
    (loads.bundle, loads.delegate, loads.url) = (bundle, delegate, url)
    (loads.isProven, loads.contradictsPolicy) = (isProven, contradictsPolicy)
    loads.failedChecks = failedChecks.map(TrustCheck.init)
    return loads
  }
}
