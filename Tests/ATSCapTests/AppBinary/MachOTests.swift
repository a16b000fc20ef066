import ATSCapAppBinary
import ATSCapFacts
import ATSCapFuzzHarnesses
import Testing

struct MachOTests {
  private static let url = "http://a.example.com/"

  @Test(arguments: MachOSample.Pointers.allCases)
  func onlyDefinedTypesAreMarkers(pointers: MachOSample.Pointers) {
    let sample = MachOSample {
      $0.pointers = pointers
      $0.classes = ["ADJConfig", "MoPubHelper"]
      $0.swiftTypes = ["Shop.Analytics", "Mixpanel.Instance", "Braze.Card.Style", "Deep.A.B"]
      $0.strings = ["FIRAnalytics", "MoPub"]
      $0.imports = ["_OBJC_CLASS_$_FIRApp"]
    }
    let found: Set = ["ADJConfig", "Mixpanel.Instance", "Braze.*"]
    let absent = ["MoPub", "FIRAnalytics", "FIRApp", "Segment.Analytics", "Deep.B", "Shop"]
    let scan = FileScan(sample.bytes, as: .machO, markers: found.union(absent))
    #expect(scan.binary?.markers == found)
    #expect(scan.obstacle == nil)
  }

  @Test(
    arguments: [
      ([0x32, 2, 0x0F_0000, 0x10_0401, 0], "iOS 16.4"), ([0x32, 7, 0, 0x1A_0000, 0], "iOS 26.0"),
      ([0x32, 1, 0, 0x0E_0200, 0], "macOS 14.2"), ([0x32, 4, 0, 0x0B_0000, 0], "other 11.0"),
      ([0x25, 0x08_0000, 0x09_0300], "iOS 9.3"), ([0x24, 0x0A_0900, 0x0A_0F00], "macOS 10.15"),
      ([0x32, 2, 0x0F_0000, 0, 0], nil), ([0x1B, 0, 0], nil),
    ] as [([Int], String?)])
  func theLinkedSDKIsInTheHead(command: [Int], expected: String?) {
    let thin = MachOSample { $0.versionCommand = command }.bytes
    for file in [thin, MachOSample.fat([thin, thin])] {
      let sdk = LinkedSDK(head: Array(file.prefix(1024)))
      #expect(sdk.map { "\($0.platform) \($0)" } == expected)
      #expect(FileScan(machO: file).binary?.sdk == sdk)
    }
  }

  @Test(
    arguments: [
      ("_connect", .sockets), ("_connectx", .sockets), ("_connect$UNIX2003", .sockets),
      ("_nw_connection_create", .networkFramework), ("_SSLHandshake", .secureTransport),
      ("_$s7Network12NWConnectionC5start5queueySo012OS_dispatch_D0C_tF", .networkFramework),
      ("_CFStreamCreatePairWithSocketToHost", .cfStream), ("_connection_count", nil),
      ("_nw_path_monitor_create", nil), ("_$s7Network13NWPathMonitorCMa", nil), ("_socket", nil),
      ("_curl_easy_perform", .curl),
    ] as [(String, LinkedStack?)], [nil, 0, 1, 2, 3])
  func importsTellStacks(symbol: (String, LinkedStack?), format: Int?) {
    let sample = MachOSample {
      ($0.pointers, $0.importFormat) = (.offset64, format)
      ($0.imports, $0.exports) = (["_free", symbol.0], ["_SSLHandshake"])
    }
    #expect(FileScan(machO: sample.bytes).binary?.stacks == Set([symbol.1].compactMap(\.self)))
  }

  @Test(
    arguments: [
      (["OPENSSLDIR: \"/usr/ssl\""], [.openSSL]), (["OpenSSL 1.0.2u  20 Dec 2019"], [.openSSL]),
      (
        ["OPENSSL_internal", "OPENSSLDIR: n/a", "OpenSSL 1.1.1 (compatible; BoringSSL)"],
        [.boringSSL]
      ),
      (["libcurl/8.4.0", "grpc.primary_user_agent"], [.curl, .grpc]),
      (["Needs OpenSSL 1.1", "OpenSSL error", "libcurl/", "connect", "Cronet"], []),
    ] as [([String], Set<LinkedStack>)])
  func stringsTellStaticLibraries(strings: [String], stacks: Set<LinkedStack>) {
    #expect(FileScan(machO: MachOSample { $0.strings = strings }.bytes).binary?.stacks == stacks)
  }

