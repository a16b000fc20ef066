import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy
import Testing

/// Members of `NSAppTransportSecurity`, as JSON.
enum ATS {
  static let arbitrary = #""NSAllowsArbitraryLoads": true"#
  static let web = #""NSAllowsArbitraryLoadsInWebContent": true"#
  static let media = #""NSAllowsArbitraryLoadsForMedia": true"#
  static let noLocal = #""NSAllowsLocalNetworking": false"#
  static let niap = #""NSRequiresNIAPTLSPackageVersion": "FCP_v2.1""#

  static let subdomains = #""NSIncludesSubdomains": true"#
  static let http = #""NSExceptionAllowsInsecureHTTPLoads": true"#
  static let noSecrecy = #""NSExceptionRequiresForwardSecrecy": false"#
  static let noNIAP = #""NSExceptionRequiresNIAPTLSPackageVersion": "none""#

  static func minimum(_ version: String) -> String {
    #""NSExceptionMinimumTLSVersion": "TLSv\#(version)""#
  }

  static func all(_ members: String...) -> String { members.joined(separator: ", ") }

  static func entries(_ entries: [String: [String]], under key: String = "NSExceptionDomains")
    -> String
  {
    let members = entries.map { #""\#($0)": {\#($1.joined(separator: ", "))}"# }
    return #""\#(key)": {\#(members.sorted().joined(separator: ", "))}"#
  }

  /// The only entry, for `a.example`.
  static func entry(_ keys: String...) -> String { entries(["a.example": keys]) }

  static func info(_ members: String, beside others: [String: String] = [:]) throws -> PropertyList
  {
    let rest = others.map { #""\#($0)": "\#($1)", "# }.sorted().joined()
    return try PropertyList(source: #"{\#(rest)"NSAppTransportSecurity": {\#(members)}}"#)
  }
}

extension Policy {
  init(ats members: String = "", os: String = "ios26", sdk: String? = nil) throws {
    let info = try ATS.info(members, beside: sdk.map { ["DTSDKName": $0] } ?? [:])
    self.init(info, on: try #require(OSRelease(os)))
  }

  func judge(
    _ url: String, via loader: Loader = .urlSession, version: TLSVersion? = nil,
    suite: CipherSuite? = nil
  ) throws -> Judgement {
    judge(Load(url: try #require(WebURL(url)), via: loader, version: version, suite: suite))
  }

  func judge(
    _ handshake: HandshakeSketch, host: String = "a.example", via loader: Loader = .urlSession
  ) -> Judgement {
    judge(Load(host: HostName(host), via: loader, tls: handshake.facts))
  }
}

extension Judgement {
  var defects: [Defect] { Set(shortfalls.map(\.defect)).sorted() }
}

extension Timestamp {
  /// When sketched traffic was recorded.
  static let sketched = Timestamp(year: 2026, month: 6, day: 1)

  func adding(days: Int, seconds more: Int = 0) -> Timestamp {
    Timestamp(seconds: seconds + days * Self.secondsPerDay + more)
  }
}

extension Certificate {
  /// Sound in every way. Its key's digest is `key`, repeated.
  init(sketching name: String, issuer: String, key byte: UInt8) {
    self.init(digest: name)
    (subject, self.issuer, commonName, isSelfSigned) = (name, issuer, name, name == issuer)
    keyDigest = [UInt8](repeating: byte, count: 32).hex
    (notBefore, notAfter) = (
      Timestamp(year: 2010, month: 1, day: 1), Timestamp(year: 2040, month: 1, day: 1)
    )
    key = PublicKey(algorithm: .rsa, bits: 2048)
    signature = Signature(name: "sha256WithRSAEncryption", algorithm: .rsa, hash: .sha256)
  }
}

/// A TLS 1.2 handshake that meets every rule, until a test changes it.
struct HandshakeSketch: Sendable {
  var version = TLSVersion.tls12
  var suite: CipherSuite = 0xC02F
  var hello = ClientHello(moment: Moment(frame: 4), legacyVersion: .tls12)
  var hasExtendedMasterSecret: Bool? = true
  /// Leaf first. Empty if none was seen.
  var certificates: [Certificate]
  var ending = CertificationPath.Ending.systemRoot
  var fault: CertificationPath.Fault?
  var otherPaths: [CertificationPath] = []
  var isWhole = true
  var time: Timestamp? = .sketched
  /// All else about it.
  var rest = TLSFacts()

  init(for host: String = "a.example", _ change: (inout HandshakeSketch) -> Void = { _ in }) {
    var leaf = Certificate(sketching: host, issuer: "Issuer", key: 0)
    (leaf.notBefore, leaf.notAfter) = (
      Timestamp.sketched.adding(days: -30), Timestamp.sketched.adding(days: 60)
    )
    (leaf.usage, leaf.embeddedSCTLogs) = (.server, 3)
    if let address = IPAddress(host) { leaf.addresses = [address] } else { leaf.dnsNames = [host] }
    certificates = [
      leaf, Certificate(sketching: "Issuer", issuer: "Root", key: 1),
      Certificate(sketching: "Root", issuer: "Root", key: 2),
    ]
    hello.serverName = leaf.dnsNames.first
    hello.versions = [.tls13, .tls12]
    hello.extensions = [.extendedMasterSecret, .signatureAlgorithms]
    hello.signatureSchemes = [0x0403, 0x0804, 0x0401, 0x0805, 0x0805]
    rest.wasAccepted = true
    change(&self)
  }

  var leaf: Certificate {
    get { certificates[0] }
    set { certificates[0] = newValue }
  }

  mutating func expire() { leaf.notAfter = Timestamp.sketched.adding(days: -1) }

  mutating func hideUnderTLS13() { (version, suite, certificates) = (.tls13, 0x1301, []) }

  var facts: TLSFacts {
    var tls = rest
    var answer = ServerHello(moment: Moment(frame: 6), version: version, suite: suite)
    answer.hasExtendedMasterSecret = hasExtendedMasterSecret
    (tls.clientHello, tls.serverHello) = (hello, answer)
    guard !certificates.isEmpty else { return tls }
    let path = CertificationPath(certificates: certificates, ending: ending, fault: fault)
    tls.chain = CertificateChain(digests: ["\(path)"], isWhole: isWhole, paths: [path] + otherPaths)
    tls.chainMoment = Moment(frame: 7, time: time)
    return tls
  }
}
