import ATSCapFacts
import ATSCapLeaks
import ATSCapWire
import Testing

@testable import ATSCapAnalyzers

extension FlowFacts {
  fileprivate var linkedHosts: [String] {
    http.flatMap(\.playlistLinks).map(\.value.authority.host.description)
  }
}

@Suite struct PlaylistTests {
  private static let hls = "application/vnd.apple.mpegurl"

  private func served(
    _ body: [UInt8], type: String = hls, path: String = "/", status: Int = 200,
    headers: [String] = [], size: Int = 1400
  ) throws -> FlowFacts {
    try Conversation().client(.request("http://origin.example" + path))
      .server(
        .response(status, headers: ["Content-Type: \(type)"] + headers, body: body), size: size
      )
      .facts()
  }

  @Test(
    arguments: [
      ("#EXTM3U\n#EXTINF:6,\nhttp://a.example/1.ts\nHTTP://a.example/2.ts\n2.ts\n", ["a.example"]),
      ("\u{FEFF}#EXTM3U\r\n\r\n https://a.example/\r\n http://b.example:8000", ["b.example"]),
      ("#EXTM3U\r//a.example/1.ts\r#http://b.example/\r", ["a.example"]),
      (
        #"""
        #EXTM3U
        #EXT-X-KEY:METHOD=AES-128,URI="http://a.example/key",KEYFORMAT="http://b.example/"
        #EXT-X-MEDIA:NAME="x,URI=",URI="http://c.example/en.m3u8"
        #EXTINF:-1 tvg-logo="http://d.example/logo.png",News
        """#, ["a.example", "c.example"]
      ),
      (
        "#EXTM3U\n#EXT-X-DEFINE:NAME=\"cdn\",VALUE=\"http://a.example\"\n{$cdn}/1.ts\nhttp://{$other}/\n",
        ["a.example"]
      ),
      ("[playlist]\nFile1 = http://a.example/\nTitle1=http://b.example/\n", ["a.example"]),
    ] as [(String, [String])], [hls, "audio/x-scpls", "text/plain", "application/octet-stream"])
  func cleartextLinksAreFoundUnderAnyType(_ list: (text: String, hosts: [String]), type: String)
    throws
  {
    for size in [1, 1400] {
      let flow = try served(.text(list.text), type: type, size: size)
      #expect(flow.linkedHosts == list.hosts && flow.gaps.isEmpty)
    }
  }

  @Test(arguments: [
    ("audio/x-mpegURL", "/", 200, true), ("text/plain", "/radio.M3U?x=1", 200, true),
    ("text/plain", "/links.txt", 200, false), ("audio/mpeg", "/listen.pls", 200, false),
    (hls, "/a.m3u8", 404, false),
  ])
  func aBareListNeedsItsTypeOrName(type: String, path: String, status: Int, isList: Bool) throws {
    let flow = try served(.text("http://a.example/live\n"), type: type, path: path, status: status)
    #expect(flow.linkedHosts == (isList ? ["a.example"] : []))
  }

  @Test(arguments: [true, false]) func compressed(isSound: Bool) throws {
    let text = [UInt8].text("#EXTM3U\nhttp://a.example/\n")
    let stored = [UInt8].joining([1], .u16(text.count, .little), .u16(~text.count, .little), text)
    let flow = try served(isSound ? stored : [0xFF], headers: ["Content-Encoding: deflate"])
    #expect(flow.linkedHosts == (isSound ? ["a.example"] : []) && flow.gaps.isEmpty == isSound)
  }

  @Test func halfANameIsNoHost() throws {
    let response = [UInt8].response(
      headers: ["Content-Type: \(Self.hls)"], body: .text("http://a.example/\nhttp://b.example/"))
    let flow = try Conversation().server(Array(response.dropLast(4))).facts()
    #expect(flow.linkedHosts == ["a.example"] && flow.gaps == [.unreadBody])
  }

  @Test(arguments: [0, 1]) func sizeLimit(excess: Int) throws {
    let last = [UInt8].text("\nhttp://a.example/\n")
    let body = .filler(MessageScan.bodyLimit - last.count + excess, 0x23) + last
    let flow = try served(body, size: 60_000)
    #expect(flow.linkedHosts.count == 1 - excess && flow.gaps == (excess == 0 ? [] : [.unreadBody]))
  }

  @Test(arguments: [0, 1]) func inflatedSizeLimit(excess: Int) throws {
    let last = [UInt8].text("\nhttp://a.example/\n")
    let body = gzip(.filler(Playlist.inflatedLimit - last.count + excess, 0x23) + last)
    let playlist = Playlist(
      body: Reader(body), encoding: Reader(literal: "gzip"), isWhole: true, isEncrypted: false)
    #expect(playlist.links.count == 1 - excess && playlist.isWhole == (excess == 0))
  }

  @Test(arguments: [0, 1]) func hostLimit(excess: Int) throws {
    let lines = (0..<HTTPLog.linkLimit + excess).map { "http://\($0).example/\n" }
    let flow = try served(.text(lines.joined()), size: 60_000)
    #expect(flow.linkedHosts.count == HTTPLog.linkLimit)
    #expect(flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  @Test(arguments: [#""text": "http://a.example/\n//b.example/\n""#, #""size": 900"#])
  func inAProxysLogUnderTLS(content: String) throws {
    let log = """
      {"log": {"entries": [{"request": {"method": "GET", "url": "https://origin.example/a.m3u"},
      "response": {"status": 200, "content": {"mimeType": "text/plain", \(content)}}}]}}
      """
    let reading = try LogReading(log.utf8, as: .har)
    let isOmitted = content.contains("size")
    #expect(reading.flows.flatMap(\.linkedHosts) == (isOmitted ? [] : ["a.example"]))
    #expect(reading.flowGaps == (isOmitted ? [.unreadBody] : []))
  }
}
