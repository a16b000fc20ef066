import ATSCapFacts
import ATSCapWire

/// Joins the messages about one load, by task, by connection, and else by process and nearness.
struct RefusalJoiner {
  /// How many later loads, tasks or connections one is remembered for.
  private static let memory = 1024
  /// How many of its process's latest refusals a message without a task may be about.
  private static let nearness = 8
  /// How many lines may lie between the failed checks and the refusal that they explain.
  private static let checksDistance = 2000
  private static let processLimit = 4096

  private struct Connection: Hashable {
    var process: Author
    var number: Int
  }

  private struct Key: Hashable {
    var process: String?
    var host: HostName?
    var cause: Refusal.Cause
    var isWebContent: Bool
  }

  var log: DeviceLog
  /// Lines and JSON records that were damaged or too long.
  var unreadCount = 0
  /// Some line has a known prefix, or is the heading that a tool writes.
  var isRecognised = false
  private var unlistedCount = 0
  private let names = ByteCache<String>(sizeLimit: 1 << 18)
  /// Not yet counted, the oldest first.
  private var unsettled: [Attempt] = []
  private var places: [Key: Int] = [:]
  private var attemptsByTask = RecentTable<TaskName, Attempt>(limit: memory)
  private var attemptsByConnection = RecentTable<Connection, Attempt>(limit: memory)
  private var latestAttempts = RecentTable<Author, [Attempt]>(limit: 64)
  private var connectionsByTask = RecentTable<TaskName, Int>(limit: memory)
  private var urls = RecentTable<Connection, LoggedURL>(limit: memory)
  private var checks = RecentTable<Author, (line: Int, failed: Set<TrustCheck>)>(limit: 64)

  init(name: String) {
    log = DeviceLog(name: name)
  }

  /// The name of a process, which is noted as one that wrote to the log.
  mutating func name(of process: Reader) -> String {
    names.value(for: process.prefix(255)) {
      let name = String(relayed: process.prefix(255))
      if log.processes.count < Self.processLimit { log.processes.insert(name) }
      return name
    }
  }

  mutating func add(_ message: Message) {
    let author = message.author
    isRecognised = true
    if author.process == nil { log.hasAnonymousMessages = true }
    switch message.statement {
    case .blockedCleartext(let host):
      // It is the first word of its load, so it joins no earlier one.
      begin(attempt(.blockedCleartext, message, .cleartext) { $0.host = host }, by: author)
    case .cannotStart(let task):
      join(attempt(.cannotStart, message, .cleartext, task: task), by: author)
    case .failed(let failure): add(failure, in: message)
    case .failedChecks(let failed): checks[author] = (message.line, failed)
    case .otherEvaluation: if checks[author] != nil { checks[author] = (message.line, []) }
    case .failedATSTrust: begin(attempt(.failedATSTrust, message, .certificate), by: author)
    case .failedTrust(let connection, let isByATS):
      let cause: Refusal.Cause = isByATS ? .certificate : .systemTrust
      let attempt = attempt(.failedTrust, message, cause, connection: connection) {
        $0.isProven = isByATS
      }
      join(attempt, by: author)
    case .violation(let connection, let check, let host):
      let attempt = attempt(.violation, message, .certificate, connection: connection) {
        $0.host = host ?? $0.host
        if let check { $0.failedChecks.insert(check) }
      }
      join(attempt, by: author)
    case .opened(let number, let url):
      urls[Connection(process: author.anyThread, number: number)] = url
    case .uses(let task, let number): connectionsByTask[task] = number
    case .progress: break
    }
  }

  mutating func finish() -> DeviceLog {
    settle(unsettled.count)
    let losses = [
      (unreadCount, "cut short, damaged or over \(LogReader.lineLimit >> 20) MiB long"),
      (unlistedCount, "of refused loads, beyond \(LogReader.refusalLimit) different ones"),
    ]
    for (count, cause) in losses where count > 0 {
      log.gaps.append(FileGap(file: log.name, .entries, count: count, cause: cause))
    }
    if !isRecognised {
      log.gaps.append(
        FileGap(file: log.name, .whole, cause: "no line of it is that of a device's log"))
    }
    return log
  }

