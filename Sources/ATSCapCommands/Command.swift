/// What atscap can be asked to do.
enum Command: String, CaseIterable {
  case analyze, probe, flows, explain, lint, suggest, evidence, report, completions, manual

  static let purpose = "judge an app's recorded traffic against its App Transport Security policy"

  static let exitStatuses = [
    ("0", "Pass."), ("1", "Fail: a new finding reaches the --fail-on level."),
    ("2", "Wrong usage, or unusable input."),
    (
      "3",
      "Inconclusive: no traffic of the app's, an unreadable recording, or a probe without answers."
    ),
  ]

  /// Whether it has an outcome, an exit status to match, and every format.
  var givesReport: Bool { [.analyze, .probe, .lint, .report].contains(self) }

  /// What it takes besides options. A name that ends in dots may be repeated.
  var operand: String? {
    switch self {
    case .analyze, .flows, .suggest, .evidence: "CAPTURE..."
    case .probe: "INPUT..."
    case .explain: "URL"
    case .lint: "APP"
    case .report: "REPORT..."
    case .completions: "SHELL"
    case .manual: nil
    }
  }

  var summary: String {
    switch self {
    case .analyze: "Show the per-host compliance matrix of a capture."
    case .probe: "Handshake with the servers that a capture leaves in doubt."
    case .flows: "List each connection and what it showed, with no policy and nothing masked."
    case .explain: "Say what ATS does with one load, and why."
    case .lint: "Check an app's ATS keys and privacy manifests, and list the URLs and SDKs in it."
    case .suggest: "Print the narrowest policy that admits the recorded traffic."
    case .evidence: "Write a notice for an SDK's vendor, and cut the recording down to that SDK."
    case .report: "Merge saved JSON reports and render them again."
    case .completions: "Print the completion script for bash, zsh or fish."
    case .manual: "Print the man page."
    }
  }

  var detail: String? {
    switch self {
    case .analyze, .flows, .suggest:
      "A CAPTURE is a pcap, pcapng, HAR, mitmproxy, Charles or Proxyman file, gzipped or not, a folder or ZIP archive of them, or - for standard input."
    case .probe:
      "An INPUT is a capture or an https:// URL. This is the only command that opens a socket, and it sends nothing but handshakes. Save it with -o FILE.pcapng, for `analyze --probe`."
    case .evidence:
      "Needs --sdk or --host, and -o. The notice is masked, and is printed too. The cut-down recording is not masked."
    case .explain: "Whatever is not stated, the certificate included, is taken as sound."
    case .lint: "APP is an Info.plist, .app, .ipa or .xcarchive."
    case .report: "Merging gives the same matrix as analysing the captures together."
    case .completions, .manual: nil
    }
  }

  var options: [Option] {
    let reading: [Option] = [.trust, .keylog, .parts, .device, .filter, .config]
    let judging: [Option] =
      reading + [.app, .noBinaries, .os, .process, .privacyReport, .all, .jobs]
    let gating: [Option] = [.config, .baseline, .strict, .failOn, .format, .output, .verbose]
    let chosen: [Option] =
      switch self {
      case .analyze: judging + gating + [.probe, .log, .reveal]
      case .probe:
        judging + [.connectTo, .timeout, .private, .dryRun, .failOn, .format, .output, .verbose]
      case .flows: reading + [.format]
      case .explain: [.app, .noBinaries, .os, .bundle, .via, .tlsVersion, .cipher, .format]
      case .lint: gating + [.app, .noBinaries, .os, .reveal]
      case .suggest: judging + [.probe, .log, .bundle, .prune, .perHost, .subdomains]
      case .evidence: judging + [.sdk, .host, .output]
      case .report: gating
      case .completions, .manual: []
      }
    return Option.allCases.filter { $0 == .help || chosen.contains($0) }
  }

  var usage: String {
    "atscap \(rawValue)" + (operand.map { " \($0)" } ?? "")
      + (options.count > 1 ? " [OPTION...]" : "")
  }

  var examples: [String] {
    let arguments: [String] =
      switch self {
      case .analyze:
        [
          "run.pcapng --app Shop.ipa", "run.pcapng --app Info.plist --os ios17 --keylog keys.log",
          "--log device.log --app Shop.ipa",
          "runs/ --app Shop.app --baseline last.json -o report.json -o report.html",
        ]
      case .probe:
        [
          "run.pcapng --app Shop.ipa -o probe.pcapng", "run.pcapng --app Shop.ipa --dry-run",
          "https://api.example.com/ --os ios17",
        ]
      case .flows: ["run.pcapng", "run.pcapng --filter 'tcp port 80' --format json"]
      case .explain:
        [
          "http://cdn.example.com/a.mp4 --app Info.plist --via media",
          "https://example.com --tls-version 1.2 --cipher TLS_RSA_WITH_AES_128_GCM_SHA256",
        ]
      case .lint: ["Info.plist", "Shop.ipa --fail-on warning --format sarif"]
      case .suggest: ["run.pcapng", "runs/ --app Info.plist --prune > ats.plist"]
      case .evidence:
        [
          "run.pcapng --app Shop.ipa --sdk TallySDK -o tally",
          "run.har --host in.example.com -o pack",
        ]
      case .report: ["iphone.json ipad.json -o all.html", "today.json --baseline last.json"]
      case .completions: ["zsh > ~/.zfunc/_atscap"]
      case .manual: ["> atscap.1"]
      }
    return arguments.map { "atscap \(rawValue) \($0)" }
  }
}
