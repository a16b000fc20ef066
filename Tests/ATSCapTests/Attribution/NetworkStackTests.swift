import ATSCapAttribution
import ATSCapFacts
import Testing

struct NetworkStackTests {
  private static func hello(suites: [UInt16], extensions: [UInt16], schemes: [UInt16])
    -> ClientHello
  {
    var hello = ClientHello(moment: Moment(frame: 1), legacyVersion: .tls12)
    hello.suites = suites.map(CipherSuite.init(rawValue:))
    hello.extensions = extensions.map(TLSExtension.init(rawValue:))
    hello.signatureSchemes = schemes
    return hello
  }

  @Test(
    arguments: [
      (
        .apple, [0x2A2A, 0x1301, 0xC02C, 0xC02B], [5, 18, 27],
        [0x0403, 0x0804, 0x0401, 0x0503, 0x0805, 0x0805]
      ),
      (.cronet, [0x2A2A, 0x1301, 0xC02B, 0xC02C], [27, 17613], [0x0403, 0x0804, 0x0401]),
      (.boringSSL, [0x1301, 0xC02B, 0xC02C], [23], [0x0403, 0x0804, 0x0401, 0x0503, 0x0805]),
      (.openSSL, [0x1302, 0xC02C, 0x009F, 0xC02B], [22, 23], [0x0403, 0x0503, 0x0603]),
      (.go, [0xC02B, 0xC02C, 0x1301, 0x1303], [5, 18], [0x0804, 0x0403, 0x0807]),
      (.unknown, [0x00FF, 0xC02C, 0xC02B], [5, 18], [0x0401, 0x0201, 0x0501]),
      (.unknown, [], [], []),
    ] as [(NetworkStack, [UInt16], [UInt16], [UInt16])])
  func aHelloShowsItsStack(
    stack: NetworkStack, suites: [UInt16], extensions: [UInt16], schemes: [UInt16]
  ) {
    @Boxed var hello = Self.hello(suites: suites, extensions: extensions, schemes: schemes)
    #expect($hello.map(NetworkStack.init) == stack)
  }

  @Test(
    arguments: [
      (.unknown, "Shop/1 CFNetwork/3860 Darwin/25.5.0", .apple),
      (.unknown, "Dart/3.5 (dart:io)", .dart),
      (.unknown, "Shop/1 (iPhone; Cronet/120.0)", .cronet),
      (.unknown, "grpc-c/35.0 (ios; chttp2)", .grpc),
      (.unknown, "curl/8.4.0", .curl), (.unknown, "Go-http-client/1.1", .go),
      (.unknown, "Lavf53.32.100", .ffmpeg), (.unknown, "Lavf/60.16.100", .ffmpeg),
      (.unknown, "VLC/3.0.18 LibVLC/3.0.18", .vlc),
      (.unknown, "python-httpx/0.28.1", .python), (.unknown, "undici", .node),
      (.cronet, "Mozilla/5.0 (Macintosh) Chrome/134.0 Electron/35.7.5 Safari/537.36", .chromium),
      (.unknown, "Mozilla/5.0 (Macintosh) Chrome/134.0 Safari/537.36", .unknown),
      (.unknown, "Darts/1.0", .unknown),
      (.unknown, "curly/1.0", .unknown),
      (.unknown, "Shop/9.1.0 (iPhone; iOS 10.2; Scale/2.00)", .apple),
      (.boringSSL, "Dart/3.5 (dart:io)", .dart),
      (.apple, "Dart/3.5 (dart:io)", .apple),
      (.openSSL, "Shop/1 CFNetwork/3860 Darwin/25.5.0", .openSSL),
    ] as [(NetworkStack, String, NetworkStack)])
  func aHeaderOnlyNarrowsItDown(byHello: NetworkStack, agent: String, stack: NetworkStack) {
    #expect(NetworkStack(byHello: byHello, userAgent: agent) == stack)
  }

  /// The example in FoxIO's description of JA4.
  @Test func ja4MatchesThePublishedExample() {
    var hello = Self.hello(
      suites: [
        0x0A0A, 0x1301, 0x1302, 0x1303, 0xC02B, 0xC02F, 0xC02C, 0xC030, 0xCCA9, 0xCCA8, 0xC013,
        0xC014, 0x9C, 0x9D, 0x2F, 0x35,
      ],
      extensions: [
        0x1A1A, 0x1B, 0, 0x33, 0x10, 0x4469, 0x17, 0x2D, 0x0D, 5, 0x23, 0x12, 0x2B, 0xFF01, 0x0B,
        0x0A, 0x15,
      ],
      schemes: [0x0403, 0x0804, 0x0401, 0x0503, 0x0805, 0x0501, 0x0806, 0x0601])
    hello.versions = [TLSVersion(rawValue: 0x7A7A), .tls13, .tls12]
    hello.firstProtocolEnds = SIMD2(UInt8(ascii: "h"), UInt8(ascii: "2"))
    #expect(hello.ja4(over: .tcp) == "t13d1516h2_8daaf6152771_e5627efa2ab1")
    #expect(hello.ja4(over: .udp)?.first == "q")
    hello.isWhole = false
    #expect(hello.ja4(over: .tcp) == nil)
  }

  @Test func ja4OfAnEmptyHelloIsZeros() {
    #expect(
      Self.hello(suites: [], extensions: [], schemes: []).ja4(over: .tcp)
        == "t12i000000_000000000000_000000000000")
  }
}