  private mutating func add(_ failure: LoadFailure, in message: Message) {
    let number = failure.task.flatMap { connectionsByTask[$0] }
    let ofConnection = number.flatMap {
      attemptsByConnection[Connection(process: message.author.anyThread, number: $0)]
    }
    // A bare TLS error is a refusal if its task or its connection is already known to be refused.
    let known =
      failure.isOfTLS ? (failure.task.flatMap { attemptsByTask[$0] } ?? ofConnection) : nil
    guard
      let (cause, isProven) = known.map({ ($0.refusal.cause, $0.refusal.isProven) })
        ?? failure.meaning
    else { return }
    let attempt = attempt(
      .failed(failure.form), message, cause, task: failure.task, connection: number
    ) {
      $0.isProven = isProven
      $0.isWebContent = failure.isWebContent
      $0.failedChecks.formUnion(ofConnection?.refusal.failedChecks ?? [])
      // After a redirect to cleartext, the error may name the secure URL that was first asked for.
      if let url = failure.url, url.isSecure == (cause != .cleartext) {
        ($0.host, $0.url) = (url.host, url.text)
      }
    }
    join(attempt, by: message.author)
  }

  /// A load as one message tells of it, with what its thread and its connection add.
  private mutating func attempt(
    _ witness: Attempt.Witness, _ message: Message, _ cause: Refusal.Cause, task: TaskName? = nil,
    connection: Int? = nil, _ describe: (inout Refusal) -> Void = { _ in }
  ) -> Attempt {
    let author = message.author
    var refusal = Refusal(cause, isProven: true, line: message.line)
    refusal.process = author.process
    if cause == .certificate || cause == .systemTrust, let (line, failed) = checks[author] {
      if message.line - line <= Self.checksDistance { refusal.failedChecks = failed }
      checks[author] = (line, [])
    }
    if cause != .cleartext, let connection,
      let url = urls[Connection(process: author.anyThread, number: connection)]
    {
      (refusal.host, refusal.url) = (url.host, url.text)
    }
    describe(&refusal)
    return Attempt(witness, of: refusal, task: task, connection: connection, thread: author.thread)
  }

  private mutating func join(_ attempt: Attempt, by author: Author) {
    guard let earlier = earlier(than: attempt, by: author) else {
      return begin(attempt, by: author)
    }
    earlier.include(attempt)
    index(earlier, by: author)
  }

  private func earlier(than attempt: Attempt, by author: Author) -> Attempt? {
    // A background transfer is logged both by the system's process and by the app's.
    if let known = attempt.task.flatMap({ attemptsByTask[$0] }),
      author.process == nil || [nil, author.process].contains(known.refusal.process),
      attempt.refusal.host == nil || [nil, attempt.refusal.host].contains(known.refusal.host)
    {
      return known
    }
    if let number = attempt.connection,
      let known = attemptsByConnection[Connection(process: author.anyThread, number: number)],
      known.couldInclude(attempt)
    {
      return known
    }
    let latest =
      author.process == nil
      ? unsettled.suffix(Self.nearness) : latestAttempts[author.anyThread]?[...]
    let candidates = (latest ?? []).filter { $0.couldInclude(attempt) }
    return candidates.last { $0.thread == author.thread } ?? candidates.last
  }

  private mutating func begin(_ attempt: Attempt, by author: Author) {
    if unsettled.count >= 4 * Self.memory { settle(Self.memory) }
    unsettled.append(attempt)
    let latest = latestAttempts[author.anyThread] ?? []
    latestAttempts[author.anyThread] = latest.suffix(Self.nearness - 1) + [attempt]
    index(attempt, by: author)
  }

  private mutating func index(_ attempt: Attempt, by author: Author) {
    if let task = attempt.task { attemptsByTask[task] = attempt }
    if let number = attempt.connection {
      attemptsByConnection[Connection(process: author.anyThread, number: number)] = attempt
    }
  }

  /// Counts the oldest loads, of which nothing more will be said.
  private mutating func settle(_ count: Int) {
    for refusal in unsettled.prefix(count).map(\.refusal) {
      let key = Key(
        process: refusal.process, host: refusal.host, cause: refusal.cause,
        isWebContent: refusal.isWebContent)
      if let place = places[key] {
        log.refusals[place].count += 1
        log.refusals[place].learn(from: refusal)
      } else if log.refusals.count < LogReader.refusalLimit {
        places[key] = log.refusals.count
        log.refusals.append(refusal)
      } else {
        unlistedCount += 1
      }
    }
    unsettled.removeFirst(count)
  }
}

extension String {
  /// Undoes vis(3), by which the old syslog relay writes a byte over 127 as `\M-b` or `\M^@`.
  fileprivate init(relayed text: Reader) {
    var bytes: [UInt8] = []
    var rest = text
    while !rest.isEmpty {
      let flip: UInt8 = rest.accept("\\M-") ? 0x80 : rest.accept("\\M^") ? 0xC0 : 0
      if let byte = try? rest.u8() { bytes.append(byte ^ flip) }
    }
    self.init(decoding: bytes, as: UTF8.self)
  }
}
