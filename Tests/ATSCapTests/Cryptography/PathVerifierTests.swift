import ATSCapFacts
import ATSCapWire
import Testing

@testable import ATSCapCryptography

/// The chains on which Apple and libcrypto differ.
@Suite struct PathVerifierTests {
  /// Sound, until a test changes it.
  private struct Drafts {
    static let isCA = [UInt8].certificateExtension(
      "2.5.29.19", critical: true, .sequence(.tagged(1, [0xFF])))

    var leaf = CertificateDraft("Leaf", issuer: "Issuer", extensions: [])
    var issuer = CertificateDraft("Issuer", issuer: "Root", extensions: [isCA])
    var root = CertificateDraft("Root", issuer: "Root", extensions: [isCA])
    var names = dns("a.example")
    var areNamesCritical = false

    subscript(subject: String) -> CertificateDraft {
      get { subject == "Leaf" ? leaf : subject == "Issuer" ? issuer : root }
      set {
        if subject == "Leaf" { leaf = newValue }
        if subject == "Issuer" { issuer = newValue }
        if subject == "Root" { root = newValue }
      }
    }
  }

  private static func dns(_ name: String) -> [UInt8] { .tagged(0x82, .text(name)) }
  private static let registeredID = [UInt8].tagged(0x88, [42, 3, 4])
  private static let null = [UInt8].tagged(5, [])

  private func path(_ change: (inout Drafts) -> Void) throws -> CertificationPath {
    var drafts = Drafts()
    change(&drafts)
    drafts.leaf.add("2.5.29.17", critical: drafts.areNamesCritical, .sequence(drafts.names))
    let key = try SigningKey()
    let root = try drafts.root.signed(with: key)
    let store = TrustStore(
      added: [try AddedRoots(Reader(root), name: "root")], consultsLocalStore: false)
    let list = try [drafts.leaf, drafts.issuer].flatMap { try $0.signed(with: key).counted(3) }
    let paths = ChainReader(store: store).chain(from: Reader(list), isWhole: true)?.paths
    try #require(paths?.map(\.ending) == [.addedRoot])
    return try #require(paths?.first)
  }

  private func fault(_ change: (inout Drafts) -> Void) throws -> Fault? {
    switch try path(change).fault {
    case .unverified(let cause): .libcrypto(cause)
    case .refused(let certificate, let why): .apple(certificate.subject, why)
    case nil: nil
    }
  }

  private enum Fault: Equatable {
    case libcrypto(String)
    case apple(String, CertificationPath.Refusal)
  }

  @Test(arguments: ["Leaf", "Issuer", "Root"]) func noExtensionMayOccurTwice(subject: String) throws
  {
    #expect(try fault { $0[subject].add("1.2.3", Self.null) } == nil)
    let twice = try fault { for _ in 0..<2 { $0[subject].add("1.2.3", Self.null) } }
    #expect(twice == .apple(subject, .duplicateExtension(identifier: "1.2.3")))
  }

  @Test(arguments: ["Leaf", "Issuer", "Root"])
  func onlyTheAnchorMayHaveAnUnknownCriticalExtension(subject: String) throws {
    // libcrypto knows the last, a list of AS numbers, and Apple does not.
    for identifier in ["1.2.3", "1.2.840.113635.100.60.1", "1.3.6.1.5.5.7.1.8"] {
      let found = try fault { $0[subject].add(identifier, critical: true, .sequence()) }
      let refusal = Fault.apple(subject, .unknownCriticalExtension(identifier: identifier))
      #expect(found == (subject == "Root" ? nil : refusal))
    }
  }

  @Test(
    arguments: [
      ("1.3.6.1.5.5.7.1.1", .sequence(.sequence(.oid("1.3.6.1.5.5.7.48.1"), dns("a.example")))),
      ("2.5.29.18", .sequence(dns("a.example"))), ("2.5.29.14", .tagged(4, [1])),
      ("1.3.6.1.5.5.7.1.3", .sequence()), ("1.2.840.113635.100.6.27.1", null),
    ] as [(String, [UInt8])])
  func whatAppleParsesMayBeCritical(identifier: String, value: [UInt8]) throws {
    #expect(try fault { $0.leaf.add(identifier, critical: true, value) } == nil)
  }

