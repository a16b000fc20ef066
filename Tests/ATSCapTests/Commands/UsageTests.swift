import ATSCapFacts
import Foundation
import Testing

@testable import ATSCapCommands

#if canImport(FoundationXML)
  import FoundationXML
#endif

@Suite struct UsageTests {
  static let capture = lab("http-get.pcap")

  @Test(arguments: [
    (["analyse", capture], "did you mean analyze?"),
    ([capture], "try `atscap analyze"),
    (["analyze"], "needs CAPTURE"),
    (["analyze", capture, "--keylgo", "x"], "did you mean --keylog?"),
    (["analyze", capture, "-app", "x"], "did you mean --app?"),
    (["analyze", capture, "—app", "x"], "did you mean --app?"),
    (["analyze", capture, "--prune"], "it belongs to `atscap suggest`"),
    (["analyze", capture, "--app"], "--app: needs a value"),
    (["analyze", capture, "--app", "--all"], "--app: needs a value"),
    (["analyze", capture, "--all=yes"], "takes no value"),
    (["analyze", capture, "--os", "17", "--os", "18"], "is given twice"),
    (["analyze", capture, "--format", "jsno"], "did you mean json?"),
    (["flows", capture, "--format", "html"], "give table or json"),
    (["analyze", capture, "--os", "android14"], "not a release of iOS or macOS"),
    (["analyze", capture, "--os", "ios8"], "no such release has ATS"),
    (["analyze", capture, "--os", "ios20"], "no such release has ATS"),
    (["analyze", capture, "--jobs", "0"], "give 1 or more"),
    (["analyze", capture, "--device", "my-iphone"], "not an IP address"),
    (["analyze", capture, "--all", "--process", "App"], "contradicts"),
    (["analyze", "-", "-"], "only once"),
    (["analyze", lab("absent.pcap")], "absent.pcap: no such file"),
    (["analyze", lab("tls10.plist"), "--app", capture], "give it with --app"),
    (["analyze", sample("ShopDemo.app")], "give an app with --app"),
    (
      ["analyze", capture, "--trust", lab("tls10.plist")],
      "tls10.plist: holds no readable certificate"
    ),
    (["analyze", capture, "--baseline", lab("cases.json")], "cases.json: not an atscap report"),
    (
      ["suggest", capture, "--app", sample("ShopDemo.app"), "--bundle", "Nope"], "give ShopDemo or"
    ),
    (["explain", "example.com"], "begin it with http://"),
    (["explain", "https://a.example", "https://b.example"], "one argument too many"),
    (["explain", "http://a.example", "--tls-version", "1.2"], "is cleartext"),
    (["explain", "https://a.example", "--tls-version", "1.4"], "no such version"),
    (
      ["explain", "https://a.example", "--cipher", "TLS_AES_128_GCM_SHA265"],
      "did you mean TLS_AES_128_GCM_SHA256?"
    ),
    (
      [
        "explain", "https://a.example", "--tls-version", "1.2", "--cipher",
        "TLS_AES_128_GCM_SHA256",
      ], "cannot be used"
    ),
    (["completions", "csh"], "give bash, zsh or fish"),
    (["analyze", "\u{1B}[2J\nx.pcap"], #"\u{1b}[2J\u{a}x.pcap"#),
  ])
  func aMistakeGetsOneLineAndStatus2(arguments: [String], advice: String) {
    let run = Tool(arguments)
    #expect(run.status == 2)
    #expect(run.output == "")
    #expect(run.errors.contains(advice))
    #expect(run.errors.count(where: \.isNewline) == 1)
  }

  @Test(arguments: [
    ("iOS 17", "iOS 17"), ("17.4", "iOS 17.4"), ("ios17", "iOS 17"), ("IOS-17.4.1", "iOS 17.4"),
    ("iPadOS 18", "iOS 18"), ("macos14", "macOS 14"), ("macOS 10.15", "macOS 10.15"),
  ])
  func takesAReleaseAsPeopleWriteIt(typed: String, meant: String) throws {
    #expect(try analyze(Self.capture, "--os=\(typed)").captures.first?.os == meant)
  }

  @Test func aReleaseFromTheFutureIsJudgedWithAWarning() throws {
    #expect(
      try analyze(Self.capture, "--os", "ios40").warnings.contains { $0.kind == .unknownRelease })
  }

  @Test(arguments: Command.allCases)
  func helpListsEveryOptionAndFitsTheTerminal(command: Command) {
    let run = Tool(command.rawValue, "--help")
    #expect(run.status == 0)
    #expect(run.output.contains("Examples\n  atscap \(command.rawValue)"))
    #expect(command.options.allSatisfy { run.output.contains($0.flag) })
    #expect(run.output.split(separator: "\n").allSatisfy { $0.count <= 100 })
  }

  @Test(arguments: Command.allCases.flatMap(\.examples))
  func everyExampleParses(example: String) throws {
    let words = example.split(separator: " > ")[0].split(separator: " ").map(String.init)
    let command = try #require(Command(rawValue: words[1]))
    #expect(throws: Never.self) { try Invocation(command, arguments: Array(words.dropFirst(2))) }
  }

  @Test(arguments: [
    ["manual"], ["completions", "bash"], ["completions", "zsh"], ["completions", "fish"],
  ])
  func generatedFilesKnowEveryOption(arguments: [String]) {
    let text = Tool(arguments).output.replacing(#"\-"#, with: "-")
    #expect(
      Option.allCases.filter {
        !text.contains("-" + $0.rawValue) && !text.contains("-l " + $0.rawValue)
      } == [])
  }

  @Test func versionNamesTheLibraries() {
    let lines = Tool("--version").output.split(separator: "\n").map { $0.split(separator: " ") }
    #expect(
      lines.map(\.first) == [
        "atscap", "libpcap", "OpenSSL", "libarchive", "nghttp2", "nghttp3", "libpsl", "zlib",
        "brotli", "zstd",
        "expat",
      ])
    #expect(lines.allSatisfy { $0.dropFirst().first?.first?.isNumber == true })
  }

  @Test func suggestGivesTheCommandThatSettlesADoubtfulSuite() {
    let run = Tool("suggest", sample("run-1.pcapng"), "--trust", sample("root.pem"))
    #expect(run.errors.contains("nscurl --ats-diagnostics https://stock.example.com/"))
    #expect(XMLParser(data: Data(run.output.utf8)).parse())
  }

  @Test func explainNamesTheKeyThatDecidesAndTheFix() {
    let allowed = Tool(
      "explain", "http://video.example.com/a.m3u8", "--app", sample("ShopDemo.app"))
    #expect(allowed.output.hasPrefix("excepted: video.example.com"))
    #expect(allowed.output.contains("NSExceptionAllowsInsecureHTTPLoads (line 27)"))
    let refused = Tool("explain", "https://example.com", "--tls-version", "TLSv1.1")
    #expect(refused.status == 0)
    #expect(refused.output.contains("NSExceptionMinimumTLSVersion = TLSv1.1"))
  }
}
