import ATSCapWire

/// Reads what it can of JSON that is malformed or cut short, and builds no tree.
///
/// `@inline(__always)` applies only to optimised builds, which keeps the frames of the recursion
/// small in the others.
extension MessageScan {
  /// One document or several, as in newline-delimited JSON.
  mutating func scan(json: Reader) {
    var rest = json
    let start = findings.mark
    while !rest.isEmpty {
      let mark = findings.mark
      scanMembers(&rest, isArray: false, under: .none)
      label(since: mark, among: start)
    }
  }

  /// Consumes the object or array that starts `rest`.
  mutating func scanJSONValue(_ rest: inout Reader, under meaning: Meaning) {
    let isArray = rest.starts(with: "[")
    rest = rest.dropFirst()
    guard nesting < Self.nestingLimit else {
      // The caller goes on with the members as if they were its own.
      findings.areIncomplete = true
      return
    }
    let outer = subject
    subject = subject(under: meaning, isArray: isArray)
    if meaning == .position && isArray { judge(coordinatesStarting: rest) }
    nesting &+= 1
    scanMembers(&rest, isArray: isArray, under: meaning)
    nesting &-= 1
    subject = outer
  }

  /// Whom an object or an array describes.
  @inline(__always)
  func subject(under meaning: Meaning, isArray: Bool) -> Subject {
    if meaning == .user && subject != .other { return .user }
    return meaning == .other || isArray && role == .response && meaning != .email ? .other : subject
  }

  /// Consumes members up to and including a closing bracket.
  private mutating func scanMembers(_ input: inout Reader, isArray: Bool, under outer: Meaning) {
    // A local cursor, never passed on by address, stays in registers.
    var rest = input
    var key = rest.prefix(0)
    var meaning = isArray ? outer.ofElements : .none
    var needsSiblings = false
    let start = findings.mark
    members: while let byte = rest[0] {
      guard byte != UInt8(ascii: ","), !byte.isASCIISpace else {
        rest = rest.dropFirst()
        continue
      }
      let mark = findings.mark
      switch Unicode.Scalar(byte) {
      case "\"":
        rest = rest.dropFirst()
        let ahead = rest
        let string = rest.takeJSONString()
        if case let length = rest.colonLength, length > 0 {
          rest = rest.dropFirst(length)
          key = string.bytes
          meaning = scan(jsonKey: string, starting: ahead, under: outer)
          continue
        }
        if scan(jsonValue: string, under: meaning) { needsSiblings = true }
      case "{", "[":
        if isArray, case let length = lengthOfDullObjects(rest, under: meaning), length > 0 {
          rest = rest.dropFirst(length)
          continue
        }
        var inner = rest
        scanJSONValue(&inner, under: meaning)
        rest = inner
      case "}", "]":
        rest = rest.dropFirst()
        break members
      default:
        if scan(jsonValue: rest.take(before: .jsonScalarEnd), under: meaning) {
          needsSiblings = true
        }
      }
      label(since: mark, key: key, among: start)
    }
    if needsSiblings { judge(siblingsIn: input, upTo: rest, among: start) }
    input = rest
  }

  /// `text` is the key and all that follows it.
  @inline(__always)
  private mutating func scan(jsonKey key: Run, starting text: Reader, under outer: Meaning)
    -> Meaning
  {
    guard trail == nil else { return meaning(ofMember: scan(key: key), under: outer) }
    if let known = recentKeys.meaning(ofKeyStarting: text) {
      return meaning(ofMember: known, under: outer)
    }
    let plain = scan(key: key)
    recentKeys.remember(plain, of: key, starting: text)
    return meaning(ofMember: plain, under: outer)
  }

  /// What a key means in an object that stands under `outer`. It may also tell whose object it is.
  @inline(__always)
  mutating func meaning(ofMember plain: Meaning, under outer: Meaning) -> Meaning {
    let meaning = outer == .none ? plain : plain.within(outer)
    if subject == .unknown && meaning.marksUser { subject = .user }
    return meaning
  }

  /// Takes a string or a number, and tells whether it calls for a look at its siblings.
  @inline(__always)
  private mutating func scan(jsonValue value: Run, under meaning: Meaning) -> Bool {
    if value.classes.contains(.backslash) {
      decode(value.bytes, from: .jsonEscapes) { $0.scan(value: Run($1), under: meaning) }
      // Only the second reading can tell what an escaped value says.
      return meaning.involvesSiblings
    }
    scan(value: value, under: meaning)
    return meaning.involvesSiblings && meaning.needsSiblings(for: value.bytes)
  }

  @inline(never)
  private mutating func judge(coordinatesStarting text: Reader) {
    judge(text.prefix(Self.positionLength), as: .position)
  }

  @inline(never)
  private mutating func judge(
    siblingsIn members: Reader, upTo rest: Reader, among start: Findings.Mark
  ) {
    judge(siblings: Sibling.all(inJSON: members.prefix(members.count - rest.count)), among: start)
  }
}

extension Sibling {
  /// The strings and numbers among the members of one object.
  fileprivate static func all(inJSON members: Reader) -> [Sibling] {
    var siblings: [Sibling] = []
    var rest = members
    var key = rest.prefix(0)
    var depth = 0
    while let byte = rest[0] {
      if rest.consume("\"") {
        let string = rest.takeJSONString().bytes
        if case let length = rest.colonLength, length > 0 {
          rest = rest.dropFirst(length)
          key = string
        } else if depth == 0 {
          siblings.append(Sibling(key: key, value: string, encoding: .jsonEscapes))
        }
      } else if ByteClass(of: byte).containsAny(of: .jsonScalarEnd) {
        depth += byte.isOne(of: "{[") ? 1 : byte.isOne(of: "}]") ? -1 : 0
        rest = rest.dropFirst()
      } else {
        let scalar = rest.take(before: .jsonScalarEnd).bytes
        if depth == 0 { siblings.append(Sibling(key: key, value: scalar, encoding: .jsonEscapes)) }
      }
    }
    return siblings
  }
}

extension Reader {
  /// What comes before the closing quote, still escaped. The quote is consumed too.
  @inline(__always) @_lifetime(copy self)
  fileprivate mutating func takeJSONString() -> Run {
    let start = self
    let plain = take(before: .quote + .backslash)
    if consume("\"") { return plain }
    var moved = self
    let run = moved.takeEscapedRest(of: plain, from: start)
    self = moved
    return run
  }

  /// Inlining this crashes the optimiser of Swift 6.3.
  @inline(never)
  @_lifetime(copy start)
  private mutating func takeEscapedRest(of plain: Run, from start: Reader) -> Run {
    var classes = plain.classes
    while starts(with: "\\") {
      self = dropFirst(2)
      classes = classes + .backslash + take(before: .quote + .backslash).classes
    }
    let string = start.prefix(start.count &- count)
    self = dropFirst()
    return Run(string, classes: classes)
  }

  /// Of a colon that comes next, with the space before it; 0 if none does.
  @inline(__always)
  fileprivate var colonLength: Int {
    self[0] == UInt8(ascii: ":") ? 1 : self[0]?.isASCIISpace == true ? spacedColonLength : 0
  }

  /// Few writers put space there.
  @inline(never)
  private var spacedColonLength: Int {
    var rest = self
    _ = rest.take { $0.isASCIISpace }
    return rest.consume(":") ? count - rest.count : 0
  }
}
