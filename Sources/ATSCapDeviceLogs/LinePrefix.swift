import ATSCapWire

/// What a tool writes before each message: the time, the process and the thread.
struct LinePrefix: ~Escapable {
  /// Room for what CI services and build tools put before the prefix.
  private static let wrapperLimit = 160
  private static let nameLimit = 255

  var process: Reader
  var processID: Int?
  var thread: Int?
  var message: Reader
  /// Xcode mixes what the app prints with its messages. Elsewhere, a line without a prefix belongs
  /// to the message before it.
  var isXcodes = false

  @_lifetime(copy message)
  private init(message: Reader) {
    process = message.prefix(0)
    self.message = message
  }

  @_lifetime(copy line)
  static func find(in line: Reader) -> LinePrefix? {
    var rest = line
    while line.count - rest.count < wrapperLimit, !rest.isEmpty {
      var prefix = LinePrefix(message: rest)
      if prefix.read(isAtStart: rest.count == line.count), (1...nameLimit) ~= prefix.process.count {
        return prefix
      }
      _ = rest.take { !$0.isASCIISpace && $0 != UInt8(ascii: "'") }
      rest = rest.dropFirst()
    }
    return nil
  }

  private mutating func read(isAtStart: Bool) -> Bool {
    let hasDate = message.accept(shape: "0000-00-00 ") || message.accept(shape: "0000-00-00T")
    let hasMonth = !hasDate && acceptMonthAndDay()
    guard message.accept(shape: "00:00:00") else { return false }
    let hasFraction = message.accept(".") && !message.take(while: \.isASCIIDigit).isEmpty
    let hasZone = acceptZone()
    if message.accept("\t") { return hasFraction && readConsoleColumns() }
    guard message.skipSpaces() > 0 else { return false }
    if hasMonth {
      // idevicesyslog dropped the device's name when it added microseconds.
      if !hasFraction { _ = message.word() }
      return readProcess()
    }
    guard hasDate else { return hasFraction && hasZone && !isAtStart && readSpacedColumns() }
    return message.hasPrefix("0x") ? readLogColumns() : readProcess()
  }

  /// `Mar  9 `.
  private mutating func acceptMonthAndDay() -> Bool {
    var rest = message
    guard rest.take(while: \.isASCIILetter).count == 3, rest.skipSpaces() > 0,
      rest.accept(shape: "00 ") || rest.accept(shape: "0 ")
    else { return false }
    message = rest
    return true
  }

  private mutating func acceptZone() -> Bool {
    message.accept(shape: "+0000") || message.accept(shape: "-0000")
      || message.accept(shape: "+00:00") || message.accept(shape: "-00:00")
      || message.accept(shape: " +0000") || message.accept(shape: " -0000")
  }

  /// Console's copy: the process and the message, between tabs.
  private mutating func readConsoleColumns() -> Bool {
    process = message.take(until: UInt8(ascii: "\t"))
    return true
  }

  /// The same, once an editor has turned the tabs into spaces.
  private mutating func readSpacedColumns() -> Bool {
    let length = message.prefix(40).before("  ")?.count ?? message.before(" ")?.count
    process = message.take(upTo: length ?? 0)
    return true
  }

  /// The default style of `log`: `0x187d Default 0x0 732 0 App: `. Early releases lack the last number.
  private mutating func readLogColumns() -> Bool {
    thread = message.word().dropFirst(2).number(radix: 16)
    _ = message.word()
    guard message.word().hasPrefix("0x") else { return false }
    processID = message.word().number()
    var rest = message
    if rest.word().number() != nil { message = rest }
    process = message.take(until: UInt8(ascii: ":"))
    return processID != nil
  }

  /// Every style in which the name is followed by its number in brackets.
  private mutating func readProcess() -> Bool {
    let isCompact = acceptCompactLevel()
    process = message.take(until: UInt8(ascii: "["))
    processID = message.take(while: \.isASCIIDigit).number()
    guard processID != nil, process.firstIndex(of: UInt8(ascii: ":")) == nil else { return false }
    if message.accept(":") {
      thread = message.take(until: UInt8(ascii: "]")).number(radix: isCompact ? 16 : 10)
      isXcodes = !isCompact
    } else if message.accept("]:") {
      // The syslog style of `log` puts the host first.
      _ = process.word()
    } else if message.accept("] <") {
      dropLibrary()
    } else {
      return false
    }
    return true
  }

  private mutating func acceptCompactLevel() -> Bool {
    message.accept("Df ") || message.accept("Db ")
      || (message[0]?.isASCIIUppercase == true && message.dropFirst().hasPrefix("  ")
        && !message.word().isEmpty)
  }

  /// `App(CFNetwork)` or `App{CFNetwork}`. Brackets after a space are part of the name.
  private mutating func dropLibrary() {
    let opening: UInt8
    switch process[process.count - 1] {
    case UInt8(ascii: ")"): opening = UInt8(ascii: "(")
    case UInt8(ascii: "}"): opening = UInt8(ascii: "{")
    default: return
    }
    var end = process.count - 1
    while end > 0, process[end] != opening { end -= 1 }
    if end > 0, process[end - 1] != UInt8(ascii: " ") { process = process.prefix(end) }
  }
}
