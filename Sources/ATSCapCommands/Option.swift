import ATSCapFindings
import ATSCapPolicy
import ATSCapReporting

/// The one table of options. The parser, the help, the man page and the completions all read it.
enum Option: String, CaseIterable {
  case app
  case noBinaries = "no-binaries"
  case os, bundle, via
  case tlsVersion = "tls-version"
  case cipher, log, trust, keylog, probe, parts, process, device, filter
  case privacyReport = "privacy-report"
  case all, config, baseline
  case failOn = "fail-on"
  case strict, prune
  case perHost = "per-host"
  case subdomains
  case connectTo = "connect-to"
  case timeout, `private`
  case dryRun = "dry-run"
  case sdk, host
  case format, output, verbose, reveal, jobs, help

  enum Value: Equatable {
    case none
    case file(String)
    case text(String)
    case choice([String])
  }

  var flag: String { "--" + rawValue }

  var letter: Character? {
    switch self {
    case .help: "h"
    case .output: "o"
    case .jobs: "j"
    case .verbose: "v"
    default: nil
    }
  }

  var isRepeatable: Bool {
    [.sdk, .host, .log, .trust, .keylog, .probe, .process, .device, .connectTo, .baseline, .output]
      .contains(
        self)
  }

  func value(in command: Command) -> Value {
    switch self {
    case .noBinaries, .parts, .all, .prune, .perHost, .subdomains, .strict, .private, .dryRun,
      .verbose, .reveal, .help:
      .none
    case .app: .file("PATH")
    case .output where command == .evidence: .file("FOLDER")
    case .host: .text("HOST")
    case .log, .trust, .keylog, .probe, .privacyReport, .config, .output: .file("FILE")
    case .baseline: .file("REPORT")
    case .os: .text("RELEASE")
    case .bundle, .cipher, .process, .sdk: .text("NAME")
    case .tlsVersion: .text("VERSION")
    case .device: .text("ADDRESS")
    case .filter: .text("BPF")
    case .connectTo: .text("ROUTE")
    case .timeout: .text("SECONDS")
    case .jobs: .text("N")
    case .via: .choice(Loader.allCases.map(\.rawValue))
    case .failOn: .choice(Report.Threshold.allCases.map(\.rawValue))
    case .format:
      .choice((command.givesReport ? ReportFormat.allCases : [.table, .json]).map(\.rawValue))
    }
  }

  var summary: String {
    switch self {
    case .app: "The policy: an Info.plist, .app, .ipa or .xcarchive. Default: ATS's own."
    case .noBinaries: "Read only the build's Info.plists and manifests, and none of its code."
    case .os: "Whose rules: ios17, ios15.4, macos14. Default: the capture's, else the newest."
    case .bundle: "The extension, watch app or App Clip whose policy is meant."
    case .via: "What makes the load. Default: urlsession."
    case .tlsVersion: "The version that the server picks, such as 1.2."
    case .cipher: "The suite that the server picks, by its IANA name."
    case .log: "A device's log, for the loads that it refused. With one, a capture is optional."
    case .trust: "Roots installed on the device, as PEM or DER."
    case .keylog: "TLS secrets, as SSLKEYLOGFILE writes them."
    case .probe: "What `atscap probe` saved. It settles what the captures leave unknown."
    case .connectTo:
      "HOST:PORT:ADDRESS:PORT connects elsewhere, as in curl. An empty field matches all."
    case .timeout: "For each look-up and each connection. Default: \(ProbeCommand.defaultTimeout)."
    case .private: "Let a capture lead to local names and private addresses."
    case .dryRun: "List the servers, and open no socket."
    case .parts: "Read the captures as one rotated recording, in order of time."
    case .process: "Judge this process, in place of the app's executables."
    case .device: "Read only the packets of this address or CIDR range."
    case .filter: "Read only the packets that match, as in tcpdump."
    case .privacyReport: "The App Privacy Report, as exported from the device."
    case .all: "Judge the system's and other apps' traffic too."
    case .config: "Domains, SDKs, known values and waivers. Default: .atscap.json, if it exists."
    case .baseline: "An earlier JSON report. Only what is new or worse fails the run."
    case .failOn:
      "The least severity that fails the run. Default: error, or what the reports were saved with."
    case .prune: "Drop the entries that the recording did not exercise."
    case .perHost: "List the hosts of web views and media even if ATS is off for them today."
    case .subdomains: "List a parent with its subdomains, in place of three or more siblings."
    case .strict:
      "Forbid NSAllowsArbitraryLoads, and fail on unread input, new SDKs and lost coverage."
    case .sdk: "The SDK whose traffic is wanted, as `atscap analyze` names it."
    case .host: "A host whose traffic is wanted."
    case .format: "What goes to standard output. Default: table."
    case .output: "Also write a file, in the format that its extension names."
    case .verbose: "List every host and finding in the table, which otherwise stays short."
    case .reveal: "Show sensitive values and whole URLs, which are masked otherwise."
    case .jobs: "How many captures to analyse at once. Default: one for each core."
    case .help: "Show this help."
    }
  }

  /// `--app PATH`, `-o, --output FILE`.
  func synopsis(in command: Command) -> String {
    let argument =
      switch value(in: command) {
      case .none: ""
      case .file(let name), .text(let name): " " + name
      case .choice: self == .format ? " FORMAT" : self == .via ? " LOADER" : " LEVEL"
      }
    return (letter.map { "-\($0), " } ?? "") + flag + argument
  }

  func help(in command: Command) -> String {
    if self == .output, command == .evidence {
      return "A new folder for the notice and the recording."
    }
    guard case .choice(let choices) = value(in: command) else {
      return summary + (isRepeatable ? " Repeatable." : "")
    }
    return "\(summary) One of \(choices.joined(separator: ", "))."
  }
}
