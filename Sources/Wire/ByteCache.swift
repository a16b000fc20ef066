/// Remembers what was worked out from a run of bytes, such as a certificate chain.
package struct ByteCache<Value> {
  private var entries: [UInt64: (bytes: [UInt8], value: Value)] = [:]
  private var size = 0
  private let sizeLimit: Int
  private let hasher = FoldHash()

  /// The cache starts afresh when its keys come to more than `sizeLimit` bytes.
  package init(sizeLimit: Int) {
    self.sizeLimit = sizeLimit
  }

  package mutating func value(for bytes: Reader, orMake make: () -> Value) -> Value {
    let hash = hasher.hash(bytes)
    if let entry = entries[hash] {
      let known = entry.bytes
      if Reader(known).equals(bytes) { return entry.value }
    }
    if size > sizeLimit {
      entries.removeAll()
      size = 0
    }
    let value = make()
    entries[hash] = ([UInt8](bytes), value)
    size += bytes.count
    return value
  }
}
