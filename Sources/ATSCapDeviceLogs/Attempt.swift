import ATSCapFacts

/// One refused load, while further messages may still tell of it.
///
/// A class, because its task, its connection and its process all lead to it.
final class Attempt {
  /// The messages that tell of a load. Each does so once, so a second one means another load.
  enum Witness: Hashable {
    case blockedCleartext, cannotStart, failedATSTrust, failedTrust, violation
    case failed(LoadFailure.Form)
  }

  private(set) var refusal: Refusal
  private(set) var task: TaskName?
  private(set) var connection: Int?
  let thread: Int?
  private var witnesses: Set<Witness>

  init(_ witness: Witness, of refusal: Refusal, task: TaskName?, connection: Int?, thread: Int?) {
    witnesses = [witness]
    self.refusal = refusal
    self.task = task
    self.connection = connection
    self.thread = thread
  }

  /// Whether nothing speaks against a later message being of this load.
  func couldInclude(_ later: Attempt) -> Bool {
    func agree<Value: Equatable>(_ part: (Attempt) -> Value?) -> Bool {
      part(self) == nil || part(later) == nil || part(self) == part(later)
    }
    let causes: Set = [refusal.cause, later.refusal.cause]
    // Each layer of an app may print the bare code again.
    let isEcho =
      later.witnesses == [.failed(.printed)] && later.refusal.host == nil && refusal.host != nil
    return (isEcho || witnesses.isDisjoint(with: later.witnesses))
      && (causes.count == 1 || causes == [.certificate, .systemTrust])
      && agree(\.task) && agree(\.connection) && agree(\.refusal.host)
  }

  func include(_ later: Attempt) {
    witnesses.formUnion(later.witnesses)
    task = task ?? later.task
    connection = connection ?? later.connection
    if later.refusal.isProven, !refusal.isProven { refusal.cause = later.refusal.cause }
    refusal.learn(from: later.refusal)
  }
}

extension Refusal {
  /// Takes what another account of the same loads adds.
  mutating func learn(from other: Refusal) {
    isProven = isProven || other.isProven
    isWebContent = isWebContent || other.isWebContent
    if failedChecks.count < 16 { failedChecks.formUnion(other.failedChecks) }
    host = host ?? other.host
    url = url ?? other.url
    process = process ?? other.process
  }
}
