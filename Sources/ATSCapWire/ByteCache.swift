import Synchronization

/// Remembers what was worked out from a run of bytes, such as a certificate chain.
package final class ByteCache<Value: Sendable>: Sendable {
  private struct Entry {
    let bytes: [UInt8]
    let value: Value
  }

  private let state = Mutex((entries: [UInt64: Entry](), size: 0))
  private let sizeLimit: Int
  private let hasher = FoldHash()

  /// The cache starts afresh when its keys come to more than `sizeLimit` bytes.
  package init(sizeLimit: Int) {
    self.sizeLimit = sizeLimit
  }

  /// `make` runs outside the lock, so two threads may both run it for the same bytes.
  package func value(for bytes: Reader, orMake make: () -> Value) -> Value {
    let hash = hasher.hash(bytes)
    if let entry = state.withLock({ $0.entries[hash] }), Reader(entry.bytes).equals(bytes) {
      return entry.value
    }
    let entry = Entry(bytes: [UInt8](bytes), value: make())
    state.withLock { state in
      if state.size > sizeLimit { state = ([:], 0) }
      state.entries[hash] = entry
      // Count the table's own overhead too, so that many tiny keys also reach the limit.
      state.size += entry.bytes.count + 96
    }
    return entry.value
  }
}
