package import Facts
package import Wire

/// The search through one HTTP message, reused for each message of a connection.
///
/// Each format has a lenient walker in an extension of its own. The walkers hand every value to
/// `scan(value:under:)`, which judges it by its key and then looks for further layers inside it.
package struct MessageScan {
  /// The most bytes of one body that are searched.
  package static let bodyLimit = 1 << 20
  /// The most bytes that one body, header or target is decompressed to.
  static let decompressedLimit = 4 << 20
  /// The most encodings, URLs and documents around a value.
  static let layerLimit = 12
  /// The most JSON objects and arrays around a value.
  static let nestingLimit = 64

  /// Whom the values at hand describe, as far as the keys around them tell.
  enum Subject {
    case unknown, user, other
  }

  let scanner: LeakScanner
  let role: MessageRole
  /// Whether the tester gave any known values.
  let seeksKnownValues: Bool
  var findings = Findings()
  var subject = Subject.unknown
  /// Half of a location, waiting for the other half.
  var latitude: Coordinate?
  var longitude: Coordinate?
  var layers = 0
  var nesting = 0
  var decompressedCount = 0
  private var spareBuffers: [[UInt8]] = []

  package init(_ scanner: LeakScanner, role: MessageRole) {
    self.scanner = scanner
    self.role = role
    seeksKnownValues = !scanner.knownValues.isEmpty
  }

  /// At most one of each kind: the first of the gravest.
  package var leaks: [Leak] { findings.leaks }

  /// Whether a limit was reached, or a body could not be decoded.
  package var wasIncomplete: Bool { findings.areIncomplete }

  /// Makes ready for the next message.
  package mutating func reset() {
    findings.removeAll()
    latitude = nil
    longitude = nil
  }

  /// Takes an origin-form target or an absolute URL.
  package mutating func scan(target: Reader) {
    let mark = begin()
    scan(url: target)
    findKnownValues(in: target, layer: "URL")
    findings.finish(since: mark)
  }

  package mutating func scan(field name: Reader, value: Reader) {
    let header = Header(name: name)
    if header == .routine && !seeksKnownValues { return }
    let mark = begin()
    scan(header, name: name, value: value.trimmed())
    findKnownValues(in: value)
    label(since: mark, key: name)
    findings.label(since: mark, layer: "header")
    findings.finish(since: mark)
  }

  /// False for what a server sends alike to everyone, such as images, video and scripts.
  package func wantsBody(ofType contentType: Reader) -> Bool {
    role == .request || !MediaType.isAsset(contentType)
  }

  /// Takes a body without its chunk framing. It may be cut short.
  package mutating func scan(body: Reader, contentType: Reader, contentEncoding: Reader) {
    guard !body.isEmpty else { return }
    let mark = begin()
    scan(encoded: withinLimit(body), type: contentType, encodings: contentEncoding)
    findings.label(since: mark, layer: "body")
    findings.finish(since: mark)
  }

  package mutating func scan(webSocketText: Reader) {
    let mark = begin()
    scan(content: withinLimit(webSocketText))
    findings.label(since: mark, layer: "WebSocket message")
    findings.finish(since: mark)
  }

  // MARK: For the walkers

  private mutating func begin() -> Findings.Mark {
    subject = .unknown
    decompressedCount = 0
    return findings.mark
  }

  @_lifetime(copy body)
  private mutating func withinLimit(_ body: Reader) -> Reader {
    if body.count > Self.bodyLimit { findings.areIncomplete = true }
    return body.prefix(Self.bodyLimit)
  }

  /// Searches one layer further in. All recursion but that of JSON passes through here.
  @inline(__always)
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
    _ search: (inout Self, Reader) -> Void
  ) {
    var buffer = spareBuffers.popLast() ?? []
    encoding.decode(encoded, into: &buffer)
    descend(into: layer) { search(&$0, Reader(buffer)) }
    // Each open connection has a scan, so only small buffers are worth their memory.
    if buffer.capacity <= 4096 { spareBuffers.append(buffer) }
  }

  /// Adds `key` to the place of all that was found since `mark`, unless it may itself be a value.
  @inline(__always)
  mutating func label(since mark: Findings.Mark, key: Reader) {
    if findings.mark != mark && !key.isEmpty {
      findings.label(since: mark, key: scanner.masked(key: key))
    }
  }

  @inline(__always)
  mutating func findKnownValues(in bytes: Reader, layer: StaticString? = nil) {
    guard seeksKnownValues else { return }
    let mark = findings.mark
    scanner.knownValues.search(bytes) { spelling, _ in
      findings.add(
        spelling.kind, value: spelling.original, detail: spelling.detail)
    }
    if let layer { findings.label(since: mark, layer: layer) }
  }
}
