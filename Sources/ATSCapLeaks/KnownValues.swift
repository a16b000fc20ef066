import ATSCapFacts
import ATSCapWire

/// Finds every spelling of the tester's values in any bytes, without regard to case.
struct KnownValues {
  /// The spellings by the hash of their first four bytes.
  private var buckets: [[Spelling]] = []
  /// For each hash, 0 or one more than the index of its bucket.
  private var slots: [UInt32] = []

  private static let hashBits: UInt32 = 16

  init(_ values: [LeakKind: [String]]) {
    for (kind, texts) in values.sorted(by: { $0.key.rawValue < $1.key.rawValue }) {
      for spelling in texts.flatMap({ Spelling.all(of: $0, kind: kind) }) { insert(spelling) }
    }
  }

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
    let bucket = Int(slots[hash]) - 1
    if !buckets[bucket].contains(where: { $0.folded == folded && $0.kind == spelling.kind }) {
      buckets[bucket].append(spelling)
    }
  }

  private static func hash(_ head: UInt32) -> Int {
    Int(((head | 0x2020_2020) &* 0x9E37_79B1) >> (32 - hashBits))
  }
}
