package import ATSCapFacts

/// One entry of a proxy's log, whichever program wrote it: a request and its response, or a tunnel.
package struct ProxyExchange {
  /// The entry's place in its file, from 1.
  package var number = 0
  package var time: Timestamp?
  package var client: IPAddress?
  package var owner: ProcessOwner?
  /// The host that the app asked for, and the port.
  package var host: HostName
  package var port: UInt16
  package var serverAddress: IPAddress?
  package var isEncrypted: Bool
  package var transport = Transport.tcp
  package var handshake = Handshake()
  /// Nil for a tunnel.
  package var request: Request?
  package var response: Response?
  /// Those of the WebSocket that the request opened, or the bytes that passed through a tunnel.
  package var messages: [Message] = []
  package var gaps: Set<Gap> = []

  /// What the log says of the proxy's own handshake with the server.
  package struct Handshake {
    package var version: TLSVersion?
    package var suite: CipherSuite?
    package var selectedProtocol: String?
    /// The server's, in DER, with its own first.
    package var certificates: [[UInt8]] = []
    package var refusal: ProxyRefusal?
  }

  package struct Request {
    package var method: String
    /// Absolute, and not always UTF-8.
    package var url: [UInt8]
    package var content: Content
  }

  package struct Response {
    package var status: Int
    package var content: Content
  }

  /// The header fields and the body of a request or a response.
  package struct Content {
    package var fields: [Field]
    package var body: Body
  }

  package struct Field {
    package var name: [UInt8]
    package var value: [UInt8]
  }

  package struct Body {
    package var bytes: [UInt8] = []
    /// False if the log omits, cuts or mangles what was sent.
    package var isWhole = true
  }

  package struct Message {
    package var sender: Side
    package var body: Body
  }
}
