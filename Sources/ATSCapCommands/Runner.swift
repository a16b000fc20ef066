import ATSCapFacts
import ATSCapFiles
import ATSCapFindings
import ATSCapKit
import ATSCapReporting

/// Runs one command line, and returns its exit status.
package func run(_ arguments: [String], on console: Console) -> Int32 {
  let runner = Runner(console: console)
  do {
    return try runner.run(arguments)
  } catch {
    runner.progress.clear()
    console.writeError("atscap: \(error.description.printable)\n")
    return 2
  }
}

private struct Runner {
  let console: Console
  let progress: Progress

  init(console: Console) {
    self.console = console
    progress = Progress(on: console)
  }

  func run(_ arguments: [String]) throws(InputError) -> Int32 {
    guard let first = arguments.first else {
      console.writeError(Help.overview)
      return 2
    }
    switch first {
    case "--version", "version":
      try console.write(
        (["atscap \(toolVersion)"] + libraryVersions).joined(separator: "\n") + "\n")
    case "--help", "-h", "help":
      try console.write(
        try arguments.dropFirst().first.map(command(named:)).map(Help.text) ?? Help.overview)
    default:
      return try run(
        try Invocation(try command(named: first), arguments: Array(arguments.dropFirst())))
    }
    return 0
  }

  private func command(named name: String) throws(InputError) -> Command {
    if let command = Command(rawValue: name) { return command }
    let guess = name.closest(in: Command.allCases.map(\.rawValue)).map { "did you mean \($0)?" }
    let advice = FileStatus(name) == nil ? "see `atscap --help`" : "try `atscap analyze \(name)`"
    throw InputError(name, "no such command", advice: guess ?? advice)
  }

  private func run(_ invocation: Invocation) throws(InputError) -> Int32 {
    guard !invocation.has(.help) else {
      try console.write(Help.text(for: invocation.command))
      return 0
    }
    let isJSON = invocation.choice(.format) == ReportFormat.json
    switch invocation.command {
    case .probe where invocation.has(.dryRun):
      let plan = try ProbeCommand(invocation).dryRun(in: try session(for: invocation))
      progress.clear()
      try console.write(isJSON ? plan.jsonText : plan.table(inColor: console.usesColor))
    case .analyze, .probe, .lint, .report: return try report(invocation)
    case .flows: try listFlows(try session(for: invocation), asJSON: isJSON)
    case .explain:
      let explanation = try session(for: invocation).explain(
        try invocation.load(), bundle: invocation[.bundle])
      try console.write(
        isJSON ? explanation.jsonText : explanation.table(inColor: console.usesColor))
    case .suggest:
      let suggestion = try session(for: invocation).suggest(invocation.suggestionOptions)
      progress.clear()
      try console.write(suggestion.plistText)
      console.writeError(suggestion.messageText)
    case .evidence:
      let (vendor, folder) = try invocation.evidenceRequest()
      let written = try Session(try invocation.analysis()).writeEvidence(for: vendor, to: folder)
      try console.write(written.notice)
      console.writeError(written.messages.map { "atscap: \($0.printable)\n" }.joined())
    case .completions:
      guard let shell = invocation.operands.first.flatMap(Shell.init) else {
        throw InputError(
          invocation.operands.joined(), "no such shell", advice: "give bash, zsh or fish")
      }
      try console.write(shell.script)
    case .manual: try console.write(Manual.text)
    }
    return 0
  }

  private func session(for invocation: Invocation) throws(InputError) -> Session {
    var analysis = try invocation.analysis()
    // The listing of flows streams to the same terminal, and is its own sign of life.
    if invocation.command != .flows { analysis.advanced.onProgress = progress.advance(by:) }
    let session = try Session(analysis)
    progress.expect(
      total: (session.captures + analysis.logs).compactMap { FileStatus($0)?.size }.total)
    return session
  }

  private func report(_ invocation: Invocation) throws(InputError) -> Int32 {
    let probe = invocation.command == .probe ? try ProbeCommand(invocation) : nil
    let session = try session(for: invocation)
    let inputs = session.inputs + (invocation.command == .report ? invocation.operands : [])
    let files = try (probe?.reportPaths ?? invocation.all(.output)).map {
      (path) throws(InputError) in
      (file: try OutputFile(path, sparing: inputs), format: try ReportFormat(ofFile: path))
    }
    var report =
      switch (invocation.command, probe) {
      case (_, let probe?): try probe.run(in: session, showing: progress)
      case (.lint, nil): session.lint()
      case (.report, nil): try session.merge(invocation.operands)
      default: try session.analyze()
      }
    if invocation.command == .analyze { report.probeOptions = invocation.probeOptions }
    progress.clear()
    // Files first: a reader that closes the pipe ends the process.
    let isVerbose = invocation.has(.verbose)
    for (file, format) in files {
      try file.write { format.write(report, isVerbose: isVerbose, to: $0) }
    }
    let format = invocation.choice(.format) ?? ReportFormat.table
    try console.write {
      format.write(report, inColor: console.usesColor, isVerbose: isVerbose, to: $0)
    }
    return switch report.outcome {
    case .pass: 0
    case .fail: 1
    case .inconclusive: 3
    }
  }

  private func listFlows(_ session: Session, asJSON: Bool) throws(InputError) {
    var listing = FlowListing(asJSON: asJSON, inColor: console.usesColor)
    var pending = ""
    var failure: InputError?
    let warnings = try session.listFlows { flow, fetch in
      listing.write(flow, fetching: fetch) { text in
        pending += text
        guard pending.utf8.count >= 1 << 16 else { return }
        do throws(InputError) { try console.write(pending) } catch { failure = error }
        pending = ""
      }
    }
    if let failure { throw failure }
    try console.write(pending + listing.closing(warnings: warnings))
  }
}
