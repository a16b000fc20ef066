import ATSCapFacts
import ATSCapFuzzHarnesses
import Testing

@testable import ATSCapAppBinary

struct NoiseTests {
  private func scan(literals: [String]) -> FileScan {
    FileScan(machO: MachOSample { $0.strings = literals }.bytes)
  }

  private func scan(source: String) -> FileScan {
    FileScan(Array(source.utf8), as: .script, markers: [])
  }

  @Test(arguments: [
    ("http://api.example.com", "api.example.com"), ("HTTP://API.Example.com/A", "api.example.com"),
    ("ws://a.example.com:9000/s", "a.example.com"), ("http://203.0.113.7:%d/", "203.0.113.7"),
    ("http://[2001:db8::1]:80/", "2001:db8::1"), ("http://shop.co.za/", "shop.co.za"),
    ("http://printer.local/", "printer.local"), ("http://jo:pw@a.example.com", "a.example.com"),
    ("http://%@:%@@a.example.com", "a.example.com"), ("http://a.example.com%@", "a.example.com"),
    ("http://ads.%@.example.org/x", "ads.*.example.org"),
    ("http://img%1$lu.example.org", "img*.example.org"),
    ("http://{s}.tile.example.org/{z}", "*.tile.example.org"),
    ("http://${region}.example.org", "*.example.org"),
    (#"{"url": "http:\/\/a.example.com\/1"}"#, "a.example.com"),
    (#"{\"url\":\"http://a.example.com\"}"#, "a.example.com"),
    ("<script src='http://a.example.com/a.js'>", "a.example.com"),
  ])
  func aLiteralNamesAnEndpoint(literal: String, host: String) {
    #expect(scan(literals: [literal]).endpoints == [host])
  }

  @Test(arguments: [
    "http://", "http://%@:%lu/", "http://www.", "http://host/", "http://a.notasuffix/",
    "http://www.%@.com/", "http://www.google.%@/", "http://192.168.1.%d/", "http://*.example.com/",
    "http://a..example.com", "http:a.example.com", "httpd://a.example.com", "https://a.example.com",
    "http://localhost:8081/", "http://127.0.0.1/", "http://0.0.0.0/", "http://[::1]/",
    "See http://a.example.com/", "Try \"http://a.example.com/\" instead.",
    "<a href=\"http://a.example.com/\">", "<feed xmlns:m='http://a.example.com/'>",
    "<!DOCTYPE a PUBLIC \"-//A\" \"http://a.example.com/\">",
    "{\"$schema\": \"http://a.example.com\"}",
    "http://www.w3.org/2000/svg", "http://ns.adobe.com/xap/1.0/", "http://schemas.a.example.com/",
    "http://ocsp.example.com", "http://example.com/", "http://www.example.org", "http://fb.me/x",
    "http://a.example.com/docs/start", "http://a.example.com/a.dtd",
  ])
  func aLiteralNamesNoEndpoint(literal: String) {
    #expect(scan(literals: [literal]).endpoints == [])
  }

  @Test func onlyAScriptsValuesAreEndpoints() {
    let source = """
      /*! lib | http://no1.example.com */ fetch("http://a.example.com/"+id);
      // url: "http://no2.example.com"
      /**
       * get('http://no3.example.com')
       */
      const b = `http://b.example.com/${path}`, list = [
        "ws://c.example.com", x ? 'http://d.example.com' : 0];
      function e() { return"http://e.example.com" }
      throw Error("Read more at http://no4.example.com");
      """
    #expect(
      scan(source: source).endpoints == ["a", "b", "c", "d", "e"].map { $0 + ".example.com" })
  }

  @Test func hostsOfAnySchemeAndBareOnesAreNames() {
    let literals = [
      "https://a.example.com/v1", "b.example.com", "c.example.com:443/x", "wss://d.example.com",
      "{\"host\": \"e.example.com\"}", "See https://no.example.com", "no.example.com is down",
      "Main.storyboard", "icon.png",
    ]
    let names = scan(literals: literals).names.map(\.description).sorted()
    #expect(names == ["a", "b", "c", "d", "e"].map { $0 + ".example.com" })
  }

  @Test func aHostKeepsAFewURLsWhateverTheirOrder() {
    let urls = (1...5).map { "http://a.example.com/\($0)" }
    #expect(scan(literals: urls.reversed() + urls).urls == Array(urls.prefix(3)))
  }

  @Test(arguments: [("http://", URLSieve.endpointLimit), ("", URLSieve.nameLimit)])
  func aFileNamesOnlySoManyHosts(scheme: String, limit: Int) {
    var sieve = URLSieve()
    for number in 0..<limit {
      sieve.add(literal: "\(scheme)10.\(number >> 16).\(number >> 8 & 255).\(number & 255)")
    }
    sieve.add(literal: "\(scheme)10.0.0.0")
    #expect(!sieve.isFull)
    sieve.add(literal: "\(scheme)a.example.com")
    #expect(sieve.isFull)
  }
}