  @Test func cronetIsToldByItsClass() {
    let scan = FileScan(machO: MachOSample { $0.classes = ["Cronet"] }.bytes)
    #expect(scan.binary?.stacks == [.cronet])
  }

  @Test(arguments: [false, true])
  func everySliceIsRead(isWide: Bool) {
    let slices = ["a", "b"].map { name in
      MachOSample { $0.strings = ["http://\(name).example.com", "http://c.example.com"] }.bytes
    }
    let scan = FileScan(machO: MachOSample.fat(slices + [Array("!<arch>\n".utf8)], isWide: isWide))
    #expect(scan.endpoints == ["a.example.com", "b.example.com", "c.example.com"])
    #expect(scan.obstacle == nil)
  }

  @Test func onlyTheEncryptedRangeIsSkipped() {
    let sample = MachOSample {
      ($0.strings, $0.imports) = ([Self.url, "http://b.example.com/"], ["_connect"])
      $0.encryptedLength = Self.url.utf8.count
    }
    let scan = FileScan(machO: sample.bytes)
    #expect(scan.endpoints == ["b.example.com"])
    #expect(scan.obstacle == .encrypted)
    #expect(scan.binary?.stacks == [.sockets])
    #expect(scan.binary?.sdk?.description == "18.2")
  }

  @Test func aFileCutShortAnywhereIsDamaged() {
    let whole = MachOSample { ($0.strings, $0.imports) = ([Self.url], ["_connect"]) }.bytes
    for file in [whole, MachOSample.fat([whole, whole])] {
      let passed = stride(from: 0, to: file.count, by: 7).filter {
        FileScan(machO: Array(file.prefix($0))).obstacle != .damaged
      }
      #expect(passed == [])
      #expect(FileScan(machO: file.dropLast()).endpoints == ["a.example.com"])
    }
  }

  @Test func classesThatCannotBeFollowedAreDamage() {
    var file = MachOSample { $0.classes = ["A"] }.bytes
    file.replaceSubrange(file.count - 16..<file.count - 8, with: little([7], size: 8))
    #expect(FileScan(machO: file).obstacle == .damaged)
  }

  @Test func slicesMayNotOverlap() {
    let thin = MachOSample().bytes
    var file = MachOSample.fat([thin, thin])
    file.replaceSubrange(36..<40, with: file[16..<20])
    #expect(FileScan(machO: file).obstacle == .damaged)
  }

  @Test func constantsHoldOnlyWholeStrings() {
    let pieces: [[UInt8]] = [
      [0x01, 0x9C] + "http://a.example.com/x\0".utf8,
      [0x86, 0x15] + "http://b.example.com/\0".utf8,
      Array("http://c.example.com/x\u{2}\0src=\"http://d.example.com/\"\0".utf8),
    ]
    let data = Array(pieces.joined())
    #expect(
      FileScan(machO: MachOSample { $0.constants = data }.bytes).endpoints == ["a.example.com"])
    #expect(
      FileScan(machO: MachOSample { $0.variables = data }.bytes).endpoints
        == ["a.example.com", "d.example.com"])
  }

  @Test func literalsInUTF16AreRead() {
    let sample = MachOSample { $0.utf16Strings = ["Größe", "http://a.example.com/größe"] }
    #expect(FileScan(machO: sample.bytes).urls == ["http://a.example.com/größe"])
  }

  @Test func dartStringsEndByTheirLength() {
    let sample = MachOSample {
      $0.constants = BuildFileSamples.dart(["http://feed-eu-west1.example.com", "See \(Self.url)"])
      $0.exports = ["_kDartIsolateSnapshotData"]
    }
    let scan = FileScan(machO: sample.bytes)
    #expect(scan.urls == ["http://feed-eu-west1.example.com"])
    #expect(scan.binary?.stacks == [.dart])
  }
}

extension FileScan {
  init(machO bytes: [UInt8]) {
    self.init(bytes, as: .machO, markers: [])
  }

  var endpoints: [String] { cleartextURLs.keys.map(\.description).sorted() }
  var urls: [String] { cleartextURLs.values.joined().sorted() }
}
