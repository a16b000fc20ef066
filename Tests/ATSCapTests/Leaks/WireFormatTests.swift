import ATSCapFacts
import ATSCapWire
import Foundation
import Testing

@testable import ATSCapLeaks

private let uuid = Sample.uuid

@Suite struct WireFormatTests {
  private static func varint(_ value: Int) -> [UInt8] {
    value < 0x80 ? [UInt8(value)] : [UInt8(value & 0x7F | 0x80)] + varint(value >> 7)
  }

  static func field(_ number: Int, _ bytes: [UInt8]) -> [UInt8] {
    varint(number << 3 | 2) + varint(bytes.count) + bytes
  }

  static func field(_ number: Int, _ text: String) -> [UInt8] { field(number, Array(text.utf8)) }

  static func field(_ number: Int, _ real: Double) -> [UInt8] {
    varint(number << 3 | 1) + withUnsafeBytes(of: real.bitPattern.littleEndian, Array.init)
  }

  private static func fixture(_ name: String) throws -> [UInt8] {
    let tests = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    return Array(try Data(contentsOf: tests.appending(path: "Fixtures/bodies/\(name)")))
  }

  private static func searchedOnSmallStack(_ body: [UInt8]) -> (leaks: [Leak], wasIncomplete: Bool)?
  {
    onSmallStack {
      let scan = Sample.bytes(body).searched()
      return (scan.leaks, scan.wasIncomplete)
    }
  }

  static let messages: [([UInt8], String)] = [
    ([8, 1] + field(3, field(2, "jo@ex.org")), "email in body > protobuf 3.2"),
    (field(1, field(1, "idfa") + field(2, uuid)), "idfa in body > protobuf 1.2.idfa"),
    (
      field(1, #"{"device":{"os":"iOS","pwd":"hunter2"}}"#),
      "credential in body > protobuf 1 > json device.pwd"
    ),
    (field(4, LeakLayerTests.gzip), "credential in body > protobuf 4 > gzip > json password"),
    (
      field(1, field(1, "lat") + field(5, 48.858)) + field(1, field(1, "lon") + field(5, 2.294)),
      "location in body > protobuf 1.5.lon"
    ),
    ([0, 0, 0, 0, 11] + field(2, "jo@ex.org"), "email in body > gRPC > protobuf 2"),
    (field(2, field(2, "enter_password") + [0x18, 0x80, 0x80, 0x01]), ""),
    (field(1, field(19, uuid)), ""),
    (field(1, field(2, "ann@example.com") + [8, 1]).dropLast(), "email in body"),
  ]

  @Test(arguments: messages, ["", "application/x-www-form-urlencoded"])
  func walksProtobuf(row: (body: [UInt8], expected: String), type: String) {
    #expect(Sample.bytes(row.body, type: type).searched().summary == row.expected)
  }

  @Test(arguments: [0, 1]) func searchesProtobufBeyondTheNestingLimitAsText(excess: Int) {
    let body = (1..<MessageScan.nestingLimit + excess).reduce(Self.field(2, "ann@example.com")) {
      body, _ in
      Self.field(2, body)
    }
    let scan = Self.searchedOnSmallStack(body)
    #expect(scan?.leaks.map(\.kind) == [.email])
    #expect(scan?.wasIncomplete == (excess > 0))
  }

  @Test func walksABinaryPropertyList() throws {
    let scan = Sample.bytes(try Self.fixture("event.bplist")).searched()
    #expect(
      scan.summary.replacing(" in body > plist", with: "") == "idfa device.idfa; "
        + "device-name device.name; location fixes.lon; push-token push_token; "
        + "credential blob > json pwd; credential p")
    #expect(!scan.wasIncomplete)
  }

  @Test func walksAKeyedArchiveThatRefersToItself() throws {
    let scan = Sample.bytes(try Self.fixture("archive.bplist")).searched()
    #expect(scan.summary == "idfv in body > plist root.properties.idfv")
    #expect(scan.leaks.map(\.value) == [uuid.lowercased()])
    #expect(!scan.wasIncomplete)
  }

