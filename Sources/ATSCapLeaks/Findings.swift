import ATSCapFacts
import ATSCapWire

/// The leaks of one message.
///
/// A place is written from the inside out: a leak starts with none, and each walker adds its part
/// on the way back. So a search that finds nothing never builds one.
struct Findings {
  /// A moment in the search.
  typealias Mark = Int

  private struct Entry: PlacedLeak {
    var leak: Leak
    /// When it was found.
    let mark: Mark
    /// The key nearest to the value is no part of the place's identity.
    var ignoresNextKey = false
    /// It is only a random id, and no leak as yet.
    var isSample = false
    var keyCount = 0

    func precedes(_ other: Entry) -> Bool { mark < other.mark }
  }

  private static let layerSeparator = " > "
  private static let keySeparator = "."

  var areIncomplete = false
  private(set) var mark: Mark = 0
  private var entries: [Entry] = []

  var leaks: [Leak] { entries.compactMap { $0.isSample ? nil : $0.leak } }
  var identifiers: [Leak] { entries.compactMap { $0.isSample ? $0.leak : nil } }

  mutating func removeAll() {
    areIncomplete = false
    guard mark != 0 else { return }
    entries.removeAll()
    mark = 0
  }

  mutating func removeAll(before end: Mark) {
    entries.removeAll { $0.mark < end }
  }

  mutating func add(identifier: String) {
    let leak = Leak(kind: .deviceID, place: "", value: identifier)
    entries.append(Entry(leak: leak, mark: mark, isSample: true))
    mark += 1
  }

  mutating func add(_ leak: Leak, ignoringKey: Bool) {
    entries.append(Entry(leak: leak, mark: mark, ignoresNextKey: ignoringKey))
    mark += 1
  }

  func holdsLeak(since start: Mark) -> Bool {
    entries[index(of: start)...].contains { !$0.isSample }
  }

  func holds(_ kind: LeakKind, since start: Mark) -> Bool {
    entries[index(of: start)...].contains { $0.leak.kind == kind && !$0.isSample }
  }

  /// `shown` goes into the place, and `name` into its id. An empty name leaves the id as it is.
  mutating func label(since start: Mark, key shown: String, name: [UInt8]) {
    for index in index(of: start)..<entries.count {
      entries[index].leak.place = Self.keySeparator + shown + entries[index].leak.place
      if !entries[index].ignoresNextKey { entries[index].leak.placeID.add(Reader(name)) }
      entries[index].ignoresNextKey = false
      entries[index].keyCount += 1
      // A key or a session that lies deeper is not the request's own, but one that it gives away.
      let ownKeyCount = entries[index].leak.kind == .cookie ? 2 : 1
      if entries[index].keyCount > ownKeyCount { entries[index].leak.doubt = nil }
    }
  }

  /// Lets the latest leak replace what its key or its shape alone had suggested, since `start`.
  mutating func overruleKey(since start: Mark) {
    guard let latest = entries.last else { return }
    let guesses: [LeakKind] = [.idfa, .idfv, .deviceID, .userID, .plainField, latest.leak.kind]
    entries.removeAll {
      (start..<latest.mark).contains($0.mark) && $0.leak.placeID == latest.leak.placeID
        && guesses.contains($0.leak.kind) && !$0.isSample
    }
  }

  /// Encodings are no part of an id, since an app may compress only its larger messages.
  @inline(always)
  mutating func label(since start: Mark, layer: StaticString) {
    if mark != start { add(layer: layer, since: start) }
  }

  /// Tells these leaks from others at what is otherwise the same place.
  mutating func distinguish(since start: Mark, as name: Reader) {
    for index in index(of: start)..<entries.count {
      entries[index].leak.placeID.add(name)
    }
  }

  /// Keeps one leak of each kind and place. All that was found since `start` must be labelled up
  /// to the same level, as the members of one object are.
  mutating func dropRepeats(since start: Mark) {
    let first = index(of: start)
    guard entries.count - first > 1 else { return }
    var (leaks, samples): ([Entry], [Entry]) = ([], [])
    for entry in entries[first...] {
      if entry.isSample { samples.sample(entry) } else { leaks.fold(in: entry) }
    }
    entries.replaceSubrange(first..., with: leaks + samples)
  }

  /// Follows the outermost label, which names the part of the message.
  @inline(always)
  mutating func finish(since start: Mark, role: MessageRole) {
    if mark != start { finishPlaces(since: start, role: role) }
  }

  @inline(never)
  private mutating func finishPlaces(since start: Mark, role: MessageRole) {
    for index in index(of: start)..<entries.count {
      let place = entries[index].leak.place.utf8.dropFirst(Self.layerSeparator.utf8.count)
      for byte in place.prefix(while: \.isASCIILetter) { entries[index].leak.placeID.add(byte) }
      entries[index].leak.placeID.finish(isInResponse: role == .response)
      entries[index].leak.place = String(decoding: place, as: UTF8.self)
    }
    dropRepeats(since: 0)
  }

  @inline(never)
  private mutating func add(layer: StaticString, since start: Mark) {
    for index in index(of: start)..<entries.count {
      let place = entries[index].leak.place
      let rest = place.hasPrefix(Self.keySeparator) ? " " + place.dropFirst() : place
      entries[index].leak.place = Self.layerSeparator + layer.description + rest
    }
  }

  /// Of the first entry that was found since `start`.
  private func index(of start: Mark) -> Int {
    entries.lastIndex { $0.mark < start }.map { $0 + 1 } ?? 0
  }
}

extension PlaceID {
  fileprivate mutating func add(_ name: Reader) {
    guard !name.isEmpty else { return }
    var rest = name
    while let byte = try? rest.u8() { add(byte) }
    add(UInt8(ascii: "."))
  }
}
