import ATSCapFacts
import ATSCapPolicy

/// ATS judges the host in the URL, so the surest sign of that names a flow.
///
/// These run for every flow, and are inlined because a call copies the facts that it is handed.
extension Observation.Key {
  @inline(always)
  init(handshake tls: TLSFacts, in flow: FlowFacts) {
    let hello = tls.$clientHello
    let (host, naming) = Self.name(from: hello, tls, in: flow)
    let port = flow.tunnelTarget?.port ?? flow.server.port
    self.init(
      host: host, naming: naming, owner: flow.owner,
      tls: Observation.TLSTraits(tls, port: port))
  }

  @inline(always)
  init(_ activity: HTTPActivity, in flow: FlowFacts) {
    if activity.isEncrypted, let tls = flow.tls {
      self.init(handshake: tls, in: flow)
      // HTTP/2 shares a connection among the hosts that its certificate names. Any other host in
      // the header was put there by hand, and is not the URL's.
      if let named = activity.host?.host,
        tls.$clientHello?.value.serverName == nil || tls.chain?.leaf?.names(named) ?? true
      {
        (host, naming) = (named, .seen)
      }
    } else {
      let (host, naming) = activity.host.map { ($0.host, .seen) } ?? Self.fallbackName(of: flow)
      let isLate = naming == .addressOnly && activity.requestCount == 0 && !flow.sawOpening
      self.init(host: host, naming: isLate ? .beforeRecording : naming, owner: flow.owner)
    }
    (userAgent, style) = (activity.userAgent, activity.style)
    isCertificateCheck = activity.isCertificateCheck
  }

  @inline(always)
  private static func name(from hello: Boxed<ClientHello>.Box?, _ tls: TLSFacts, in flow: FlowFacts)
    -> (
      HostName, Observation.Naming
    )
  {
    guard let hello else { return fallbackName(of: flow) }
    if let host = hello.value.serverName.flatMap(Authority.init)?.host {
      // Browsers send the extension as a decoy beside the true name, and real ECH needs TLS 1.3.
      let mayBeCover =
        hello.value.extensions.contains(.encryptedClientHello) && flow.resolvedName != host
        && tls.serverHello?.version ?? .tls13 >= .tls13
      return (host, mayBeCover ? .possibleCover : .seen)
    }
    // A client sends no name when the URL holds an address. Those from before TLS 1.2 often sent
    // none at all.
    let (host, naming) = fallbackName(of: flow)
    let wouldHaveNamed = hello.value.isWhole && hello.value.highestVersion >= .tls12
    return (host, naming == .addressOnly && wouldHaveNamed ? .seen : naming)
  }

  private static func fallbackName(of flow: FlowFacts) -> (HostName, Observation.Naming) {
    if let target = flow.tunnelTarget { return (target.host, .seen) }
    let host = flow.resolvedName ?? HostName(flow.server.address)
    return (host, host.address == nil ? .resolved : .addressOnly)
  }
}
