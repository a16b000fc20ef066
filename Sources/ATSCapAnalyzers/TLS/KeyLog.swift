package import ATSCapFacts
import ATSCapFiles
package import ATSCapWire

/// Secrets in the NSS key log format (RFC 9850).
package struct KeyLog: Sendable {
  package static let sizeLimit = 256 << 20

  enum Label: CaseIterable {
    case master, clientEarly, clientHandshake, serverHandshake, clientTraffic, serverTraffic

    var text: StaticString {
      switch self {
      case .master: "client_random"
      case .clientEarly: "client_early_traffic_secret"
      case .clientHandshake: "client_handshake_traffic_secret"
      case .serverHandshake: "server_handshake_traffic_secret"
      case .clientTraffic: "client_traffic_secret_0"
      case .serverTraffic: "server_traffic_secret_0"
      }
    }

    /// Matches the end of a word, because an escape such as `\n` leaves its letter before the
    /// label.
    func ends(_ word: Reader) -> Bool {
      word.dropFirst(word.count - text.utf8CodeUnitCount).matches(text)
    }
  }

  typealias Secrets = [Label: [UInt8]]

  private var connections: [HelloRandom: Secrets] = [:]

  package init() {}

  package var isEmpty: Bool { connections.isEmpty }

  subscript(client: HelloRandom?) -> Secrets? {
    isEmpty ? nil : client.flatMap { connections[$0] }
  }

  /// The secrets of one connection, as a key log would give them.
  package func lines(for hello: ClientHello) -> [String] {
    let random = HelloRandom(words: hello.random)
    return Label.allCases.compactMap { label in
      connections[random]?[label].map {
        "\(label.text.description.uppercased()) \(random.bytes.hex) \($0.hex)"
      }
    }
  }

  package mutating func add(contentsOf path: String) throws(InputError) {
    let text = try contents(ofFile: path, kind: "a key log", limit: Self.sizeLimit).narrowed
    guard add(Reader(text)) == 0 else { return }
    let isPrivateKey = Reader(text).containsMatch("private key-----")
    throw InputError(
      path, isPrivateKey ? "a private key, not a key log" : "holds no TLS secrets",
      advice: "give a file of CLIENT_RANDOM or …_TRAFFIC_SECRET lines, as SSLKEYLOGFILE writes")
  }

  /// Returns how many secrets it found. Logs are often copied from a console, so a secret may
  /// stand anywhere on its line, and everything else is passed over.
  @discardableResult
  package mutating func add(_ text: Reader) -> Int {
    var rest = text
    var count = 0
    while !rest.isEmpty {
      let word = Self.nextWord(in: &rest)
      var ahead = rest
      guard let label = Label.allCases.first(where: { $0.ends(word) }),
        let randomBytes = Self.nextWord(in: &ahead).hexDecoded(), randomBytes.count == 32,
        let secret = Self.nextWord(in: &ahead).hexDecoded(), [32, 48].contains(secret.count)
      else { continue }
      var input = Reader(randomBytes)
      guard let random = try? HelloRandom(parsing: &input) else { continue }
      connections[random, default: [:]][label] = secret
      count += 1
      rest = ahead
    }
    return count
  }

  @_lifetime(copy text)
  private static func nextWord(in text: inout Reader) -> Reader {
    func isPartOfWord(_ byte: UInt8) -> Bool {
      byte.isASCIILetter || byte.isASCIIDigit || byte == UInt8(ascii: "_")
    }
    while let byte = text[0], !isPartOfWord(byte) {
      // A colour code ends in a letter, which would join the word that it colours.
      let isEscape = byte == 0x1B && text[1] == UInt8(ascii: "[")
      text = text.dropFirst()
      while isEscape, let next = try? text.u8(), !next.isASCIILetter {}
    }
    var length = 0
    while let byte = text[length], isPartOfWord(byte) { length += 1 }
    return text.take(upTo: length)
  }
}
