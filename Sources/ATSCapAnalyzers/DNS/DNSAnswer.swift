package import ATSCapFacts
package import ATSCapWire

/// What a DNS response says about names and addresses (RFC 1035, section 4).
struct DNSAnswer {
  private static let recordLimit = 256

  /// The name asked for. Multicast answers repeat no question.
  private(set) var question: String?
  private(set) var aliases: [(name: String, target: String)] = []
  private(set) var addresses: [(name: String, address: IPAddress)] = []

  /// Throws for a query. Records before a cut or a fault are kept.
  init(parsing message: Reader) throws(WireError) {
    var input = message.dropFirst(2)
    guard try input.u16() & 0xF800 == 0x8000 else { throw .invalid }
    let questions = try input.u16()
    let records = Int(try input.u16()) + Int(try input.u16()) + Int(try input.u16())
    guard questions <= 16 else { throw .invalid }
    for _ in 0..<questions {
      let name = try Self.name(&input, in: message)
      question = question ?? name
      try input.skip(4)
    }
    for _ in 0..<min(records, Self.recordLimit) {
      guard (try? readRecord(&input, in: message)) != nil else { return }
    }
  }

  private mutating func readRecord(_ input: inout Reader, in message: Reader) throws(WireError) {
    let name = try Self.name(&input, in: message)
    let type = try input.u16()
    try input.skip(6)
    var data = try input.vector16()
    switch type {
    case 1: try readAddresses(data, of: name, isV6: false)
    case 28: try readAddresses(data, of: name, isV6: true)
    case 5: aliases.append((name, try Self.name(&data, in: message)))
    // iOS connects to the address hints of an HTTPS record (RFC 9460) without waiting for more.
    case 65:
      try data.skip(2)
      _ = try Self.name(&data, in: message)
      while !data.isEmpty {
        let key = try data.u16()
        let value = try data.vector16()
        if key == 4 || key == 6 { try readAddresses(value, of: name, isV6: key == 6) }
      }
    default: break
    }
  }

  private mutating func readAddresses(_ list: Reader, of name: String, isV6: Bool) throws(WireError)
  {
    var input = list
    while !input.isEmpty, addresses.count < Self.recordLimit {
      let address =
        isV6
        ? IPAddress(high: try input.u64(), low: try input.u64()) : IPAddress(v4: try input.u32())
      addresses.append((name, address))
    }
  }

  private static func name(_ input: inout Reader, in message: Reader) throws(WireError) -> String {
    var text: [UInt8] = []
    var pointer = try readLabels(&input, into: &text)
    // Compression pointers may form a loop, so only this many are followed.
    for _ in 0..<32 {
      guard let offset = pointer else {
        return String(decoding: text, as: UTF8.self).asciiLowercased
      }
      var rest = message.dropFirst(offset)
      pointer = try readLabels(&rest, into: &text)
    }
    throw .invalid
  }

  /// Returns where the name goes on, if it ends in a pointer.
  private static func readLabels(_ input: inout Reader, into text: inout [UInt8]) throws(WireError)
    -> Int?
  {
    while case let length = Int(try input.u8()), length > 0 {
      if length >= 0xC0 { return (length & 0x3F) << 8 | Int(try input.u8()) }
      guard length < 64, text.count < 255 else { throw .invalid }
      if !text.isEmpty { text.append(UInt8(ascii: ".")) }
      text.append(try input.take(length))
    }
    return nil
  }
}

extension HostName {
  /// The name that a DNS response answers for. Nil for any other message.
  package init?(askedIn response: Reader) {
    guard let name = (try? DNSAnswer(parsing: response))?.question else { return nil }
    self.init(name)
  }
}
