import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import Testing

/// A folder in which `atscap probe` runs against loopback servers, and `analyze` uses what it saved.
final class ProbeRun {
  let scratch: Scratch
  let file: String
  /// For both commands.
  var options: [String]
  /// Each route, and the server that must outlive it.
  private var routes: [(text: String, server: LoopbackServer)] = []

  init(os: String = "ios26") throws {
    scratch = try Scratch()
    file = scratch.path + "/probe.pcapng"
    options = ["--os", os, "--trust", try scratch.write("root.pem", TestAuthority.shared.pem)]
  }

  @discardableResult
  func serve(
    _ host: String, port: String = "", _ settings: LoopbackServer.Settings = .init()
  ) -> LoopbackServer {
    route(host, port: port, to: LoopbackServer(for: host, settings))
  }

  @discardableResult
  func route(_ host: String, port: String = "", to server: LoopbackServer) -> LoopbackServer {
    routes.append((server.route(host, port: port), server))
    return server
  }

  /// Judges by an Info.plist with these ATS keys, in OpenStep's syntax.
  func usePolicy(_ keys: String) throws {
    options += ["--app", try scratch.write("Info.plist", "{NSAppTransportSecurity = {\(keys)};}")]
  }

  func har(_ urls: String...) throws -> String {
    try scratch.write("run.har", harText(of: urls))
  }

  func capture(_ conversations: Conversation...) throws -> String {
    try scratch.write("run.pcapng", TestCapture(conversations.flatMap(\.packets)).pcapng())
  }

  /// Every host without a server is led to a loopback server that closes at once.
  @discardableResult
  func probe(_ arguments: String...) -> Tool {
    let closer = LoopbackServer(serve: { _ in 0 })
    defer { withExtendedLifetime(closer) {} }
    let wiring = (routes.map(\.text) + [closer.route()]).flatMap { ["--connect-to", $0] }
    let timeout = arguments.contains("--timeout") ? [] : ["--timeout", "30"]
    return Tool(["probe", "-o", file, "--format", "json"] + arguments + options + wiring + timeout)
  }

  func analyze(_ arguments: String..., as format: String = "json") -> Tool {
    Tool(["analyze", "--probe", file, "--format", format] + arguments + options)
  }

  /// The row that `host` gets when `recording` is probed and then analysed.
  func row(of host: String, in recording: String) throws -> HostRow {
    probe(recording)
    return try analyze(recording).report().row(of: host)
  }
}

extension Report {
  func row(of host: String) throws -> HostRow { try #require(self.rowsByHost[HostName(host)]) }
}

func harText(of urls: [String]) -> String {
  let entries = urls.map {
    #"{"request": {"method": "GET", "url": "\#($0)", "headers": []}, "response": {"status": 200}}"#
  }
  return #"{"log": {"version": "1.2", "entries": [\#(entries.joined(separator: ","))]}}"#
}