  @Test(arguments: [0, 1]) func stopsInAPropertyListAtTheNestingLimit(excess: Int) {
    let depth = MessageScan.nestingLimit + excess
    let arrays: [UInt8] = (1...depth).flatMap { [0xA1, UInt8($0)] }
    let objects: [UInt8] = arrays + [0x59] + Array("jo@ex.org".utf8)
    let sizes: [UInt8] = [depth + 1, 0, 8 + objects.count].flatMap {
      [0, 0, 0, 0, 0, 0, 0, UInt8($0)]
    }
    let offsets = (0...depth).map { UInt8(8 + 2 * $0) }
    let body: [UInt8] =
      Array("bplist00".utf8) + objects + offsets + [0, 0, 0, 0, 0, 0, 1, 1] + sizes
    let scan = Self.searchedOnSmallStack(body)
    #expect(scan?.leaks.count == 1 - excess)
    #expect(scan?.wasIncomplete == (excess > 0))
  }

  @Test func marksAPropertyListThatIsCutAnywhere() throws {
    let whole = try Self.fixture("event.bplist")
    for length in 9..<whole.count {
      #expect(Sample.bytes(Array(whole.prefix(length))).searched().wasIncomplete, "\(length)")
    }
  }

  private static let scanner = LeakScanner(
    knownValues: [:],
    vendorFields: [
      "vendor.example": [
        .init("1.19", holds: .idfa), .init("1.7", .latitude), .init("1.8", .longitude),
        .init("*.ud.em", holds: .email), .init("d", holds: .idfa, after: "ID\u{1}"),
        .init("device_id", holds: .userID), .init("token", .harmless),
        .init("X-Who", holds: .deviceID),
      ]
    ])

  private func summary(of samples: [Sample], to hosts: [String], target: String = "/") -> String {
    var scan = MessageScan(Self.scanner, role: .request)
    let path = Array(target.utf8)
    for host in hosts.map({ Array($0.utf8) }) {
      scan.reset()
      scan.scan(target: Reader(path))
      if scan.address(to: Reader(host)) { scan.scan(target: Reader(path)) }
      for sample in samples { sample.feed(to: &scan) }
    }
    return scan.summary
  }

  static let vendorBodies: [(Sample, String)] = [
    (.bytes(field(1, [8, 1] + field(19, uuid))), "idfa in body > protobuf 1.19"),
    (.bytes(field(1, [8, 1] + field(19, Sample.zeros))), ""),
    (.bytes(field(1, field(2, field(19, uuid))) + field(19, uuid)), ""),
    (.bytes(field(1, field(7, 48.858) + field(8, 2.294))), "location in body > protobuf 1.8"),
    (
      .body(#"{"b":[{"ud":"{\"em\":\"c5c7\"}"}],"em":"x1"}"#), "email in body > json b.ud > json em"
    ),
    (.body("a=1&u%64=%7B%22em%22%3A%22c5c7%22%7D"), "email in body > form ud > json em"),
    (.body("token=\(Sample.jwt("{}"))&device_id=\(uuid)"), "user-id in body > form device_id"),
    (.body(#"{"e":{"token":"\#(Sample.token)"}}"#), "credential in body > json e.token"),
    (.header("x-who", "a41c"), "device-id in header x-who"),
  ]

  @Test(arguments: vendorBodies) func readsAVendorsOwnFields(sample: Sample, expected: String) {
    #expect(summary(of: [sample], to: ["in.Vendor.example.:8080"]) == expected)
    #expect(
      summary(of: [sample], to: ["vendor.example", "myvendor.example"]) == sample.searched().summary
    )
  }

  @Test func readsATargetAgainOnceItsHostIsKnown() {
    let target = "/?d=ID%01\(uuid)%011&d=Other%01x&token=\(Sample.token)"
    #expect(summary(of: [], to: ["vendor.example"], target: target) == "idfa in query d")
    #expect(
      summary(of: [], to: ["vendor.example", "vendor.example"], target: target) == "idfa in query d"
    )
    #expect(
      summary(of: [], to: ["vendor.example", "a.example"], target: target)
        == "credential in query token")
  }
}
