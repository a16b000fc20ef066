import Wire

/// Reads what it can of JSON that is malformed or cut short, and builds no tree.
extension MessageScan {
  /// One document or several, as in newline-delimited JSON.
  mutating func scan(json: Reader) {
    var rest = json
    while !rest.isEmpty { scanMembers(&rest, isArray: false, under: .none) }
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
  private mutating func scanMembers(_ rest: inout Reader, isArray: Bool, under outer: Meaning) {
    var key = rest.prefix(0)
    // An array of secrets is more often a list of error messages about one.
    var meaning = isArray && outer != .password && outer != .secret ? outer : .none
    var meaningOfValueField = outer
    // Members come in any order, so an id may come before its type.
    var untypedID = rest.prefix(0)
    while let byte = rest[0] {
      let mark = findings.mark
      switch Unicode.Scalar(byte) {
      case "\"":
        let string = rest.takeJSONString()
        if rest.consumeColon() {
          key = string.bytes
          meaning = scan(key: string)
          if meaning == .fieldValue { meaning = meaningOfValueField }
          if meaning == .personal && subject == .unknown { subject = .user }
          continue
        }
        if meaning == .fieldName {
          let named = self.meaning(of: string.bytes)
          if named.isSensitive { meaningOfValueField = named }
          if named.isDeviceIdentifier { judge(untypedID, as: named) }
        } else if meaning == .fieldID {
          untypedID = string.bytes
          if meaningOfValueField.isDeviceIdentifier { judge(untypedID, as: meaningOfValueField) }
        }
        scan(jsonString: string, under: meaning)
      case "{", "[":
        scanJSONValue(&rest, under: meaning)
      case "}", "]":
        rest = rest.dropFirst()
        return
      case ",", " ", "\t"..."\r":
        rest = rest.dropFirst()
        continue
      default:
        scan(value: rest.take(before: .jsonScalarEnd), under: meaning)
      }
      label(since: mark, key: key)
    }
  }

  @inline(__always)
  private mutating func scan(jsonString string: Run, under meaning: Meaning) {
    guard string.classes.contains(.backslash) else { return scan(value: string, under: meaning) }
    decode(string.bytes, from: .jsonEscapes) { $0.scan(value: Run($1), under: meaning) }
  }
}

extension Reader {
  /// What is between the quote that starts this reader and its partner, still escaped.
  @inline(__always) @_lifetime(copy self)
  fileprivate mutating func takeJSONString() -> Run {
    self = dropFirst()
    let start = self
    var classes = take(before: .quote + .backslash).classes
    while starts(with: "\\") {
      self = dropFirst(2)
      classes.formUnion(take(before: .quote + .backslash).classes.union(.backslash))
    }
    let bytes = start.prefix(start.count &- count)
    self = dropFirst()
    return Run(bytes, classes: classes)
  }

  @inline(__always)
  fileprivate mutating func consumeColon() -> Bool {
    _ = take(while: \.isASCIISpace)
    return consume(":")
  }
}
