import ATSCapDocuments
import Foundation
import Testing

struct BinaryPropertyListTests {
  static func sample() throws -> [UInt8] {
    let xml = Data(PropertyListTests.xml.utf8)
    let object = try PropertyListSerialization.propertyList(from: xml, format: nil)
    return Array(
      try PropertyListSerialization.data(fromPropertyList: object, format: .binary, options: 0))
  }

  /// The first object is the root. References take one byte, and offsets four.
  private func read(_ objects: [[UInt8]]) throws -> Node {
    func bigEndian(_ value: Int) -> [UInt8] { withUnsafeBytes(of: value.bigEndian, Array.init) }
    var bytes = Array("bplist00".utf8)
    var offsets: [UInt8] = []
    for object in objects {
      offsets += bigEndian(bytes.count).suffix(4)
      bytes += object
    }
    let trailer = [0x0401, objects.count, 0, bytes.count].flatMap(bigEndian)
    return try PropertyList(bytes: bytes + offsets + trailer, name: "a").root
  }

  @Test func readsWhatFoundationWrites() throws {
    #expect(
      try PropertyList(bytes: Self.sample(), name: "a")
        == PropertyList(root: PropertyListTests.expected, format: .binary))
  }

  @Test(
    arguments: [
      ([0x09], .boolean(true)), ([0x10, 1], .integer(1)), ([0x11, 0xFF, 0xFF], .integer(65_535)),
      ([0x13] + Array(repeating: 0xFF, count: 8), .integer(-1)),
      ([0x22, 0x3F, 0xC0, 0, 0], .real(1.5)), ([0x41, 0], .other("data")),
      ([0x5F, 0x10, 15] + "fifteen letters".utf8, .string("fifteen letters")),
    ] as [([UInt8], Node)])
  func readsScalars(object: [UInt8], expected: Node) throws {
    #expect(try read([object]) == expected)
  }

  @Test(
    arguments: [
      [[0xA1, 7]], [[0xD1, 1, 1], [0x09]], [[0x5F, 0x11, 0xFF, 0xFF]], [[0xF0]],
      [[0xDF, 0x13] + Array(repeating: 0x7F, count: 8)],
    ] as [[[UInt8]]])
  func refusesDamage(objects: [[UInt8]]) {
    #expect(refusal { try read(objects) }.contains("damaged"))
  }

  @Test func refusesAnArrayThatHoldsItself() {
    #expect(refusal { try read([[0xA1, 0]]) }.contains("nested more than"))
  }

  @Test func refusesArraysSharedWithoutEnd() {
    let doublings = (1...60).map { (next: UInt8) in [0xA2, next, next] }
    #expect(refusal { try read(doublings + [[0x09]]) }.contains("values"))
  }

  @Test func limitsSharedText() throws {
    let mebibyte = [0x5F, 0x12, 0, 0x10, 0, 0] + [UInt8](repeating: 0x61, count: 1 << 20)
    func array(of count: UInt8) -> [UInt8] { [0xAF, 0x10, count] + (0..<count).map { _ in 1 } }
    #expect(try read([array(of: 16), mebibyte]).items?.count == 16)
    #expect(refusal { try read([array(of: 17), mebibyte]) }.contains("MiB of text"))
  }
}
