import ATSCapWire

/// Protobuf without its schema. A field's number stands in for its key.
extension MessageScan {
  /// Room for any key that is sent as a string.
  private static let nameLimit = 48

  mutating func scan(grpc frames: Reader) {
    var rest = frames
    let start = findings.mark
    while let message = try? rest.takeGRPCMessage() {
      let mark = findings.mark
      scan(content: message)
      label(since: mark, among: start)
    }
  }

  /// Takes bytes that `isProtobuf`.
  mutating func scan(protobuf message: Reader) {
    guard nesting < Self.nestingLimit else {
      findings.areIncomplete = true
      return scanStrings(in: message)
    }
    nesting += 1
    var rest = message
    let start = findings.mark
    // A map's entry, or an event's parameter, has its key as a string before its value.
    var name = message.prefix(0)
    while let field = try? ProtobufField(parsing: &rest) {
      let mark = findings.mark
      let vendorsMeaning = vendorMeaning(ofField: field.number)
      if vendorsMeaning == nil && field.bytes.isProtobuf {
        scan(protobuf: field.bytes)
      } else {
        scan(scalar: field, under: vendorsMeaning, named: rest.isEmpty ? name : name.prefix(0))
      }
      name = field.bytes.prefix(field.bytes.count <= Self.nameLimit ? Self.nameLimit : 0)
      if findings.mark != mark { label(since: mark, field: field.number, among: start) }
    }
    nesting -= 1
  }

  @inline(never)
  private mutating func scan(
    scalar field: ProtobufField, under vendors: Meaning?, named name: Reader
  ) {
    let mark = findings.mark
    let isName = name.allSatisfy { $0.isASCIIAlphanumeric || $0.isOne(of: "_-.$") }
    var named = isName ? Meaning(of: name) : .none
    // The number after an event's name, such as `set_password`, is its time.
    if field.type != .lengthDelimited && named != .latitude && named != .longitude { named = .none }
    let meaning = vendors ?? named
    if field.type == .lengthDelimited {
      scan(data: field.bytes, under: meaning)
    } else if meaning.isSensitive {
      let text = Array(field.numberText.utf8)
      judge(Reader(text), as: meaning)
    }
    if vendors == nil && named.isSensitive { label(since: mark, key: name, among: mark) }
  }

  @inline(never)
  private mutating func vendorMeaning(ofField number: Int) -> Meaning? {
    guard trail != nil else { return nil }
    let digits = Array(String(number).utf8)
    return vendorMeaning(of: Reader(digits))
  }

  @inline(never)
  private mutating func label(since mark: Findings.Mark, field: Int, among start: Findings.Mark) {
    findings.label(since: mark, key: String(field), name: Array(String(field).utf8))
    findings.dropRepeats(since: start)
  }
}