  @Test func aCriticalExtensionMustParse() throws {
    #expect(try fault { $0.leaf.add("2.5.29.18", Self.null) } == nil)
    #expect(
      try fault { $0.leaf.add("2.5.29.18", critical: true, Self.null) }
        == .apple("Leaf", .unreadableCriticalExtension(identifier: "2.5.29.18")))
  }

  @Test(arguments: ["Issuer", "Root"]) func aVersion3IssuerMustBeACA(subject: String) throws {
    let signsCertificates = [UInt8].certificateExtension(
      "2.5.29.15", critical: true, .hex("03020204"))
    #expect(
      try fault { $0[subject].extensions = [signsCertificates] } == .apple(subject, .notAnAuthority)
    )
  }

  @Test func aVersion1IntermediateNeedsAVersion1Anchor() throws {
    #expect(try fault { $0.root.extensions = nil } == nil)
    #expect(try fault { ($0.root.extensions, $0.issuer.extensions) = (nil, nil) } == nil)
    #expect(try fault { $0.issuer.extensions = nil } == .libcrypto("invalid CA certificate"))
  }

  @Test(arguments: [
    ("1.2.840.113549.1.1.10", "rsassaPss"), ("2.16.840.1.101.3.4.3.2", "dsa_with_SHA256"),
    ("2.16.840.1.101.3.4.3.14", "RSA-SHA3-256"), ("1.2.3.4", "1.2.3.4"),
  ])
  func aSignatureThatAppleCannotVerifyIsNamed(identifier: String, name: String) throws {
    for subject in ["Leaf", "Issuer"] {
      let found = try fault {
        $0[subject].signatureAlgorithm = .sequence(.oid(identifier), .sequence())
      }
      #expect(found == .apple(subject, .unsupportedSignature(algorithm: name)))
    }
  }

  @Test(
    arguments: [
      (.name("ISSUER  ca ", tag: 19), .name("Issuer CA", tag: 19), true),
      (.name("ISSUER CA"), .name("Issuer CA"), false),
      (.name("Issuer  CA"), .name("Issuer CA"), false),
      (.name("Issuer CA", tag: 19), .name("Issuer CA"), false),
    ] as [([UInt8], [UInt8], Bool)])
  func onlyPrintableStringsAreFolded(issuer: [UInt8], subject: [UInt8], isEqual: Bool) throws {
    let found = try fault { ($0.leaf.issuer, $0.issuer.subject) = (issuer, subject) }
    #expect(found == (isEqual ? nil : .apple("Leaf", .issuerSpelling)))
  }

  @Test(arguments: [
    (["1.2.3"], true, true), (["1.2.4"], true, false), ([], true, false), (["1.2.4"], false, true),
    (["1.2.3", "1.2.3"], false, true),
  ])
  func policiesMatterWhereACARequiresOne(ofLeaf: [String], isRequired: Bool, isSound: Bool) throws {
    func policies(_ list: [String]) -> [UInt8] {
      .sequence(list.flatMap { [UInt8].sequence(.oid($0)) })
    }
    let found = try fault {
      $0.issuer.add("2.5.29.32", policies(["1.2.3"]))
      if isRequired { $0.issuer.add("2.5.29.36", critical: true, .sequence(.tagged(0x80, [0]))) }
      if !ofLeaf.isEmpty { $0.leaf.add("2.5.29.32", policies(ofLeaf)) }
    }
    #expect(found == (isSound ? nil : .libcrypto("no explicit policy")))
  }

  @Test func aNameConstraintOfAnOddForm() throws {
    func constrained(
      _ subject: String = "Issuer", critical: Bool = false, permits: [UInt8] = Self.dns("a.example")
    ) throws -> Fault? {
      try fault {
        $0.names = Self.registeredID + $0.names
        $0[subject].add(
          "2.5.29.30", critical: critical,
          .sequence(.tagged(0xA0, .sequence(permits)), .tagged(0xA1, .sequence(Self.registeredID))))
      }
    }
    #expect(try constrained() == nil)
    #expect(try constrained(critical: true) == .apple("Issuer", .unsupportedConstraint))
    #expect(try constrained("Root", critical: true) == nil)
    // The names after the odd one are still checked.
    #expect(
      try constrained(permits: Self.dns("b.example")) == .libcrypto("permitted subtree violation"))
    #expect(
      try constrained(permits: Self.registeredID) == .libcrypto("unsupported name constraint type"))
  }

  @Test func anEmptySubjectIsOnlyForALeafWithCriticalNames() throws {
    func lacking(_ change: (inout Drafts) -> Void) throws -> [Bool] {
      try path(change).certificates.map(\.lacksSubject)
    }
    #expect(try lacking { $0.leaf.subject = .sequence() } == [true, false, false])
    #expect(
      try lacking { ($0.leaf.subject, $0.areNamesCritical) = (.sequence(), true) } == [
        false, false, false,
      ])
    #expect(
      try lacking {
        ($0.leaf.issuer, $0.issuer.subject) = (.sequence(), .sequence())
        $0.issuer.add("2.5.29.17", critical: true, .sequence(Self.dns("a.example")))
      } == [false, true, false])
  }

  @Test(arguments: [
    ("*.co.uk", true), ("*.com.au", true), ("*.example.co.uk", false), ("*.googleapis.com", false),
    ("*.a.example", false), ("co.uk", false),
  ])
  func aWildcardOverARegistrysSuffixIsMarked(name: String, isMarked: Bool) throws {
    #expect(
      try path { $0.names = Self.dns(name) }.certificates[0].suffixWildcards
        == (isMarked ? [name] : []))
  }

  @Test(
    arguments: [
      (["2.5.29.37.0", "1.3.6.1.5.5.7.3.1"], .server), (["2.5.29.37.0"], .any),
      (["2.16.840.1.113730.4.1"], .serverGatedCrypto), (["1.3.6.1.5.5.7.3.2"], .other),
    ] as [([String], Certificate.Usage)])
  func theNearestUsageIsRead(identifiers: [String], usage: Certificate.Usage) throws {
    let path = try path { $0.leaf.add("2.5.29.37", .sequence(identifiers.flatMap([UInt8].oid))) }
    #expect(path.certificates.map(\.usage) == [usage, nil, nil])
  }

  /// The last key is the generator of its curve.
  @Test(
    arguments: [
      (.oid("1.3.101.112"), .filler(32, 1), "ED25519"),
      (
        .oid("1.2.840.113549.1.1.10"),
        .sequence(.tagged(2, .filler(256, 0x71)), .tagged(2, [1, 0, 1])), "RSASSA-PSS"
      ),
      (
        .oid("1.2.840.10045.2.1") + .oid("1.3.132.0.10"),
        .hex("02 79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798"), "secp256k1"
      ),
    ] as [([UInt8], [UInt8], String)])
  func keysThatAreNeitherPlainRSANorNISTsAreNamed(algorithm: [UInt8], key: [UInt8], name: String)
    throws
  {
    let path = try path {
      $0.leaf.publicKey = .sequence(.sequence(algorithm), .tagged(3, [0] + key))
    }
    #expect(
      path.certificates.map(\.key.algorithm) == [.other(name), .ellipticCurve, .ellipticCurve])
  }
}
