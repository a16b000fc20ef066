import ATSCapWire

/// Reads what it can of JSON that is malformed or cut short, and builds no tree.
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
    if meaning == .user && subject != .other {
      subject = .user
    } else if meaning == .other || isArray && role == .response && meaning != .email {
      subject = .other
    }
    if meaning == .position && isArray { judge(rest.prefix(Self.positionLength), as: meaning) }
    nesting &+= 1
    scanMembers(&rest, isArray: isArray, under: meaning)
    nesting &-= 1
    subject = outer
  }

  /// Consumes members up to and including a closing bracket.
  private mutating func scanMembers(_ input: inout Reader, isArray: Bool, under outer: Meaning) {
    // A local cursor, never passed on by address, stays in registers.
    var rest = input
    var key = rest.prefix(0)
    // An array of secrets is more often a list of error messages about one.
    var meaning = isArray && outer != .password && outer != .secret ? outer : .none
    var meaningOfValueField = outer
    // Members come in any order, so an id may come before its type.
    var untypedID = rest.prefix(0)
    var keyOfID = key
    let start = findings.mark
    while let byte = rest[0] {
      guard byte != UInt8(ascii: ","), !byte.isASCIISpace else {
        rest = rest.dropFirst()
        continue
      }
      let mark = findings.mark
      switch Unicode.Scalar(byte) {
      case "\"":
        rest = rest.dropFirst()
        let string = rest.takeJSONString()
        if rest.consumeColon() {
          key = string.bytes
          meaning = scan(key: string)
          if meaning == .fieldValue { meaning = meaningOfValueField }
          if meaning == .personal && subject == .unknown { subject = .user }
          continue
        }
        if meaning == .fieldName {
          let named = Meaning(of: string.bytes)
          if named.isSensitive { meaningOfValueField = named }
          if named.isDeviceIdentifier && !untypedID.isEmpty {
            judge(untypedID, as: named)
            key = keyOfID
          }
        } else if meaning == .fieldID {
          untypedID = string.bytes
          keyOfID = key
          if meaningOfValueField.isDeviceIdentifier { judge(untypedID, as: meaningOfValueField) }
        }
        scan(jsonString: string, under: meaning)
      case "{", "[":
        var inner = rest
        scanJSONValue(&inner, under: meaning)
        rest = inner
      case "}", "]":
        input = rest.dropFirst()
        return
      default:
        scan(value: rest.take(before: .jsonScalarEnd), under: meaning)
      }
      label(since: mark, key: key, among: start)
    }
    input = rest
  }

  @inline(always)
  private mutating func scan(jsonString string: Run, under meaning: Meaning) {
    guard string.classes.contains(.backslash) else { return scan(value: string, under: meaning) }
    decode(string.bytes, from: .jsonEscapes) { $0.scan(value: Run($1), under: meaning) }
  }
}

extension Reader {
  /// What comes before the closing quote, still escaped. The quote is consumed too.
  @inline(always) @_lifetime(copy self)
  fileprivate mutating func takeJSONString() -> Run {
    let start = self
    let plain = take(before: .quote + .backslash)
    if consume("\"") { return plain }
    var classes = plain.classes
    while starts(with: "\\") {
      self = dropFirst(2)
      classes = classes + .backslash + take(before: .quote + .backslash).classes
    }
    let string = start.prefix(start.count &- count)
    self = dropFirst()
    return Run(string, classes: classes)
  }

  @inline(always)
  fileprivate mutating func consumeColon() -> Bool {
    _ = take { $0.isASCIISpace }
    guard consume(":") else { return false }
    _ = consume(" ")
    return true
  }
}
