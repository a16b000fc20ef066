import ATSCapFacts
import ATSCapFindings
import ATSCapProxyLogs
import Foundation
import Testing

/// Whole files. mitmproxy's were saved by mitmdump 8 and 11; the others follow published layouts.
@Suite struct ProxyFileTests {
  private static let files: [String: ProxyLogFormat] = [
    "session-v21.mitm": .mitmproxy, "sockets-v21.mitm": .mitmproxy, "charles.chlsj": .charlesJSON,
    "charles.chlsx": .charlesXML, "charles.chlz": .charlesArchive,
    "proxyman.proxymanlogv2": .proxyman,
  ]
  private static let options = ["--all", "--trust", proxyFile("root.pem"), "--os", "ios26"]

  private func bytes(of name: String) throws -> Data {
    try Data(contentsOf: URL(filePath: proxyFile(name)))
  }

  /// The copy has no extension, so only its content tells its format.
  private func run(_ bytes: some Sequence<UInt8>) throws -> Tool {
    let scratch = try Scratch()
    return Tool(["analyze", try scratch.write("export", bytes), "--format", "json"] + Self.options)
  }

  @Test(arguments: [
    (
      "session-v21.mitm",
      "api pass, coupons blocked tls-version, crash pass, expired blocked expired, go pass, "
        + "in blocked cleartext idfa, promo blocked cleartext, stock blocked forward-secrecy"
    ),
    (
      "session-v17.mitm",
      "api pass, coupons blocked forward-secrecy, crash pass, expired blocked expired, "
        + "in blocked cleartext idfa"
    ),
    ("by-address-v21.mitm", "in blocked cleartext idfa, stock blocked forward-secrecy"),
    ("sockets-v21.mitm", "chat pass, live blocked cleartext idfa, mqtt pass, pinned unverified"),
    ("refusals-v21.mitm", "api pass, coupons unverified, expired unverified"),
    (
      "charles.chlsj",
      "api unverified, coupons blocked tls-version, crash unverified, gateway unverified, "
        + "in blocked cleartext idfa, pinned unverified, stock blocked forward-secrecy"
    ),
    (
      "charles.chlsx",
      "api unverified, coupons blocked tls-version, crash unverified, in blocked cleartext idfa"
    ),
    (
      "charles.chlz",
      "api unverified, crash unverified, in blocked cleartext idfa, stock blocked forward-secrecy"
    ),
    (
      "proxyman.proxymanlogv2",
      "crash unverified, in blocked cleartext idfa, stock blocked forward-secrecy"
    ),
  ])
  func verdicts(name: String, expected: String) throws {
    let rows = try run(bytes(of: name)).report().hosts.map { row in
      let label = String(row.host.description.prefix { $0 != "." })
      let faults = row.shortfalls.map(\.defect.rawValue) + row.leaks.map(\.kind.rawValue)
      return ([label, row.verdict.rawValue] + faults).joined(separator: " ")
    }
    #expect(rows.sorted().joined(separator: ", ") == expected)
  }

  @Test func whatTheProxyRefusedIsAFailedHandshake() throws {
    let findings = try run(bytes(of: "refusals-v21.mitm")).report().findings
    #expect(
      findings.map(\.id).sorted() == [
        "handshake-failed:coupons.example.net:proxy-refused",
        "handshake-failed:expired.example.com:proxy-refused",
      ])
    #expect(findings.contains { $0.message.contains("expired certificate") })
  }

  @Test func aHandshakeThatWasPassedThroughIsReadFromItsBytes() throws {
    let tls = try LogReading(file: "sockets-v21.mitm", as: .mitmproxy).flows.last?.tls
    #expect(tls?.clientHello?.serverName == "pinned.example.com" && tls?.version == .tls13)
  }

  @Test func proxymanNamesTheProcessAndNumbersItsEntries() throws {
    let flows = try LogReading(file: "proxyman.proxymanlogv2", as: .proxyman).flows
    #expect(flows.map(\.start.frame) == [3, 2, 1])
    #expect(flows.allSatisfy { $0.owner?.name == "ShopDemo" && $0.tls?.chain == nil })
  }

  @Test(arguments: files)
  func theFactsDoNotDependOnHowTheFileIsSplit(name: String, format: ProxyLogFormat) throws {
    let whole = try LogReading(file: name, as: format).flows
    #expect(try LogReading(file: name, as: format, pieceSize: 3).flows == whole)
  }

  @Test(arguments: files)
  func noCutGoesUnnoticed(name: String, format: ProxyLogFormat) throws {
    let file = try bytes(of: name)
    let whole = try LogReading(file, as: format).flows
    for length in stride(from: 100, to: file.count, by: file.count / 13) {
      guard let log = try? LogReading(file.prefix(length), as: format) else { continue }
      // A ZIP archive ends with a list of what has been read already.
      #expect(log.gaps.map(\.extent) == [.rest] || log.flows == whole, "cut at \(length)")
    }
  }

  @Test(arguments: ["charles.chlsj", "charles.chlsx"], [String.Encoding.utf8, .utf16])
  func textOpensWithAByteOrderMark(name: String, encoding: String.Encoding) throws {
    let text = String(decoding: try bytes(of: name), as: UTF8.self)
    let saved = try #require(((encoding == .utf8 ? "\u{FEFF}" : "") + text).data(using: encoding))
    #expect(try run(saved).report().hosts.flatMap(\.leaks).map(\.kind) == [.idfa])
  }

  @Test func aBinaryCharlesSessionIsToldHowToExport() throws {
    let run = try run(
      [0xAC, 0xED, 0, 5, 0x73, 0x72, 0, 30] + "com.xk72.charles.model.Session".utf8)
    #expect(run.status == 2 && run.errors.contains("export it as .chlsj"))
  }

  @Test(
    arguments: [
      ("AES128-SHA", 0x002F), ("DES-CBC3-SHA", 0x000A), ("DES-CBC-SHA", 0x0009),
      ("RC4-MD5", 0x0004), ("ECDHE-RSA-RC4-SHA", 0xC011), ("EDH-RSA-DES-CBC3-SHA", 0x0016),
      ("AECDH-AES128-SHA", 0xC018), ("ECDHE-ARIA128-GCM-SHA256", 0xC060),
      ("ECDHE-ECDSA-CHACHA20-POLY1305", 0xCCA9), ("ECDHE-ECDSA-AES128-CCM8", 0xC0AE),
      ("AES128-GCM-SHA256", 0x009C), ("AES_128_GCM_SHA256", 0x1301),
      ("TLS_CHACHA20_POLY1305_SHA256", 0x1303), ("SSL_RSA_WITH_3DES_EDE_CBC_SHA", 0x000A),
      ("SSL_NULL_WITH_NULL_NULL", nil), ("NONE", nil),
    ] as [(String, UInt16?)])
  func suitesByEachProgramsName(name: String, number: UInt16?) {
    #expect(CipherSuite(logged: name)?.rawValue == number)
  }

  @Test func noTwoSuitesAreTakenForEachOther() {
    let mistaken = CipherSuite.names.filter { CipherSuite(logged: $1)?.rawValue != $0 }
    #expect(Array(mistaken.keys) == [0])
  }
}
