public import Synchronization

/// Remembers what was worked out from a run of bytes, such as a certificate chain.
@usableFromInline
package final class ByteCache<Value: Sendable>: Sendable {
  @usableFromInline typealias Entry = (bytes: [UInt8], value: Value)

  @usableFromInline let state = Mutex((entries: [UInt64: Entry](), size: 0))
  @usableFromInline let hasher = FoldHash()
  private let sizeLimit: Int

  /// The cache starts afresh when its keys come to more than `sizeLimit` bytes.
  package init(sizeLimit: Int) {
    self.sizeLimit = sizeLimit
  }

  /// `make` runs outside the lock, so two threads may both run it for the same bytes.
  @inlinable package func value(for bytes: Reader, orMake make: () -> Value) -> Value {
    // Signed data differs near its ends. Two runs that do not will only displace each other.
    let hash = hasher.mix(
      hasher.hash(bytes.prefix(256)), hasher.hash(bytes.dropFirst(max(256, bytes.count - 64))),
      into: UInt64(bytes.count))
    if let entry = state.withLock({ $0.entries[hash] }), Reader(entry.bytes).equals(bytes) {
      return entry.value
    }
    let value = make()
    store((bytes: [UInt8](bytes), value: value), under: hash)
    return value
  }

  @usableFromInline func store(_ entry: Entry, under hash: UInt64) {
    state.withLock { state in
      if state.size > sizeLimit { state = ([:], 0) }
      state.entries[hash] = entry
      // Count the table's own overhead too, so that many tiny keys also reach the limit.
      state.size += entry.bytes.count + 96
    }
  }
}
