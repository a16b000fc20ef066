package import ATSCapFacts
package import ATSCapWire

/// Makes a pcapng file of one section (draft-ietf-opsawg-pcapng), with Apple's blocks for processes.
///
/// Each link type and each process gets its block just before the first packet that needs it.
package struct CaptureWriter {
  private typealias Option = (code: UInt16, value: [UInt8])

  private var pending: [UInt8] = []
  private let deviceOS: String?
  private var interfaces: [LinkType: UInt32] = [:]
  private var processes: [String: UInt32] = [:]

  /// `application` names the program that writes, and `deviceOS` the recorded device's system, such
  /// as `iOS 18.6`. Wireshark shows both, and the comments, among the file's properties.
  package init(application: String, comments: [String] = [], deviceOS: String? = nil) {
    self.deviceOS = deviceOS
    let (byteOrderMark, version, unknownLength): (UInt32, UInt32, UInt32) = (0x1A2B_3C4D, 1, .max)
    append(
      block: BlockStream.sectionHeader,
      Self.words(byteOrderMark, version, unknownLength, unknownLength),
      options: [(4, Array(application.utf8))] + comments.map { (1, Array($0.utf8)) })
  }

  /// Embeds lines of a TLS key log. They open only the packets that are added after them.
  package mutating func add(keyLog: String) {
    guard !keyLog.isEmpty else { return }
    let tlsKeyLog: UInt32 = 0x544C_534B
    append(block: 10, Self.words(tlsKeyLog, UInt32(clamping: keyLog.utf8.count)) + keyLog.utf8)
  }

  /// `microseconds` count from 1970. `missing` is how many bytes a snap length cut off.
  package mutating func add(
    packet bytes: Reader, link: LinkType, microseconds: UInt64, missing: Int = 0,
    owner: ProcessOwner? = nil
  ) {
    let names: [(UInt16, String?)] = [(0x8001, owner?.process), (0x8003, owner?.effective)]
    let options = names.compactMap { code, name in
      name.map { (code, Self.words(index(ofProcess: $0))) }
    }
    var body = Self.words(
      index(of: link), UInt32(microseconds >> 32), UInt32(truncatingIfNeeded: microseconds),
      UInt32(clamping: bytes.count), UInt32(clamping: bytes.count &+ missing))
    body.append(bytes)
    append(block: 6, body, options: options)
  }

  /// The part of the file that was made since the last call, so that a large one can be streamed.
  package mutating func takeBytes() -> [UInt8] {
    defer { pending = [] }
    return pending
  }

  private mutating func index(of link: LinkType) -> UInt32 {
    if let index = interfaces[link] { return index }
    let (index, noSnapLength) = (UInt32(interfaces.count), UInt32(0))
    interfaces[link] = index
    append(
      block: 1, Self.words(UInt32(link.rawValue), noSnapLength),
      options: deviceOS.map { [Option(12, Array($0.utf8))] } ?? [])
    return index
  }

  private mutating func index(ofProcess name: String) -> UInt32 {
    if let index = processes[name] { return index }
    let (index, unknownPID) = (UInt32(processes.count), UInt32.max)
    processes[name] = index
    append(block: 0x8000_0001, Self.words(unknownPID), options: [(2, Array(name.utf8))])
    return index
  }

  private mutating func append(block type: UInt32, _ body: [UInt8], options: [Option] = []) {
    var content = Self.padded(body)
    for (code, value) in options {
      let kept = Array(value.prefix(Int(UInt16.max)))
      content += Self.words(UInt32(kept.count) << 16 | UInt32(code)) + Self.padded(kept)
    }
    if !options.isEmpty { content += Self.words(0) }
    let length = UInt32(clamping: content.count + 12)
    pending += Self.words(type, length)
    pending += content
    pending += Self.words(length)
  }

  /// Little-endian, so a word also serves for two 16-bit fields, the first in its low half.
  private static func words(_ values: UInt32...) -> [UInt8] {
    values.map(\.littleEndian).withUnsafeBytes { Array($0) }
  }

  private static func padded(_ bytes: [UInt8]) -> [UInt8] {
    bytes + repeatElement(0, count: -bytes.count & 3)
  }
}
