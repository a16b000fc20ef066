import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

/// Every secret's place is shown, and no secret is.
@Suite struct SecretTests {
  static let formats = ["table", "json", "html", "markdown", "csv", "sarif", "junit"]

  let scratch: Scratch
  let bearer = HAREntry(
    url: "http://a.example/feed", headers: ["Authorization": "Bearer \(Sample.token)"])
  let login = HAREntry(url: "http://a.example/login", body: #"{"pwd":"plumharbor"}"#)

  init() throws {
    scratch = try Scratch()
  }

  private func baseline(of recording: String, _ options: String...) throws -> String {
    try scratch.write(
      "baseline.json", Tool(["analyze", recording, "--format", "json"] + options).output)
  }

  private func leak(in recording: String, against baseline: String) throws -> Finding {
    try #require(analyze(recording, "--baseline", baseline).findings.first { $0.rule == .leak })
  }

  @Test(arguments: formats) func everyFormatShowsASecondPlace(format: String) throws {
    let output = Tool("analyze", try scratch.har("run.har", bearer, login), "--format", format)
      .output
    #expect(output.contains("Authorization") && output.contains("pwd"))
    #expect(!output.contains("plumharbor") && !output.contains(Sample.token))
  }

  @Test func aNewPlaceIsWorseAndALostOneIsNot() throws {
    let (one, two) = (try scratch.har("1.har", bearer), try scratch.har("2.har", login, bearer))
    let worse = try leak(in: two, against: baseline(of: one))
    #expect(worse.id == "leak:a.example:credential" && worse.status == .new)
    #expect(worse.message.hasSuffix("Worse than in the baseline: body > json pwd."))
    #expect(try leak(in: one, against: baseline(of: two)).status == .known)
  }

  @Test func aBaselineWithoutPlaceIDsKnowsEveryPlace() throws {
    let saved = Tool("analyze", try scratch.har("1.har", bearer), "--format", "json").output
    let released = try scratch.write("released.json", saved.replacing("placeID", with: "unknown"))
    #expect(try leak(in: scratch.har("2.har", login, bearer), against: released).status == .known)
  }

  @Test(arguments: [("theme=dark", Finding.Status.known), ("auth=\(Sample.token)", .new)])
  func onlyALoginCookieWorsensALoginCookie(added: String, status: Finding.Status) throws {
    let runs = try ["", added].enumerated().map { index, cookie in
      try scratch.har(
        "\(index).har",
        HAREntry(url: "http://a.example/", headers: ["Cookie": "sid=\(Sample.token); \(cookie)"]))
    }
    #expect(try leak(in: runs[1], against: baseline(of: runs[0])).status == status)
  }

  @Test(arguments: [-1, 0, 9]) func saysWhenThePlacesReachTheirLimit(excess: Int) throws {
    let fields = (1...Leak.placeLimit + excess).map {
      String(repeating: "x", count: $0 % 7) + "_\(String(repeating: "y", count: $0 / 7))y_pwd=a1"
    }
    let entry = HAREntry(url: "http://a.example/", body: fields.joined(separator: "&"))
    let report = try analyze(scratch.har("run.har", entry))
    #expect(report.hosts.map(\.leaks.count) == [min(Leak.placeLimit, fields.count)])
    #expect(report.findings.contains { $0.message.contains("limit of 32 places") } == (excess >= 0))
  }

  @Test(arguments: formats) func masksAValueThatAnotherRecordingShows(format: String) throws {
    let agent = { (name: String) in ["User-Agent": "\(name)/1 CFNetwork/3826 Darwin/24.6.0"] }
    let first = try scratch.har(
      "1.har", HAREntry(url: "http://tv.example/live/plumharbor/1.ts", headers: agent("ShopDemo")),
      HAREntry(
        url: "http://b.example/", headers: ["User-Agent": "App/1 (plumharbor)"],
        body: #"{"plumharbor":{"tel":"+14155550123"}}"#),
      HAREntry(url: "http://c.example/", headers: agent("plumharbor")))
    let second = try scratch.har("2.har", HAREntry(url: "https://api.example.com/?pwd=plumharbor"))
    let options = ["--app", sample("ShopDemo.app"), "--format", format]
    #expect(!Tool(["analyze", first, second] + options).output.contains("plumharbor"))
    if format == "json" {
      #expect(Tool(["analyze", first] + options).output.contains("plumharbor"))
    }
  }

  @Test(arguments: formats) func aRevealedBaselineGivesNothingAway(format: String) throws {
    let short = HAREntry(url: "http://b.example/?pwd=q7z")
    let revealed = try baseline(of: scratch.har("1.har", login, short), "--reveal")
    let run = try scratch.har("2.har", HAREntry(url: "http://a.example/plumharbor"))
    let masked = try scratch.write(
      "masked.json", Tool("analyze", scratch.har("3.har", bearer), "--format", "json").output)
    for command in [["analyze", run], ["report", masked]] {
      let output = Tool(command + ["--baseline", revealed, "--format", format]).output
      #expect(!output.isEmpty && !output.contains("plumharbor") && !output.contains("q7z"))
    }
    #expect(
      try analyze(run, "--baseline", revealed, "--reveal").changes?.notRechecked.contains {
        $0.message.contains("q7z")
      } == true)
  }

  @Test(arguments: [2, 5, 9]) func hidesAValueAtTheEndOfALongTarget(kept: Int) throws {
    let start = "http://a.example/"
    let url =
      start + String(repeating: "/", count: 2048 - start.count - kept) + "quillmore@example.com"
    let target = try analyze(scratch.har("run.har", HAREntry(url: url))).hosts.first?.examples
      .first?.request?.target
    #expect(target?.hasSuffix("//***") == true)
  }

  @Test(arguments: ["table", "html", "markdown", "sarif"])
  func capturedTextIsNeverSetAsACommand(format: String) throws {
    let entry = HAREntry(url: "http://a.example/?pwd=a%20%60nscurl%20x%60%20b")
    let output = Tool("analyze", try scratch.har("run.har", entry), "--reveal", "--format", format)
      .output
    #expect(output.contains("{60}") && output.contains("nscurl"))
    #expect(!output.contains("`nscurl x`") && !output.contains("<code>nscurl x"))
  }

  @Test func thePartsOfANameAndOfAnAddressAreMaskedWhereTheyRecur() throws {
    let entry = HAREntry(
      url: "http://a.example/u/Annabel-Quillfeather/zoe.marsh/x",
      body: #"{"full_name": "Annabel Quillfeather", "email": "zoe.marsh@mailbox.org"}"#)
    let output = Tool("analyze", try scratch.har("run.har", entry), "--format", "json").output
    #expect(output.contains("a.example/u/***/***/x"))
  }

  @Test func aValueInALoggedURLIsMaskedWhereItRecurs() throws {
    let line =
      "Error Domain=NSURLErrorDomain Code=-1022 UserInfo={NSErrorFailingURLStringKey=http://a.example/u/sunflower?password=sunflower, a=b}"
    let output = Tool("analyze", "--log", try scratch.write("run.log", line), "--format", "json")
      .output
    #expect(output.contains("a.example/u/***") && !output.contains("sunflower"))
  }
}
