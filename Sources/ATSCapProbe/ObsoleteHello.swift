import ATSCapFacts

/// A ClientHello for SSL 3, 3DES, RC4 and others that libssl is built without. Before TLS 1.3 a
/// server's choice and chain come in the clear, so its first flight tells all without any cipher.
struct ObsoleteHello {
  private static let (alert, handshake): (UInt8, UInt8) = (21, 22)
  private static let serverHelloDone: [UInt8] = [14, 0, 0, 0]

  private let record: [UInt8]

  /// RFC 5246, section 7.4.1.2.
  init(offering offer: TLSOffer, to host: HostName) {
    func bytes(_ numbers: [UInt16]) -> [UInt8] { numbers.flatMap(\.networkBytes) }
    func vector(_ content: [UInt8]) -> [UInt8] { bytes([UInt16(content.count)]) + content }
    let (serverName, groups, pointFormats, schemes, masterSecret, renegotiation) = (
      0, 10, 11, 13, 23, 0xFF01
    )
    let extensions: [(type: Int, content: [UInt8]?)] = [
      (serverName, host.serverName.map { vector([0] + vector(Array($0.utf8))) }),
      (masterSecret, []), (renegotiation, [0]), (pointFormats, [1, 0]),
      (groups, vector(bytes(AppleHello.groups.map(\.number)))),
      (schemes, vector(bytes(AppleHello.signatureSchemes(of: offer).map(\.number)))),
    ]
    let (noSession, noCompression): ([UInt8], [UInt8]) = ([0], [1, 0])
    let body = [
      bytes([offer.versions.upperBound.rawValue]), (0..<32).map { _ in .random(in: 0...255) },
      noSession, vector(bytes(offer.suites.map(\.rawValue))), noCompression,
      vector(
        extensions.flatMap { type, content in
          content.map { bytes([UInt16(type)]) + vector($0) } ?? []
        }),
    ]
    let message = [1, 0] + vector(body.flatMap(\.self))
    record = [Self.handshake] + bytes([offer.versions.lowerBound.rawValue]) + vector(message)
  }

  /// Whether the server answered with a whole flight.
  func send(over socket: Socket) throws(Socket.Failure) -> Bool {
    try socket.send(record)
    while true {
      _ = try socket.receive()
      let reply = socket.transcript.reply
      if reply.suffix(4).elementsEqual(Self.serverHelloDone) { return true }
      // The first record, or the last, may be a fatal alert: five bytes of header, then two.
      let last = Array(reply.suffix(7))
      let endsInAlert = last.count == 7 && last[0] == Self.alert && last[3...5] == [0, 2, 2]
      if endsInAlert || !reply.beginsLikeTLS { return false }
    }
  }
}

extension [UInt8] {
  /// Whether a server's reply, so far, is nothing but the start of an alert or a handshake.
  var beginsLikeTLS: Bool { first.map { $0 == 21 || $0 == 22 } ?? true }
}
