/// The requests that one User-Agent made in one style to one host on a connection, folded together.
package struct HTTPActivity: Equatable, Sendable {
  /// Nil if no request named one.
  package var host: Authority?
  package var userAgent: String?
  package var style = RequestStyle.plain
  /// Read through a key log, or from an `https` entry of a proxy's log.
  package var isEncrypted: Bool
  package var start: Moment
  /// Nil if only responses were seen.
  @Boxed package var firstRequest: HTTPRequest?
  package var requestCount = 0
  /// How many of the exchanges carried an OCSP message, a CRL or a certificate.
  package var certificateExchanges = 0
  /// One for each kind and place.
  package var leaks: [Sighting<Leak>] = []
  /// A sample of the random ids in its requests, which are leaks only if they reach many vendors.
  package var identifiers: [Sighting<Leak>] = []
  /// The first redirect to each `http://` host.
  package var insecureRedirects: [Sighting<WebURL>] = []
  /// The first link in a playlist to each `http://` host.
  package var playlistLinks: [Sighting<WebURL>] = []

  package init(host: Authority?, userAgent: String?, isEncrypted: Bool, start: Moment) {
    self.host = host
    self.userAgent = userAgent
    self.isEncrypted = isEncrypted
    self.start = start
  }

  /// The system sends no credential or identifier with these.
  package var isCertificateCheck: Bool {
    certificateExchanges >= max(requestCount, 1)
      && !leaks.contains { $0.sender == .client && !$0.value.isMinor }
  }
}

/// What a request's other headers show of its sender, whatever its User-Agent says.
package enum RequestStyle: Sendable {
  case plain
  /// It has a `Referer`, as the scripts of a page have, and some requests that an app makes itself.
  case referred
  /// A browser engine asks for a page, or for a part of one.
  case page
  /// It belongs to a session of AVFoundation.
  case playback
}

package struct HTTPRequest: Equatable, Sendable {
  package enum Version: Sendable {
    case http1, http2, http3
  }

  package var moment: Moment
  package var version: Version
  package var isEncrypted: Bool
  package var method: String
  /// The `Host` header, as sent.
  package var host: String?
  package var target: String
  package var userAgent: String?
  package var status: Int?
  /// Of it and its response. Kept only in the list of every request.
  package var leaks: [Sighting<Leak>] = []

  package init(
    moment: Moment, version: Version = .http1, isEncrypted: Bool = false, method: String,
    host: String?, target: String, userAgent: String? = nil
  ) {
    self.moment = moment
    self.version = version
    self.isEncrypted = isEncrypted
    self.method = method
    self.host = host
    self.target = target
    self.userAgent = userAgent
  }
}

/// Something found in an HTTP message, and where.
package struct Sighting<Value: Equatable & Sendable>: Equatable, Sendable {
  package var value: Value
  package var moment: Moment
  /// The method of the request that held it; nil in a response or a WebSocket message.
  package var method: String?
  package var sender: Side

  package init(_ value: Value, at moment: Moment, method: String? = nil, sender: Side) {
    self.value = value
    self.moment = moment
    self.method = method
    self.sender = sender
  }
}
