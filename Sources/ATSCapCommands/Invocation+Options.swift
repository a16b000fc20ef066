import ATSCapAdvice
import ATSCapFacts
import ATSCapFiles
import ATSCapFindings
import ATSCapKit
import ATSCapPolicy

/// From the command line's strings to the library's values.
extension Invocation {
  private static let defaultConfiguration = ".atscap.json"

  /// Those that change which hosts a probe asks, or how it judges them, and that no report records.
  var probeOptions: [String] {
    let valued: [Option] = [.trust, .config, .keylog, .process, .device, .filter, .privacyReport]
    return valued.flatMap { option in all(option).flatMap { [option.flag, $0] } }
      + (has(.parts) ? [Option.parts.flag] : [])
  }

  func analysis() throws(InputError) -> Analysis {
    let takesCaptures = [.analyze, .probe, .flows, .suggest, .evidence].contains(command)
    let files = operands.filter { command != .probe || !$0.isURL }
    var analysis = Analysis(
      captures: takesCaptures ? files : [], app: command == .lint ? operands.first : self[.app])
    analysis.os = self[.os]
    analysis.trustedRoots = all(.trust)
    analysis.logs = all(.log)
    analysis.keyLogs = all(.keylog)
    analysis.probes = all(.probe)
    let usesDefault =
      command.options.contains(.config) && FileStatus(Self.defaultConfiguration) != nil
    analysis.configuration = self[.config] ?? (usesDefault ? Self.defaultConfiguration : nil)
    analysis.baselines = all(.baseline)
    analysis.isStrict = has(.strict)
    analysis.processes = all(.process)
    analysis.advanced.threshold = choice(.failOn)
    analysis.advanced.areParts = has(.parts)
    analysis.advanced.filter = self[.filter]
    analysis.advanced.devices = all(.device)
    analysis.advanced.privacyReport = self[.privacyReport]
    analysis.advanced.judgesAll = has(.all)
    analysis.advanced.skipsBinaries = has(.noBinaries)
    analysis.advanced.needsOnlyPolicy = command == .explain
    analysis.advanced.reveals = has(.reveal)
    if has(.all), has(.process) {
      throw InputError("--all", "contradicts --process", advice: "give one of them")
    }
    if let text = self[.jobs] {
      guard let jobs = Int(text), jobs >= 1 else {
        throw InputError("--jobs \(text)", "not a count", advice: "give 1 or more")
      }
      analysis.advanced.jobs = jobs
    }
    return analysis
  }

  /// Whose traffic `evidence` is asked for, and where to put it.
  func evidenceRequest() throws(InputError) -> (vendor: Vendor, folder: String) {
    guard has(.sdk) || has(.host) else {
      throw InputError("evidence", "needs --sdk or --host", advice: "`atscap analyze` lists both")
    }
    guard all(.output).count == 1, let folder = self[.output] else {
      throw InputError("evidence", "needs one folder to write", advice: "give it with -o")
    }
    return (Vendor(sdks: all(.sdk), hosts: all(.host)), folder)
  }

  var suggestionOptions: Suggester.Options {
    var options = Suggester.Options()
    options.bundle = self[.bundle]
    options.prunes = has(.prune)
    options.listsEveryHost = has(.perHost)
    options.joinsSiblings = has(.subdomains)
    return options
  }

  /// The load that `explain` is asked about.
  func load() throws(InputError) -> Load {
    let text = operands.first ?? ""
    guard let url = WebURL(text), !url.authority.host.description.hasPrefix("[") else {
      throw InputError(
        text, "not a URL that ATS would judge",
        advice: "begin it with http://, https://, ws:// or wss://")
    }
    let version = try self[.tlsVersion].map(Self.version(named:))
    let suite = try self[.cipher].map(Self.suite(named:))
    if !url.isSecure, version != nil || suite != nil {
      throw InputError(
        text, "is cleartext, so it has no TLS version or cipher",
        advice: "use https://, or leave those options out")
    }
    if let version, let suite, suite.isForTLS13 != (version == .tls13) {
      throw InputError(
        "--cipher \(suite.name)", "cannot be used with \(version.name)",
        advice: "check which version the server picks")
    }
    return Load(url: url, via: choice(.via) ?? .urlSession, version: version, suite: suite)
  }

  private static func version(named text: String) throws(InputError) -> TLSVersion {
    let versions: [String: TLSVersion] = [
      "1": .tls10, "1.0": .tls10, "1.1": .tls11, "1.2": .tls12, "1.3": .tls13, "3": .ssl3,
      "3.0": .ssl3,
    ]
    guard let version = versions[String(text.drop { !$0.isNumber })] else {
      throw InputError(
        "--tls-version \(text)", "no such version", advice: "give 1.0, 1.1, 1.2, 1.3 or SSLv3")
    }
    return version
  }

  private static func suite(named text: String) throws(InputError) -> CipherSuite {
    guard let suite = CipherSuite(name: text) else {
      let advice = text.closest(in: CipherSuite.allNames).map { "did you mean \($0)?" }
      throw InputError(
        "--cipher \(text)", "no such suite",
        advice: advice ?? "give its IANA name, such as TLS_AES_128_GCM_SHA256")
    }
    return suite
  }
}
