import Testing

@testable import ATSCapCaptureFile

@Suite struct PacketFilterTests {
  @Test(
    arguments: [
      (["--filter", "tcp port 80"], ["a", "c"]), (["--filter", "ip6"], ["c"]),
      (["--filter", "not host 203.0.113.10"], ["b", "c"]), (["--filter", "udp"], []),
      (["--filter", "net 2001:db8::/32 or portrange 8000-9000"], ["b", "c"]),
      (["--filter", "tcp[2:2] = 8080"], ["b"]),
      (["--filter", "ether host 02:02:02:02:02:02"], ["a", "b", "c"]),
      (["--filter", "ether host 02:02:02:02:02:03"], []),
      (["--device", "192.0.2.7"], ["b"]), (["--device", "192.0.2.0/24"], ["a", "b"]),
      (["--device", "192.0.2.1", "--device", "2001:db8::1"], ["a", "c"]),
    ] as [([String], [String])])
  func narrowing(options: [String], hosts: [String]) throws {
    let capture = TestCapture(
      Conversation(to: "203.0.113.10:80").client(.request("http://a.example/")),
      Conversation(to: "203.0.113.11:8080", device: "192.0.2.7")
        .client(.request("http://b.example/")),
      Conversation(to: "[2001:db8::2]:80").client(.request("http://c.example/")))
    let scratch = try Scratch()
    // Under a VLAN tag, where tcpdump's own `port` would match nothing.
    let file = capture.pcap(link: 1) { .filler(12, 2) + .hex("8100 0001 0800") + $0.ip }
    let run = Tool(["analyze", "--format", "json", try scratch.write("run", file)] + options)
    #expect(try run.report().hosts.map(\.host.description) == hosts.map { $0 + ".example" })
  }

  @Test(arguments: [["--filter", "tcp port"], ["--device", "iPhone"]])
  func badValuesAreUsageErrors(options: [String]) {
    let run = Tool(["analyze", lab("http-get.pcap")] + options)
    #expect(run.status == 2 && run.errors.contains(options.joined(separator: " ")))
  }

  /// Asks the guard alone, so that not even a failure here leads to a look-up.
  @Test(
    arguments: [
      ("host a.example", "a.example"), ("port 80 or dst phone", "phone"),
      ("port 80 or ip phone", "phone"), ("host 1.2.3.4.5", "1.2.3.4.5"), ("host 1-2", "1-2"),
      ("host 1..2", "1..2"), (#"host \tcp"#, #"\tcp"#), ("host ab:1", "ab:1"),
      ("port http or https", nil), (#"ip proto \tcp"#, nil), ("net 10.1 and len - 4 > 0x20", nil),
      ("tcp[tcpflags] & tcp-syn != 0", nil), ("tcp[0xc:1] = 0", nil), ("host ::ffff:1.2.3.4", nil),
    ] as [(String, String?)])
  func namesAreFoundBeforeLibpcapWouldResolveThem(expression: String, name: String?) {
    #expect(FilterWords.nameToResolve(in: expression) == name)
  }
}
