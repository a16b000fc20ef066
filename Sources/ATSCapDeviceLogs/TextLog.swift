import ATSCapWire

/// A log of lines, in which a message may go on over lines that have no prefix.
struct TextLog: LogLayout {
  /// The start of a line that the last piece left unfinished.
  private var partial: [UInt8] = []
  private var isOverlong = false
  private var isAfterReturn = false
  /// Whose a line without a prefix is.
  private var author = Author()
  /// Appium marks each line of the device's, and writes its own between them.
  private var isAppiums = false
  /// Held back, since its error may go on, and since Xcode names the process after the message.
  private var pending: Message?

  mutating func receive(_ bytes: Reader, into joiner: inout RefusalJoiner) {
    var rest = bytes
    while !rest.isEmpty {
      if isAfterReturn { _ = rest.accept("\n") }
      let feed = rest.firstIndex(of: 0x0A)
      var run = rest.take(upTo: feed.map { $0 + 1 } ?? rest.count)
      isAfterReturn = run[run.count - 1] == 0x0D
      while let end = run.firstIndex(of: 0x0D) ?? run.firstIndex(of: 0x0A) {
        endLine(with: run.take(upTo: end), into: &joiner)
        if !run.accept("\r\n") { run = run.dropFirst() }
      }
      keep(run)
    }
  }

  mutating func finish(into joiner: inout RefusalJoiner) {
    if !partial.isEmpty { endLine(with: Reader(), into: &joiner) }
    release(into: &joiner)
  }

  private mutating func keep(_ bytes: Reader) {
    let room = LogReader.lineLimit - partial.count
    if bytes.count > room { isOverlong = true }
    partial.append(bytes.prefix(room))
  }

  private mutating func endLine(with end: Reader, into joiner: inout RefusalJoiner) {
    joiner.log.lineCount += 1
    guard !partial.isEmpty || end.count > LogReader.lineLimit else {
      return read(decorated: end, into: &joiner)
    }
    keep(end)
    let line = partial
    if isOverlong { joiner.unreadCount += 1 }
    (partial, isOverlong) = ([], false)
    read(decorated: Reader(line), into: &joiner)
  }

  /// Drops the escape sequences by which tools color their output (ECMA-48, section 5.4), and undoes
  /// the no-break spaces of text that was copied from a web page.
  private mutating func read(decorated line: Reader, into joiner: inout RefusalJoiner) {
    guard line.contains("\u{1B}[") || line.contains("\u{A0}") else {
      return read(line, into: &joiner)
    }
    var plain: [UInt8] = []
    var rest = line
    while !rest.isEmpty {
      if rest.accept("\u{1B}[") {
        _ = rest.take { $0 < 0x40 }
        rest = rest.dropFirst()
      } else if rest.accept("\u{A0}") {
        plain.append(UInt8(ascii: " "))
      } else {
        plain.append(rest.take(upTo: 1))
      }
    }
    read(Reader(plain), into: &joiner)
  }

  private mutating func read(_ whole: Reader, into joiner: inout RefusalJoiner) {
    var line = whole
    _ = line.accept("\u{FEFF}") || line.accept("\0")
    var isOfDevice = true
    if var row = line.after("IOS_SYSLOG_ROW") {
      row.skip(anyOf: " ]")
      isAppiums = true
      line = row
    } else {
      isAppiums = isAppiums || line.contains("Welcome to Appium")
      isOfDevice = !isAppiums && !line.contains("Filtering the log data")
    }
    if let prefix = LinePrefix.find(in: line) {
      release(into: &joiner)
      let sender = Author(
        process: joiner.name(of: prefix.process), processID: prefix.processID, thread: prefix.thread
      )
      author = prefix.isXcodes ? Author() : sender
      joiner.isRecognised = true
      pending = Message(prefix.message, by: sender, line: joiner.log.lineCount)
    } else if !isOfDevice {
      joiner.isRecognised = true
    } else if line.hasPrefix("Type: ") || line.hasPrefix("Timestamp: "), line.contains(" | ") {
      read(metadata: line, into: &joiner)
    } else if let message = Message(line, by: author, line: joiner.log.lineCount),
      pending?.isContinued(by: message) != true
    {
      release(into: &joiner)
      pending = message
    } else {
      pending?.continue(with: line)
      if Self.isHeading(line) { joiner.isRecognised = true }
    }
  }

  /// All that `log` and idevicesyslog write when no message matches their filter.
  private static func isHeading(_ line: Reader) -> Bool {
    line.hasPrefix("Timestamp  ") || line.hasPrefix("[connected") || line.matches("[]")
  }

  /// Xcode 15's `Type: Error | Timestamp: … | Process: App | Library: … | TID: 0x…`.
  private mutating func read(metadata line: Reader, into joiner: inout RefusalJoiner) {
    var sender = Author()
    if var rest = line.after("| Process: ") {
      sender.process = joiner.name(of: rest.take(until: UInt8(ascii: "|")).trimmed())
    }
    if var rest = line.after("| TID: 0x") { sender.thread = rest.word().number(radix: 16) }
    joiner.isRecognised = true
    pending?.author = sender
    release(into: &joiner)
  }

  private mutating func release(into joiner: inout RefusalJoiner) {
    if let message = pending.take() { joiner.add(message) }
  }
}
