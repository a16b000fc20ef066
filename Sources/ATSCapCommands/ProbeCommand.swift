import ATSCapFacts
import ATSCapFiles
import ATSCapFindings
import ATSCapKit
import ATSCapProbe
import ATSCapReporting

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// `atscap probe`, with its own arguments checked.
struct ProbeCommand {
  static let defaultTimeout = 5
  private static let timeoutLimit = 600
  private static let fileEnding = ".pcapng"

  private let named: [ProbeTarget]
  private let routes: [Route]
  private let timeout: Swift.Duration
  private let allowsPrivate: Bool
  private let probePaths: [String]
  let reportPaths: [String]

  init(_ invocation: Invocation) throws(InputError) {
    named = try invocation.operands.filter(\.isURL).map(Self.target(of:))
    routes = try invocation.all(.connectTo).map(Route.init)
    allowsPrivate = invocation.has(.private)
    let text = invocation[.timeout] ?? String(Self.defaultTimeout)
    guard let seconds = Double(text), seconds > 0, seconds <= Double(Self.timeoutLimit) else {
      throw InputError(
        "--timeout \(text)", "not a time to wait",
        advice: "give seconds, up to \(Self.timeoutLimit)")
    }
    timeout = .seconds(seconds)
    if invocation.has(.dryRun), let format: ReportFormat = invocation.choice(.format),
      format != .table, format != .json
    {
      throw InputError(
        "--format \(format.rawValue)", "a dry run gives no report", advice: "give table or json")
    }
    let outputs = invocation.all(.output)
    probePaths = outputs.filter { $0.asciiLowercased.hasSuffix(Self.fileEnding) }
    reportPaths = outputs.filter { !$0.asciiLowercased.hasSuffix(Self.fileEnding) }
    for path in reportPaths { _ = try ReportFormat(ofFile: path, or: [Self.fileEnding]) }
  }

  func dryRun(in session: Session) throws(InputError) -> DryRun {
    let (survey, plan) = try plan(in: session)
    return DryRun(
      targets: plan.steps.map { ($0.target, $0.destination) }, skipped: plan.skipped,
      warnings: survey.warnings)
  }

  /// Saves the probe, then judges it as it was saved.
  func run(in session: Session, showing progress: Progress) throws(InputError) -> Report {
    let files = try probePaths.map { (path) throws(InputError) in
      try OutputFile(path, sparing: session.inputs)
    }
    let prober = try Prober(timeout: timeout, resolver: .system)
    let (survey, plan) = try plan(in: session)
    let bytes = prober.run(plan) { progress.show(probed: $0, of: plan.steps.count) }
    for file in files { try file.write(bytes) }
    guard let unnamed = tmpfile() else { throw InputError("a temporary file", errno: errno) }
    defer { fclose(unnamed) }
    let descriptor = fileno(unnamed)
    if let code = writeAll(bytes, to: descriptor) {
      throw InputError("a temporary file", errno: code)
    }
    lseek(descriptor, 0, SEEK_SET)
    return try session.report(
      on: survey, probeAt: "/dev/fd/\(descriptor)", named: probePaths.first ?? "not saved",
      skipped: plan.skipped)
  }

  private func plan(in session: Session) throws(InputError) -> (Survey, Plan) {
    let survey = try session.survey(adding: named)
    return (survey, Plan(survey.request, routes: routes, allowsPrivate: allowsPrivate))
  }

  private static func target(of text: String) throws(InputError) -> ProbeTarget {
    guard let url = WebURL(text), url.isSecure else {
      throw InputError(text, "not a URL of a TLS server", advice: "begin it with https://")
    }
    // `WebURL` takes a port that is out of range for none.
    let digits = text.split(separator: "/").dropFirst().first?.prefix { $0 != "?" && $0 != "#" }
      .split(separator: ":").dropFirst().last
    let hasBadPort = digits?.allSatisfy(\.isNumber) == true && url.authority.port ?? 0 == 0
    guard url.authority.host.isWellFormed, !hasBadPort else {
      throw InputError(
        text, "its host or port cannot be connected to",
        advice: "check the spelling, and write a name that is not ASCII in its xn-- form")
    }
    return ProbeTarget(host: url.authority.host, port: url.port)
  }
}

extension String {
  /// As an operand of `probe`, which takes files too.
  var isURL: Bool { drop(while: \.isLetter).hasPrefix("://") }
}
