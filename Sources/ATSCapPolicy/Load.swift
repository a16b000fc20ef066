package import ATSCapFacts

/// One thing that ATS is asked to allow.
package struct Load: Sendable {
  package var host: HostName
  package var loader: Loader
  /// Nil for cleartext.
  package var tls: TLSFacts?
  package var version: TLSVersion?
  package var suite: CipherSuite?
  /// When the certificate was sent.
  package var time: Timestamp?
  /// False if `host` is only where the packets went, or what DNS suggests.
  package var isNameCertain = true
  /// Only its response was recorded, from an address that no name is known for.
  package var predatesRecording = false
  /// Why the TLS facts say nothing about the server, if they do not.
  package var veil: BlindSpot?
  /// Why some of them are missing, if that is down to the kind of recording.
  package var unrecorded: BlindSpot?
  /// For a load that is described rather than recorded: what is not stated is sound.
  var assumesSoundness = false

  /// A recorded load.
  package init(host: HostName, via loader: Loader = .urlSession, tls: TLSFacts?) {
    self.host = host
    self.loader = loader
    self.tls = tls
    version = tls?.version
    suite = tls?.serverHello?.suite
    time = tls?.chainMoment?.time
  }

  /// A described load. A suite without a version stands for the newest that has it.
  package init(url: WebURL, via loader: Loader, version: TLSVersion?, suite: CipherSuite?) {
    self.init(host: url.authority.host, via: loader, tls: url.isSecure ? TLSFacts() : nil)
    self.version = version ?? suite.map { $0.isForTLS13 ? .tls13 : .tls12 }
    self.suite = suite
    assumesSoundness = true
  }
}
