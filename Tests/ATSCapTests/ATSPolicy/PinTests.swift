import ATSCapFacts
import ATSCapPolicy
import Foundation
import Testing

/// In a sketched chain the leaf's key is 0, its issuer's 1 and the root's 2.
struct PinTests {
  private static func pins(_ kind: String, _ key: UInt8) -> String {
    let digest = Data(repeating: key, count: 32).base64EncodedString()
    return #""NSPinned\#(kind)Identities": [{"SPKI-SHA256-BASE64": "\#(digest)"}]"#
  }

  private static func pinned(_ entries: [String: [String]]) -> String {
    ATS.entries(entries, under: "NSPinnedDomains")
  }

  private static let wrong = pinned(["a.example": [pins("Leaf", 0xFB)]])

  @Test(
    arguments: [
      ([pins("Leaf", 0)], .pass), ([pins("Leaf", 1)], .blocked), ([pins("CA", 1)], .pass),
      ([pins("CA", 2)], .pass),
      ([pins("CA", 0)], .blocked), ([pins("Leaf", 0), pins("CA", 2)], .pass),
      ([pins("Leaf", 0), pins("CA", 9)], .blocked),
      ([pins("Leaf", 9), pins("CA", 2)], .blocked), ([], .notApplicable),
    ] as [([String], Cell.Status)])
  func eachListMustMatch(lists: [String], status: Cell.Status) throws {
    let policy = try Policy(ats: Self.pinned(["a.example": lists]))
    #expect(policy.judge(HandshakeSketch()).cells[.pins]?.status == status)
  }

  @Test(arguments: [
    ("a.example", true), ("a.example.", true), ("x.a.example", true), ("y.x.a.example", false),
    ("xa.example", false),
  ])
  func subdomainsReachOneLabel(host: String, isPinned: Bool) throws {
    let policy = try Policy(
      ats: Self.pinned(["A.Example": [Self.pins("Leaf", 9), ATS.subdomains]]))
    #expect(
      policy.judge(HandshakeSketch(for: host), host: host).defects.contains(.pinMismatch)
        == isPinned)
  }

  @Test func thePinsOfAllMatchingEntriesArePooled() throws {
    let entries = [
      "a.example": [Self.pins("Leaf", 0), ATS.subdomains], "x.a.example": [Self.pins("Leaf", 9)],
    ]
    let judgement = try Policy(ats: Self.pinned(entries)).judge(
      HandshakeSketch(for: "x.a.example"), host: "x.a.example")
    #expect(judgement.verdict == .pass)
  }

  @Test(
    arguments: [
      (wrong, "ios13", .urlSession, .pass), (wrong, "ios14", .urlSession, .blocked),
      (ATS.all(wrong, ATS.arbitrary), "ios26", .urlSession, .blocked),
      (ATS.all(wrong, ATS.entry(ATS.http)), "ios26", .urlSession, .blocked),
      (wrong, "ios15.4", .webView, .pass), (wrong, "ios16", .webView, .unverified),
    ] as [(String, String, Loader, Verdict)])
  func aMismatchBlocksWherePinsAreRead(ats: String, os: String, loader: Loader, verdict: Verdict)
    throws
  {
    #expect(try Policy(ats: ats, os: os).judge(HandshakeSketch(), via: loader).verdict == verdict)
  }

  @Test func aPinOnWhatWasNotSeenIsUnknown() throws {
    let policy = try Policy(ats: Self.pinned(["a.example": [Self.pins("CA", 2)]]))
    let cut = HandshakeSketch { ($0.certificates, $0.ending) = ([$0.leaf], .missingIssuer) }
    #expect(policy.judge(cut).cells[.pins]?.status == .unknown)
    #expect(
      policy.judge(HandshakeSketch { $0.hideUnderTLS13() }).cells[.pins]?.blindSpot?.known == .tls13
    )
  }

  @Test(
    arguments: ["Leaf", "CA"],
    ["[]", "{}", "true", #""pin""#, #"["pin"]"#, "[{}]", #"[{"SPKI-SHA256-BASE64": "AAAA"}]"#])
  func aListWithoutAUsablePinRefusesEvenAHiddenChain(kind: String, value: String) throws {
    let list = #""NSPinned\#(kind)Identities": \#(value)"#
    let policy = try Policy(ats: Self.pinned(["a.example": [list]]))
    for handshake in [HandshakeSketch(), HandshakeSketch { $0.hideUnderTLS13() }] {
      let judgement = policy.judge(handshake)
      #expect(judgement.verdict == .blocked && judgement.defects == [.pinMismatch])
      #expect(judgement.shortfalls.map(\.decision.reason) == [.pinsNoKey])
    }
  }

  @Test func anotherEntryMakesUpForAnEmptyList() throws {
    let entries = [
      "a.example": [Self.pins("Leaf", 0), ATS.subdomains],
      "x.a.example": [#""NSPinnedLeafIdentities": []"#],
    ]
    let judgement = try Policy(ats: Self.pinned(entries)).judge(
      HandshakeSketch(for: "x.a.example"), host: "x.a.example")
    #expect(judgement.verdict == .pass)
  }

  /// The leaf's pin is 43 times `A` and a `=`. The last digit has two bits to spare.
  @Test(arguments: [
    ("", "A=", true), (" \\n", " A=\\n", true), ("<", "A=>", true), ("", "A==junk", true),
    ("", "B=", true), ("", "E=", false), ("", "A", false), ("", "AA", false),
    ("sha256/", "A=", false),
  ])
  func pinsAreDecodedBeforeTheyAreCompared(start: String, end: String, matches: Bool) throws {
    let pin = start + String(repeating: "A", count: 42) + end
    let list = #""NSPinnedLeafIdentities": ["junk", {"SPKI-SHA256-BASE64": "\#(pin)"}]"#
    let judgement = try Policy(ats: Self.pinned(["a.example": [list]])).judge(HandshakeSketch())
    #expect(judgement.verdict == (matches ? .pass : .blocked))
  }

  @Test func aRootThatWasNotSentCanBePinned() throws {
    let root = try #require(AppleRoots.all.first)
    let digits = Array(root.keyDigest)
    let bytes = stride(from: 0, to: 64, by: 2).compactMap {
      UInt8(String(digits[$0...$0 + 1]), radix: 16)
    }
    let list =
      #""NSPinnedCAIdentities": [{"SPKI-SHA256-BASE64": "\#(Data(bytes).base64EncodedString())"}]"#
    let handshake = HandshakeSketch { $0.ending = .systemRootNotAtHand(root) }
    #expect(
      try Policy(ats: Self.pinned(["a.example": [list]])).judge(handshake).cells[.pins]?.status
        == .pass)
  }
}
