import ATSCapFacts
import ATSCapWire

/// What one message says about a load. Errors are known by their codes, since their descriptions
/// are translated.
enum Statement {
  /// `App Transport Security has blocked a cleartext HTTP connection…`.
  case blockedCleartext(HostName?)
  /// `Cannot start load of Task <…> since it does not conform to ATS policy`.
  case cannotStart(TaskName?)
  case failed(LoadFailure)
  /// `Trust evaluate failure: [leaf TemporalValidity]`. Any evaluation logs it, code signing too.
  case failedChecks(Set<TrustCheck>)
  /// An evaluation begins or ends well, so the checks that failed before it belong to another.
  case otherEvaluation
  /// `ATS failed system trust`.
  case failedATSTrust
  /// `Connection 6: system TLS Trust evaluation failed`. Without ATS it says `default`.
  case failedTrust(connection: Int, isByATS: Bool)
  /// `Error [ATS violation]: … for server: HOST`. The warnings of that form only audit.
  case violation(connection: Int?, TrustCheck?, HostName?)
  /// `[C1 … url: https://host/path, …] start`.
  case opened(connection: Int, LoggedURL)
  /// `Task <…> setting up Connection 1`.
  case uses(TaskName, connection: Int)
  /// Some other word of a task, which shows only that the file is a log.
  case progress

  /// A quick test that every statement passes, in JSON's spelling too.
  static func mayBe(in text: Reader) -> Bool {
    text.contains("Task ") || text.contains("Trust") || text.contains("ATS")
      || text.contains("Error") || text.contains("App Transport") || text.contains("NSURL")
      || text.contains(" url: ")
  }

  init?(_ text: Reader) {
    guard Self.mayBe(in: text) else { return nil }
    if let failure = LoadFailure(text) {
      self = .failed(failure)
    } else if let statement = Self.ofCleartext(text) ?? Self.ofTrust(text) ?? Self.ofRoute(text) {
      self = statement
    } else {
      return nil
    }
  }

  private static func ofCleartext(_ text: Reader) -> Statement? {
    if let rest = text.after("App Transport Security has blocked a cleartext HTTP"),
      var subject = rest.before("since it is insecure")
    {
      // Some releases leave out the spaces around the host.
      return .blockedCleartext(subject.accept(" connection to") ? HostName(logged: subject) : nil)
    }
    guard let rest = text.after("Cannot start load of "), rest.contains("conform to ATS policy")
    else { return nil }
    return .cannotStart(TaskName(in: rest))
  }

  private static func ofTrust(_ text: Reader) -> Statement? {
    if let rest = text.after("Trust evaluate failure:") { return .failedChecks(checks(in: rest)) }
    if text.contains("ATS failed system trust") { return .failedATSTrust }
    if text.contains("TLS Trust result 0") || text.contains("asked to evaluate TLS Trust") {
      return .otherEvaluation
    }
    if text.contains("TLS Trust evaluation failed"), let number = text.number(after: "Connection ")
    {
      return .failedTrust(connection: number, isByATS: text.contains("system TLS Trust"))
    }
    guard let rest = text.after("Error [ATS "), rest.containsMatch("violation]:") else {
      return nil
    }
    let check: TrustCheck? =
      if rest.hasPrefix("FCP") {
        .niap
      } else if rest.contains("key size") {
        .keySize
      } else {
        rest.contains("hash algorithm") ? .signatureHash : nil
      }
    var host: HostName?
    if var server = rest.after("for server: ") { host = HostName(logged: server.word()) }
    return .violation(connection: text.number(after: " [C"), check, host)
  }

  private static func ofRoute(_ text: Reader) -> Statement? {
    if let task = TaskName(in: text) {
      let number =
        text.number(after: "setting up Connection ") ?? text.number(after: "using Connection ")
      return number.map { .uses(task, connection: $0) } ?? .progress
    }
    guard let rest = text.after(", url: "), let number = text.number(after: "[C"),
      let url = LoggedURL(startOf: rest)
    else { return nil }
    return .opened(connection: number, url)
  }

  /// `[leaf SSLHostname TemporalValidity] [root AnchorTrusted]`.
  private static func checks(in list: Reader) -> Set<TrustCheck> {
    var checks: Set<TrustCheck> = []
    var rest = list.trimmed()
    while rest.accept("["), checks.count < 16 {
      var group = rest.take(until: UInt8(ascii: "]")).prefix(512)
      _ = group.word()
      while case let name = group.word(), !name.isEmpty {
        if name.count <= 48, name.allSatisfy({ $0.isASCIILetter || $0.isASCIIDigit }) {
          checks.insert(TrustCheck(rawValue: name.text))
        }
      }
      rest.skipSpaces()
    }
    return checks
  }
}

/// `Task <UUID>.<1>`.
struct TaskName: Hashable {
  private let text: String

  init?(in message: Reader) {
    guard var rest = message.after("Task <") else { return nil }
    let start = rest
    guard rest.take(until: UInt8(ascii: ">")).count == 36, rest.accept(".<"),
      (1...20) ~= rest.take(while: \.isASCIIDigit).count, rest.hasPrefix(">")
    else { return nil }
    text = start.prefix(start.count - rest.count).text
  }
}
