import ATSCapWire

/// The open flows, in the order of their first packets, behind an open-addressing index.
///
/// A `Dictionary` lookup costs as much as decoding five packets. Flows leave only in sweeps, which
/// rebuild the index, so it needs no deletion.
struct FlowTable {
  var flows: [Flow] = []
  /// A power of two in size, and at most half full. A slot holds a place in `flows`, or -1.
  private var slots = [Int32](repeating: -1, count: 256)
  private let hasher = FoldHash()

  @inline(always)
  func index(of key: FlowKey) -> Int? {
    var slot = home(of: key)
    while case let index = Int(slots[slot]), index >= 0 {
      if flows[index].key == key { return index }
      slot = (slot &+ 1) & (slots.count &- 1)
    }
    return nil
  }

  @inline(always)
  mutating func append(_ flow: consuming Flow) -> Int {
    flows.append(flow)
    if flows.count * 2 > slots.count {
      reindex(size: slots.count * 4)
    } else {
      insert(flows.count - 1)
    }
    return flows.count - 1
  }

  /// Visits the flows in place, since copying one is expensive.
  mutating func visitAll(_ visit: (_ index: Int, inout Flow) -> Void) {
    for index in flows.indices { visit(index, &flows[index]) }
  }

  /// Visits the flows in order, and drops those for which `shouldRemove` returns true.
  mutating func removeAll(where shouldRemove: (inout Flow) -> Bool) {
    guard var spare = flows.first else { return }
    var kept = 0
    for index in flows.indices where !shouldRemove(&flows[index]) {
      // `swapAt` would copy both flows, with a retain for each of their references.
      if kept < index {
        swap(&spare, &flows[index])
        swap(&spare, &flows[kept])
        swap(&spare, &flows[index])
      }
      kept += 1
    }
    flows.removeLast(flows.count - kept)
    reindex(size: slots.count)
  }

  mutating func remove(at indices: [Int]) {
    var isChosen = [Bool](repeating: false, count: flows.count)
    for index in indices { isChosen[index] = true }
    var choices = isChosen.makeIterator()
    removeAll { _ in choices.next() == true }
  }

  @inline(always)
  private func home(of key: FlowKey) -> Int {
    Int(truncatingIfNeeded: key.hash(with: hasher)) & (slots.count &- 1)
  }

  private mutating func insert(_ index: Int) {
    var slot = home(of: flows[index].key)
    while slots[slot] >= 0 { slot = (slot + 1) & (slots.count - 1) }
    slots[slot] = Int32(index)
  }

  private mutating func reindex(size: Int) {
    slots = [Int32](repeating: -1, count: size)
    for index in flows.indices { insert(index) }
  }
}
