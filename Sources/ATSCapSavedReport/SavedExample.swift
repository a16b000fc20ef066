import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

struct SavedExample: Codable {
  let verdict: Verdict
  let first: SavedCitation
  let time: String?
  let address: String?
  let port: UInt16
  let transport: String
  let displayFilter: String?
  let process: String?
  let via: Loader
  let stack: Open<NetworkStack>
  let tls: SavedHandshake?
  let request: SavedRequest?
  let redirectTo: String?

  init(_ example: Example) {
    verdict = example.verdict
    first = SavedCitation(example.first)
    time = example.time
    address = example.address
    port = example.port
    transport = example.transport
    displayFilter = example.displayFilter
    process = example.process
    via = example.via
    stack = example.stack
    tls = example.tls.map(SavedHandshake.init)
    request = example.request.map(SavedRequest.init)
    redirectTo = example.redirectTo
  }

  func restored(_ origins: Origins) -> Example {
    var example = Example(
      verdict: verdict, first: first.restored(origins), port: port, transport: transport, via: via,
      stack: stack)
    (example.time, example.address, example.displayFilter) = (time, address, displayFilter)
    (example.process, example.redirectTo) = (process, redirectTo)
    (example.tls, example.request) = (tls?.restored, request?.restored)
    return example
  }
}

struct SavedHandshake: Codable {
  let version: String?
  let cipherSuite: String?
  let alpn: String?
  let ja4: String?
  let resumed: Bool
  let chain: [SavedCertificate]

  init(_ tls: Example.Handshake) {
    version = tls.version
    cipherSuite = tls.cipherSuite
    alpn = tls.alpn
    ja4 = tls.ja4
    resumed = tls.resumed
    chain = tls.chain.map(SavedCertificate.init)
  }

  var restored: Example.Handshake {
    Example.Handshake(
      version: version, cipherSuite: cipherSuite, alpn: alpn, ja4: ja4, resumed: resumed,
      chain: chain.map(\.restored))
  }
}

struct SavedCertificate: Codable {
  let subject: String
  let issuer: String
  let notBefore: String
  let notAfter: String
  let key: String
  let signature: String
  let sha256: String

  init(_ certificate: CertificateSummary) {
    subject = certificate.subject
    issuer = certificate.issuer
    notBefore = certificate.notBefore
    notAfter = certificate.notAfter
    key = certificate.key
    signature = certificate.signature
    sha256 = certificate.sha256
  }

  var restored: CertificateSummary {
    CertificateSummary(
      subject: subject, issuer: issuer, notBefore: notBefore, notAfter: notAfter, key: key,
      signature: signature, sha256: sha256)
  }
}

struct SavedRequest: Codable {
  let method: String
  let target: String
  let userAgent: String?
  let status: Int?
  let frame: Int

  init(_ request: Example.Request) {
    method = request.method
    target = request.target
    userAgent = request.userAgent
    status = request.status
    frame = request.position
  }

  var restored: Example.Request {
    Example.Request(
      method: method, target: target, userAgent: userAgent, status: status, position: frame)
  }
}

struct SavedTimeline: Codable {
  struct Bucket: Codable {
    let start: Int
    let flowCount: Int
  }

  let secondsPerBucket: Int
  let buckets: [Bucket]

  init(_ timeline: Timeline) {
    secondsPerBucket = timeline.secondsPerBucket
    buckets = timeline.buckets.map { Bucket(start: $0.start, flowCount: $0.flowCount) }
  }

  var restored: Timeline {
    buckets.reduce(into: Timeline(secondsPerBucket: secondsPerBucket)) {
      $0.add($1.flowCount, at: Timestamp(seconds: $1.start))
    }
  }
}
