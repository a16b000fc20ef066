import ATSCapFacts
import ATSCapWire
import Foundation
import Testing

@testable import ATSCapCryptography

@Suite struct ChainTests {
  private func store(_ files: [UInt8]...) throws -> TrustStore {
    TrustStore(
      added: try files.map { try AddedRoots(Reader($0), name: "root") }, consultsLocalStore: false)
  }

  private func root() throws -> [UInt8] {
    Array(try Data(contentsOf: URL(filePath: lab("root.pem"))))
  }

  /// The certificates of a recorded TLS 1.2 handshake, whose second record holds them.
  private func sent(in name: String) throws -> [[UInt8]] {
    let flight = try recordedTurns(lab(name + ".pcap")).filter { $0.sender == .server }.flatMap(
      \.bytes)
    var input = Reader(flight).dropFirst(3)
    _ = try input.vector16()
    input = input.dropFirst(9)
    var list = try input.vector24()
    var certificates: [[UInt8]] = []
    while !list.isEmpty { certificates.append([UInt8](try list.vector24())) }
    return certificates
  }

  private func chain(_ certificates: [[UInt8]], _ store: TrustStore) throws -> CertificateChain {
    let list = certificates.flatMap { $0.counted(3) }
    let chain = ChainReader(store: store).chain(from: Reader(list), isWhole: true)
    return try #require(chain)
  }

  @Test(
    arguments: [
      ("tls12-rsa-good", .addedRoot, 3), ("tls12-ecdsa-good", .addedRoot, 3),
      ("chain-wrong-order", .addedRoot, 3), ("sha1-leaf", .addedRoot, 3),
      ("expired", .addedRoot, 3),
      ("self-signed", .unknownRoot, 1), ("unknown-root", .unknownRoot, 3),
      ("missing-intermediate", .missingIssuer, 1),
    ] as [(String, CertificationPath.Ending, Int)])
  func paths(name: String, ending: CertificationPath.Ending, length: Int) throws {
    let paths = try chain(sent(in: name), store(root())).paths
    #expect(paths.map(\.ending) == [ending] && paths.map(\.certificates.count) == [length])
    #expect(paths.map(\.fault) == [nil])
  }

  @Test(arguments: [
    ("tls12-rsa-good", "RSA-2048", Certificate.Hash.sha256),
    ("tls12-ecdsa-good", "EC-256", .sha256),
    ("rsa1024-leaf", "RSA-1024", .sha256), ("sha1-leaf", "RSA-2048", .sha1),
  ])
  func leafFacts(name: String, key: String, hash: Certificate.Hash) throws {
    let leaf = try #require(try chain(sent(in: name), store()).leaf)
    #expect(leaf.key.description == key && leaf.signature.hash == hash)
    #expect(leaf.dnsNames == ["\(name).lab.example.com"] && leaf.notBefore < leaf.notAfter)
  }

  @Test(arguments: [0, 1]) func aForgedSignatureIsAFault(place: Int) throws {
    var certificates = try sent(in: "tls12-rsa-good")
    certificates[place][certificates[place].count - 1] ^= 1
    let paths = try chain(certificates, store(root())).paths
    #expect(!paths.isEmpty && paths.allSatisfy { $0.fault != nil })
  }

  @Test func unreadableCertificatesAreListedButNotUsed() throws {
    let good = try sent(in: "tls12-rsa-good")
    #expect(try chain([[1]] + good, store(root())).paths.isEmpty)
    let padded = try chain([good[0], [1], good[1]], store(root()))
    #expect(padded.digests.count == 3 && padded.paths.map(\.ending) == [.addedRoot])
  }

  @Test(arguments: [0, 1]) func certificateLimit(excess: Int) throws {
    let good = try sent(in: "tls12-rsa-good")
    let repeats = repeatElement(good[1], count: ChainReader.certificateLimit - 1 + excess)
    #expect(try chain([good[0]] + repeats, store(root())).isWhole == (excess == 0))
  }

  /// `openssl rehash` names the lab's root `1b5af054.0`.
  @Test(
    arguments: [
      (["certs/1b5af054.0"], .unlistedLocalRoot), (["cert.pem"], .unlistedLocalRoot),
      (["certs/root.pem"], .missingIssuer), ([], .missingIssuer),
    ] as [([String], CertificationPath.Ending)])
  func localRootsAreInAHashedFolderOrTheBundle(places: [String], ending: CertificationPath.Ending)
    throws
  {
    let scratch = try Scratch()
    try scratch.write("certs/0123abcd.0", "another root")
    for place in places { try scratch.write(place, root()) }
    let local = LocalStore(folder: scratch.path + "/certs", bundle: scratch.path + "/cert.pem")
    let paths = try chain(sent(in: "tls12-rsa-good"), TrustStore(added: [], local: local)).paths
    withExtendedLifetime(scratch) { #expect(paths.map(\.ending) == [ending]) }
  }

  @Test func rootsInAnyUsualForm() throws {
    let pem = String(decoding: try root(), as: UTF8.self)
    let der = try #require(
      Data(base64Encoded: pem.split(separator: "\n").filter { !$0.hasPrefix("-") }.joined()))
    let forms: [[UInt8]] = [
      Array(der), .text(pem.replacing("\n", with: "\r\n  ")), .text("\u{FEFF}" + pem),
      .text("Notes\n" + pem + pem),
    ]
    for form in forms {
      #expect(
        try chain(sent(in: "tls12-rsa-good"), store(form)).paths.map(\.ending) == [.addedRoot])
    }
    #expect(throws: InputError.self) { try store(.text("-----BEGIN CERTIFICATE-----\nAAAA\n")) }
  }
}
