/// A dictionary that keeps at least its latest `limit` entries, and at most twice as many.
@usableFromInline
package struct RecentTable<Key: Hashable, Value> {
  private let limit: Int
  @usableFromInline var newer: [Key: Value] = [:]
  @usableFromInline var older: [Key: Value] = [:]

  package init(limit: Int) {
    self.limit = limit
  }

  package var all: [Key: Value] { older.merging(newer) { $1 } }

  @usableFromInline package subscript(key: Key) -> Value? {
    @inlinable get { newer.isEmpty ? nil : newer[key] ?? older[key] }
    set {
      if newer.count >= limit { (older, newer) = (newer, [:]) }
      newer[key] = newValue
    }
  }
}
