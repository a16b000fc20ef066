/// A dictionary that keeps at least its latest `limit` entries, and at most twice as many.
package struct RecentTable<Key: Hashable, Value> {
  private let limit: Int
  private var newer: [Key: Value] = [:]
  private var older: [Key: Value] = [:]

  package init(limit: Int) {
    self.limit = limit
  }

  package var all: [Key: Value] { older.merging(newer) { $1 } }

  package subscript(key: Key) -> Value? {
    get { newer.isEmpty ? nil : newer[key] ?? older[key] }
    set {
      if newer.count >= limit { (older, newer) = (newer, [:]) }
      newer[key] = newValue
    }
  }
}
