package import ATSCapFacts
package import ATSCapWire

/// The search through one HTTP message, reused for each message of a connection.
///
/// Each format has a lenient walker in an extension of its own. The walkers hand every value to
/// `scan(value:under:)`, which judges it by its key and then looks for further layers inside it.
package struct MessageScan {
  /// The most bytes of one body that are searched.
  package static let bodyLimit = 1 << 20
  /// The most bytes that all the layers of one message are decoded to.
  static let decodedLimit = 8 << 20
  /// The most encodings, URLs and documents around a value.
  static let layerLimit = 12
  /// The most objects, arrays and protobuf messages around a value.
  static let nestingLimit = 64
  /// A longer value is reported by its start.
  private static let valueLimit = 2048
  /// Each open connection has a scan, so only small buffers are worth keeping.
  private static let spareBufferSize = 4096

  /// Whom the values at hand describe, as far as the keys around them tell.
  enum Subject {
    case unknown, user, other
  }

  let scanner: LeakScanner
  let role: MessageRole
  var findings = Findings()
  var subject = Subject.unknown
  /// Half of a location, waiting for the other half.
  var latitude: Coordinate?
  var longitude: Coordinate?
  /// A message may have many plain cookies, and the first stands for all.
  var hasPlainCookie = false
  var recentKeys = RecentKeys()
  var nesting = 0
  var decodedCount = 0
  private(set) var layers = 0
  /// Nil unless the request goes to a vendor with fields of its own.
  var trail: KeyTrail?
  /// Of the latest `Host`, so that a connection looks its vendor up only once.
  var hostHash: UInt64 = 0
  private(set) var endOfTarget: Findings.Mark = 0
  package let seeksKnownValues: Bool
  private let listsFields: Bool
  /// Whether the innermost buffer holds a known value, so that its parts are worth searching.
  private var isNearKnownValue = false
  private var spareBuffers: [[UInt8]] = []
  /// The memory that it keeps between messages.
  package private(set) var spareBytes = 0

  package init(_ scanner: LeakScanner, role: MessageRole) {
    self.scanner = scanner
    self.role = role
    seeksKnownValues = !scanner.knownValues.isEmpty
    listsFields = scanner.listsFields && role == .request
  }

  /// At most one of each kind and place: the first of the gravest.
  package var leaks: [Leak] { findings.leaks }

  /// A sample of the random ids in a request, under whatever key, each as a `device-id`.
  package var identifiers: [Leak] { findings.identifiers }

  /// How many layers and containers are around the value at hand.
  var depth: Int { layers &+ nesting }

  /// Whether even a short value under a harmless key must be seen.
  @inline(always) var wantsEveryValue: Bool { isNearKnownValue || listsFields }

  /// Whether a limit was reached, or a body could not be decoded.
  package var wasIncomplete: Bool { findings.areIncomplete }

  /// Whether it found anything, or `wasIncomplete`. Mutating only to spare a copy of the scan.
  package mutating func hasOutcome() -> Bool { findings.mark != 0 || findings.areIncomplete }

  /// Makes ready for the next message.
  package mutating func reset() {
    findings.removeAll()
    latitude = nil
    longitude = nil
    hasPlainCookie = false
    endOfTarget = 0
    decodedCount = 0
  }

  /// Takes an origin-form target or an absolute URL.
  package mutating func scan(target: Reader) {
    let mark = begin()
    enter(target) { scan in
      scan.scan(url: target)
      // What is left is in the host, or spans the parts.
      if scan.isNearKnownValue {
        scan.descend(into: "URL") { $0.addKnownValues(in: target, since: mark) }
      }
    }
    findings.finish(since: mark, role: role)
    endOfTarget = findings.mark
  }

  /// `header` is `name`, which the caller has already looked up.
  package mutating func scan(field header: HeaderName, name: Reader, value: Reader) {
    if !header.isRoutine || seeksKnownValues && holdsKnownValue(value) {
      scan(header, name: name, value: value)
    }
  }

  /// False for what a server sends alike to everyone, such as images, video and scripts.
  package func wantsBody(ofType contentType: Reader) -> Bool {
    if role == .request { return true }
    // A download is large, and only a known value could be recognised in it.
    if contentType.startsMatching("application/octet-stream") { return seeksKnownValues }
    return !MediaType.isAsset(contentType)
  }

  /// Takes a body without its chunk framing. It may be cut short.
  package mutating func scan(body: Reader, contentType: Reader, contentEncoding: Reader) {
    guard !body.isEmpty else { return }
    let mark = begin()
    let body = withinLimit(body)
    enter(body) { $0.scan(encoded: body, type: contentType, encodings: contentEncoding) }
    findings.label(since: mark, layer: "body")
    findings.finish(since: mark, role: role)
  }

  package mutating func scan(webSocketText: Reader) {
    let mark = begin()
    decodedCount = 0
    let text = withinLimit(webSocketText)
    enter(text) { $0.scan(content: text) }
    findings.label(since: mark, layer: "WebSocket message")
    findings.finish(since: mark, role: role)
  }

  @inline(never)
  private mutating func scan(_ header: HeaderName, name: Reader, value: Reader) {
    let mark = begin()
    enter(value) { scan in
      if scan.trail != nil, let meaning = scan.vendorMeaning(of: name) {
        return scan.scan(value: Run(value), under: meaning)
      }
      // The keys inside the value lie under the header's name.
      scan.nesting &+= 1
      scan.scan(header: header, name: name, value: value)
      scan.nesting &-= 1
    }
    label(since: mark, key: name, among: mark)
    findings.label(since: mark, layer: "header")
    findings.finish(since: mark, role: role)
  }

  private mutating func begin() -> Findings.Mark {
    subject = .unknown
    trail?.leave(depth: 0)
    return findings.mark
  }

  @_lifetime(copy body)
  private mutating func withinLimit(_ body: Reader) -> Reader {
    if body.count > Self.bodyLimit { findings.areIncomplete = true }
    return body.prefix(Self.bodyLimit)
  }

  // MARK: For the walkers

  /// Walks bytes that no search has seen yet. Known values that the walk does not come upon, as in
  /// a key or in binary data, are placed at the buffer itself.
  @inline(always)
  mutating func enter(_ buffer: Reader, _ walk: (inout Self) -> Void) {
    let (outer, mark) = (isNearKnownValue, findings.mark)
    isNearKnownValue = seeksKnownValues && holdsKnownValue(buffer)
    walk(&self)
    findKnownValues(in: buffer, since: mark)
    isNearKnownValue = outer
  }

  /// Searches one layer further in. All recursion that `nesting` does not count passes through here.
  @inline(always)
  mutating func descend(into layer: StaticString?, _ search: (inout Self) -> Void) {
    guard layers < Self.layerLimit else {
      findings.areIncomplete = true
      return
    }
    let mark = findings.mark
    layers += 1
    search(&self)
    layers -= 1
    if let layer { findings.label(since: mark, layer: layer) }
  }

  /// Searches the decoded form of `encoded`, in a buffer that is kept for the next time.
  mutating func decode(
    _ encoded: Reader, from encoding: TextEncoding, as layer: StaticString? = nil,
    _ walk: (inout Self, Reader) -> Void
  ) {
    guard encoded.count <= Self.decodedLimit - decodedCount else {
      findings.areIncomplete = true
      return
    }
    var buffer = spareBuffers.popLast() ?? []
    spareBytes -= buffer.capacity
    encoding.decode(encoded, into: &buffer)
    search(decoded: Reader(buffer), as: layer, walk)
    guard buffer.capacity <= Self.spareBufferSize else { return }
    spareBytes += buffer.capacity
    spareBuffers.append(buffer)
  }

  mutating func search(
    decoded: Reader, as layer: StaticString?, _ walk: (inout Self, Reader) -> Void
  ) {
    decodedCount += decoded.count
    descend(into: layer) { scan in scan.enter(decoded) { walk(&$0, decoded) } }
  }

  /// Takes a leak, whose place the walkers then fill in.
  mutating func report(
    _ kind: LeakKind, _ value: Reader, detail: String? = nil, isMinor: Bool = false,
    doubt: Leak.Doubt? = nil, ignoringKey: Bool = false
  ) {
    let text = value.text(cutAt: Self.valueLimit)
    var leak = Leak(
      kind: kind, place: "", value: text, detail: detail, isMinor: isMinor || kind.isLesser)
    leak.doubt = doubt
    scanner.remember(leak)
    findings.add(leak, ignoringKey: ignoringKey)
  }

  /// Ends a member of a list or an object, which began at `start`: adds its `key`, if it has one,
  /// to the place of all that was found since `mark`.
  @inline(always)
  mutating func label(since mark: Findings.Mark, key: Reader = Reader(), among start: Findings.Mark)
  {
    if findings.mark != mark { add(key: key, since: mark, among: start) }
  }

  /// Finds those of which no leak was reported since `mark`, which is when the walk of `bytes`
  /// began. The others have a more exact place already.
  @inline(always)
  mutating func findKnownValues(in bytes: Reader, since mark: Findings.Mark) {
    if isNearKnownValue { addKnownValues(in: bytes, since: mark) }
  }

  /// The last step for a value, if the scan `wantsEveryValue`.
  @inline(never)
  mutating func finish(value: Reader, since mark: Findings.Mark) {
    findKnownValues(in: value, since: mark)
    guard listsFields, !findings.holdsLeak(since: mark) else { return }
    findings.add(Leak(kind: .plainField, place: "", value: ""), ignoringKey: false)
  }

  @inline(never)
  private mutating func add(key: Reader, since mark: Findings.Mark, among start: Findings.Mark) {
    if !key.isEmpty {
      findings.label(since: mark, key: scanner.shown(key: key), name: scanner.stableName(of: key))
    }
    findings.dropRepeats(since: start)
  }

  @inline(never)
  private func holdsKnownValue(_ bytes: Reader) -> Bool { scanner.knownValues.occur(in: bytes) }

  @inline(never)
  private mutating func addKnownValues(in bytes: Reader, since mark: Findings.Mark) {
    scanner.knownValues.search(bytes) { spelling, _ in
      guard !findings.holds(spelling.kind, since: mark) else { return }
      let leak = Leak(
        kind: spelling.kind, place: "", value: spelling.original, detail: spelling.detail)
      findings.add(leak, ignoringKey: false)
    }
  }
}
