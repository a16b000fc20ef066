import ATSCapAttribution
import ATSCapFacts
package import ATSCapLeaks

/// All the captured text that an assessment holds is masked here, once every recording of the run
/// is read and before any sentence is made of it. Host names stay, since ids are made of them.
extension Assessment {
  package mutating func mask(with masker: Masker) {
    for index in hosts.indices { hosts[index].mask(with: masker) }
    for index in refusals.indices {
      refusals[index].url = refusals[index].url.map(masker.masked(url:))
    }
    for index in setAside.indices { setAside[index].reason.mask(with: masker) }
    setAside = setAside.folded()
    build?.mask(with: masker)
  }
}

extension BuildInventory {
  fileprivate mutating func mask(with masker: Masker) {
    for index in endpoints.indices {
      endpoints[index].urls = Set(endpoints[index].urls.map(masker.masked(url:))).sorted()
    }
  }
}

extension HostRow {
  fileprivate mutating func mask(with masker: Masker) {
    for index in leaks.indices { leaks[index].mask(with: masker) }
    for index in disclosures.indices { disclosures[index].mask(with: masker) }
    for index in examples.indices { examples[index].mask(with: masker) }
    sdk?.mask(with: masker)
  }
}

extension LeakEvidence {
  fileprivate mutating func mask(with masker: Masker) {
    value = leak.maskedValue
    place = masker.masked(place: place)
    method = method.map(masker.masked(name:))
  }
}

extension Example {
  fileprivate mutating func mask(with masker: Masker) {
    process = process.map(masker.masked(name:))
    redirectTo = redirectTo.map(masker.masked(url:))
    request = request.map {
      Request(
        method: masker.masked(name: $0.method), target: masker.masked(url: $0.target),
        userAgent: $0.userAgent.map(masker.masked(text:)), status: $0.status, position: $0.position)
    }
  }
}

extension SDKMatch {
  fileprivate mutating func mask(with masker: Masker) {
    version = version.map(masker.masked(name:))
    evidence = evidence.map { sign in
      guard case .userAgent(let product) = sign else { return sign }
      return .userAgent(product: masker.masked(name: product))
    }.uniqued(by: \.self)
  }
}

extension SetAsideReason {
  fileprivate mutating func mask(with masker: Masker) {
    switch self {
    case .systemProcess(let name): self = .systemProcess(name: masker.masked(name: name))
    case .otherProcess(let name): self = .otherProcess(name: masker.masked(name: name))
    case .systemUserAgent(let name): self = .systemUserAgent(name: masker.masked(text: name))
    case .otherUserAgent(let name): self = .otherUserAgent(name: masker.masked(text: name))
    case .certificateCheck, .portalProbe, .privacyReport, .safari, .appleHost, .worded: break
    }
  }
}
