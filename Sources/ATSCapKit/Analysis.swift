import ATSCapFacts
package import ATSCapFindings

/// A check of recorded traffic against an app's App Transport Security policy.
///
/// ```swift
/// var analysis = Analysis(captures: ["run.pcapng"], app: "Shop.app")
/// analysis.trustedRoots = ["test-ca.pem"]
/// let result = try analysis.run()
/// #expect(result.outcome == .pass, "\(result)")
/// #expect(result.host("api.example.com")?.verdict == .pass)
/// ```
///
/// Each property is one option of `atscap analyze`. Files are named by their paths.
public struct Analysis: Sendable {
  /// Captures and proxies' logs, gzipped or not, and folders and ZIP archives that hold them.
  public var captures: [String]
  /// An Info.plist, `.app`, `.ipa` or `.xcarchive`. Without it, ATS's defaults apply.
  public var app: String?
  /// Whose rules apply, such as `ios17`. By default the capture's release, else the newest known.
  public var os: String?
  /// Root certificates that are installed on the device, as PEM or DER.
  public var trustedRoots: [String] = []
  /// TLS key logs.
  public var keyLogs: [String] = []
  /// Files that `atscap probe` wrote, which settle what the captures leave unknown. Reading them
  /// opens no socket.
  public var probes: [String] = []
  /// Logs of the device or the simulator, which show the loads that it refused. With one, `captures`
  /// may be empty.
  public var logs: [String] = []
  /// A configuration file. Unlike the command, the library looks for none by itself.
  public var configuration: String?
  /// An earlier JSON report, whose findings do not fail this run.
  public var baseline: String?
  /// Further baselines, which count as one with `baseline`.
  public var baselines: [String] = []
  /// The executables whose traffic is judged, in place of the app's own.
  public var processes: [String] = []
  /// Whether warnings fail the run, as errors do.
  public var failsOnWarnings = false
  /// Whether to forbid `NSAllowsArbitraryLoads`, and fail on unread input, new SDKs and lost coverage.
  public var isStrict = false

  package var advanced = Advanced()

  /// The options that only the command offers so far.
  package struct Advanced: Sendable {
    package var areParts = false
    package var filter: String?
    package var devices: [String] = []
    package var privacyReport: String?
    package var judgesAll = false
    package var skipsBinaries = false
    /// Of a build's binaries, only the SDK that they were linked against is then read.
    package var needsOnlyPolicy = false
    package var reveals = false
    package var threshold: Report.Threshold?
    package var jobs: Int?
    /// Hears how many more bytes have been read, from any thread.
    package var onProgress: @Sendable (Int) -> Void = { _ in }
  }

  /// Makes an analysis with every other option at its default.
  public init(captures: [String], app: String? = nil) {
    self.captures = captures
    self.app = app
  }

  /// Reads the captures and judges them.
  ///
  /// - Throws: `AnalysisError` if a file or an option cannot be used.
  public func run() throws -> AnalysisResult {
    do {
      return AnalysisResult(try Session(self).analyze())
    } catch {
      throw AnalysisError(subject: error.subject, description: error.description)
    }
  }
}

/// A file or an option that cannot be used.
public struct AnalysisError: Error, CustomStringConvertible, Sendable {
  /// The path or option at fault.
  public let subject: String
  /// One line: the subject, the cause and what to do.
  public let description: String
}
