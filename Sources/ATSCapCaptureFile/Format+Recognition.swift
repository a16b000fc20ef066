import ATSCapCompression
import ATSCapFacts
import ATSCapProxyLogs
import ATSCapWire

extension CaptureInput.Format {
  /// How much of a file's start tells its format.
  static let startLength = 4096
  /// The same for a JSON object, since a tool may put members of its own before those of HAR.
  static let objectStartLength = 1 << 20

  /// Goes by content alone: files named `.pcap` are often something else.
  init(recognising source: ByteSource, name: String) throws(InputError) {
    let bytes = source.peek(Self.startLength)
    let start = Reader(bytes)
    guard !start.isEmpty else {
      throw InputError(name, "the file is empty", advice: "check that the recording was saved")
    }
    let magic = (try? start.load(UInt32.self)) ?? 0
    // Microseconds, nanoseconds, and Kuznetzov's modified format.
    let pcapMagics: [UInt32] = [0xA1B2_C3D4, 0xA1B2_3C4D, 0xA1B2_CD34]
    let letters = Self.letters(in: bytes)
    let text = Reader(letters).trimmed()
    if pcapMagics.contains(magic) || pcapMagics.contains(magic.byteSwapped) {
      self = .pcap
    } else if magic == 0x0A0D_0D0A {
      self = .pcapng
    } else if let log = ProxyLogFormat(start: start, text: text) {
      self = .proxyLog(log)
    } else if text.hasPrefix("{"), let log = Self.logInLongerStart(of: source) {
      self = .proxyLog(log)
    } else {
      let (what, advice) = Self.describe(start, text: text)
      throw InputError(name, "not a capture" + (what.map { " but \($0)" } ?? ""), advice: advice)
    }
  }

  /// Dropping NULs and byte-order marks lets UTF-16 be recognised like UTF-8.
  private static func letters(in bytes: [UInt8]) -> [UInt8] {
    bytes.filter { $0 != 0 && $0 < 0x80 }
  }

  private static func logInLongerStart(of source: ByteSource) -> ProxyLogFormat? {
    let bytes = source.peek(objectStartLength)
    let letters = letters(in: bytes)
    return ProxyLogFormat(start: Reader(bytes), text: Reader(letters).trimmed())
  }

  private static func describe(_ start: Reader, text: Reader) -> (what: String?, advice: String) {
    let general = "give a pcap, pcapng, HAR, mitmproxy, Charles or Proxyman file, gzipped or not"
    let magic = (try? start.load(UInt32.self))?.bigEndian
    if start.hasPrefix("bplist") || text.containsMatch("<plist") {
      return ("a property list", "give it with --app, and the capture without an option")
    } else if magic == 0x504B_0304 {
      return ("a ZIP archive inside another file or a pipe", "give it as a file of its own")
    } else if magic == 0xACED_0005, text.containsMatch("charles") {
      // This is Java's own serialization, which changes with the classes of each release.
      return (
        "a binary Charles session",
        "open it in Charles, and export it as .chlsj (File > Export Session)"
      )
    } else if start.startsLikeGzip {
      return ("a file that is gzipped twice", "gunzip it first")
    } else if magic == 0x28B5_2FFD || magic == 0xFD37_7A58 || start.hasPrefix("BZh") {
      return ("a compressed file", "decompress it first; only gzip is read directly")
    } else if text.containsMatch("\"schemaversion\"") {
      return ("an atscap report", "use `atscap report`, or give it with --baseline")
    } else if text.containsMatch("client_random ") || text.containsMatch("_traffic_secret") {
      return ("a key log", "give it with --keylog")
    } else if text.containsMatch("<html") {
      return ("a web page", "download the capture itself")
    } else if text.isLFSPointer {
      return ("a Git LFS pointer", "run `git lfs pull`")
    }
    return (nil, general + "; give a device's log with --log")
  }
}

extension ByteSource {
  /// Whether it stands for another file, of which nothing can be seen.
  var hidesContent: Bool {
    let start = peek(64)
    return Reader(start).isLFSPointer || Reader(start).startsLikeGzip
  }
}

extension Reader {
  fileprivate var isLFSPointer: Bool { hasPrefix("version https://git-lfs") }
}
