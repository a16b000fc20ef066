import ATSCapWire
import Testing

@Suite struct ReaderTests {
  @Test func readsIntegersInEitherOrder() throws {
    let bytes: [UInt8] = [1, 2, 1, 2, 0, 1, 0]
    var input = Reader(bytes)
    #expect(try input.u16() == 0x0102)
    #expect(try input.u16(.little) == 0x0201)
    #expect(try input.u24() == 256)
    #expect(input.count == 0)
  }

  @Test(arguments: [[], [0], [0, 2, 7]] as [[UInt8]])
  func aVectorLongerThanItsInputThrows(bytes: [UInt8]) {
    #expect(throws: WireError.truncated) {
      var input = Reader(bytes)
      _ = try input.vector16()
    }
  }

  /// RFC 9000, appendix A.1.
  @Test(arguments: [
    ("c2197c5eff14e88c", 151_288_809_941_952_652), ("9d7f3e7d", 494_878_333), ("7bbd", 15293),
    ("25", 37), ("4025", 37),
  ])
  func readsVariableLengthIntegers(digits: String, value: Int) throws {
    let text = Array(digits.utf8)
    let decoded = Reader(text).hexDecoded()
    let bytes = try #require(decoded)
    var input = Reader(bytes)
    #expect(try input.varint() == value)
  }

  /// The reader is a window on longer bytes, so a read outside it would give a value and no crash.
  @Test(arguments: [.min, -9, -1, 0, 1, 2, 3, 4, 5, .max])
  func nothingOutsideItCanBeReached(offset: Int) {
    let bytes: [UInt8] = [9, 9, 9, 0, 1, 2, 3, 9, 9, 9]
    let input = Reader(bytes).dropFirst(3).prefix(4)
    let inside = Array(bytes[3..<7])
    #expect(input[offset] == (inside.indices.contains(offset) ? inside[offset] : nil))
    let pair = try? input.field(UInt16.self, at: offset)
    #expect(pair == [0: 0x0001, 1: 0x0102, 2: 0x0203][offset])
    let (head, tail) = ([UInt8](input.prefix(offset)), [UInt8](input.dropFirst(offset)))
    #expect(head == Array(inside.prefix(max(0, offset))) && head + tail == inside)
  }

  @Test(arguments: [
    ("", ""), (" \r\n", ""), ("\ta b \r\n", "a b"), ("\u{1}a\u{1F}", "\u{1}a\u{1F}"),
  ])
  func trimsOnlyWhiteSpace(text: String, trimmed: String) {
    let bytes = Array(text.utf8)
    #expect(Reader(bytes).trimmed().text == trimmed)
  }

  @Test func aConstantTableEndsWhereItsElementsDo() {
    let table = ConstantTable([7, 8])
    #expect([-1, 0, 1, 2].map { table[$0] } == [nil, 7, 8, nil])
  }

  @Test func findsAByteAtEveryDistance() {
    for position in 0..<150 {
      var bytes = [UInt8](repeating: 0x8A, count: 150)
      bytes[position] = 0x0A
      #expect(Reader(bytes).firstIndex(of: 0x0A) == position)
      #expect(Reader(bytes).prefix(position).firstIndex(of: 0x0A) == nil)
    }
  }

  @Test(arguments: [("12", 12), ("", nil), ("-1", nil), ("1a", nil), ("99999999999999999999", nil)])
  func readsOnlyNumbersThatFit(text: String, value: Int?) {
    let bytes = Array(text.utf8)
    #expect(Reader(bytes).number() == value)
  }
}
