import ATSCapCommands
import ATSCapFindings
import ATSCapSavedReport
import Foundation
import Synchronization

/// The root of the checkout.
let projectRoot = URL(fileURLWithPath: #filePath).pathComponents.dropLast(4).dropFirst()
  .map { "/" + $0 }.joined()

/// A recording of a real TLS, QUIC or HTTP stack, or a file that goes with one.
func lab(_ name: String) -> String { "\(projectRoot)/Tests/ATSCapTests/Fixtures/lab/\(name)" }

/// A file of the sample app's story.
func sample(_ name: String) -> String { "\(projectRoot)/Captures/\(name)" }

/// One run of the command, in this process.
struct Tool {
  let status: Int32
  let output: String
  let errors: String

  init(_ arguments: String...) {
    self.init(arguments)
  }

  init(_ arguments: [String]) {
    final class Streams: Sendable {
      let text = Mutex((output: "", errors: ""))
    }
    let streams = Streams()
    let console = Console { text in
      streams.text.withLock { $0.output += text }
      return nil
    } errors: { text in
      streams.text.withLock { $0.errors += text }
    }
    status = run(arguments, on: console)
    (output, errors) = streams.text.withLock { $0 }
  }

  /// The output of a run with `--format json`.
  func report() throws -> Report {
    try JSONDecoder().decode(SavedReport.self, from: Data(output.utf8)).restored
  }
}

/// The report of `atscap analyze` with these arguments.
func analyze(_ arguments: String...) throws -> Report {
  try Tool(["analyze", "--format", "json"] + arguments).report()
}
