import ATSCapFacts

/// The leaks of one message.
///
/// A place is written from the inside out: a leak starts with none, and each walker adds its part
/// on the way back. So a search that finds nothing never builds one.
struct Findings {
  /// A moment in the search.
  typealias Mark = Int

  private(set) var leaks: [Leak] = []
  var areIncomplete = false
  private(set) var mark: Mark = 0
  /// When each of `leaks` was found.
  private var marks: [Mark] = []

  private static let layerSeparator = " > "
  private static let keySeparator = "."

  mutating func removeAll() {
    areIncomplete = false
    guard mark != 0 else { return }
    leaks.removeAll()
    marks.removeAll()
    mark = 0
  }

  /// Keeps the leak if it is the first of its kind, or graver than the first.
  mutating func add(
    _ kind: LeakKind, value: @autoclosure () -> String, detail: String? = nil, isMinor: Bool = false
  ) {
    if let index = leaks.firstIndex(where: { $0.kind == kind }) {
      let isSharper = leaks[index].detail == Leak.coarse && detail == Leak.precise
      guard isSharper || leaks[index].isMinor && !isMinor else { return }
      leaks.remove(at: index)
      marks.remove(at: index)
    }
    leaks.append(Leak(kind: kind, place: "", value: value(), detail: detail, isMinor: isMinor))
    marks.append(mark)
    mark += 1
  }

  mutating func label(since start: Mark, key: String) {
    editPlaces(since: start) { Self.keySeparator + key + $0 }
  }

  @inline(always)
  mutating func label(since start: Mark, layer: StaticString) {
    guard mark != start else { return }
    editPlaces(since: start) { place in
      let rest = place.hasPrefix(Self.keySeparator) ? " " + place.dropFirst() : place
      return Self.layerSeparator + layer.description + rest
    }
  }

  /// Follows the outermost label.
  @inline(always)
  mutating func finish(since start: Mark) {
    guard mark != start else { return }
    editPlaces(since: start) { String($0.dropFirst(Self.layerSeparator.count)) }
  }

  @inline(never)
  private mutating func editPlaces(since start: Mark, _ edit: (String) -> String) {
    for index in leaks.indices where marks[index] >= start {
      leaks[index].place = edit(leaks[index].place)
    }
  }
}
