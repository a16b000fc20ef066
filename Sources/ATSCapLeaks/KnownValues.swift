import ATSCapFacts
import ATSCapWire

/// Finds every spelling of some values in any bytes, without regard to case.
struct KnownValues {
  /// The spellings by the hash of their first four bytes.
  private var buckets: [[Spelling]] = []
  /// For each hash, 0 or one more than the index of its bucket.
  private var slots: [UInt32] = []

  private static let hashBits: UInt32 = 16

  init(_ values: [LeakKind: [String]]) {
    self.init(
      values.sorted { $0.key.rawValue < $1.key.rawValue }.flatMap { kind, texts in
        texts.flatMap { Spelling.all(of: $0, kind: kind) }
      })
  }

  init(_ spellings: [Spelling]) {
    for spelling in spellings.uniqued(by: { $0.kind.rawValue.utf8 + [0] + $0.folded }) {
      insert(spelling)
    }
  }

  var spellings: [Spelling] { buckets.flatMap(\.self) }

  var isEmpty: Bool { buckets.isEmpty }

  @inline(always)
  func occur(in bytes: Reader) -> Bool {
    var offset = 0
    while let (start, bucket) = nextCandidate(in: bytes, from: offset) {
      if buckets[bucket].contains(where: { $0.occurs(in: bytes, at: start) }) { return true }
      offset = start + 1
    }
    return false
  }

  /// Reports each occurrence, in the order of their starts.
  func search(_ bytes: Reader, found: (Spelling, Range<Int>) -> Void) {
    var offset = 0
    while let (start, bucket) = nextCandidate(in: bytes, from: offset) {
      for spelling in buckets[bucket] where spelling.occurs(in: bytes, at: start) {
        found(spelling, start..<start + spelling.folded.count)
      }
      offset = start + 1
    }
  }

  /// Where a value begins that the end of `bytes` cuts short, if four bytes or more are left of it.
  func startOfCutValue(in bytes: Reader) -> Int? {
    var offset = 0
    while let (start, bucket) = nextCandidate(in: bytes, from: offset) {
      if buckets[bucket].contains(where: { $0.starts(with: bytes.dropFirst(start)) }) {
        return start
      }
      offset = start + 1
    }
    return nil
  }

  @inline(always)
  private func nextCandidate(in bytes: Reader, from start: Int) -> (offset: Int, bucket: Int)? {
    var offset = start
    while !slots.isEmpty, let head = try? bytes.load(UInt32.self, at: offset) {
      let slot = slots[Self.hash(head)]
      if slot != 0 { return (offset, Int(slot) - 1) }
      offset &+= 1
    }
    return nil
  }

  private mutating func insert(_ spelling: Spelling) {
    let folded = spelling.folded
    guard let head = try? Reader(folded).load(UInt32.self) else { return }
    if isEmpty { slots = Array(repeating: 0, count: 1 << Self.hashBits) }
    let hash = Self.hash(head)
    if slots[hash] == 0 {
      buckets.append([])
      slots[hash] = UInt32(clamping: buckets.count)
    }
    buckets[Int(slots[hash]) - 1].append(spelling)
  }

  private static func hash(_ head: UInt32) -> Int {
    Int(((head | 0x2020_2020) &* 0x9E37_79B1) >> (32 - hashBits))
  }
}
