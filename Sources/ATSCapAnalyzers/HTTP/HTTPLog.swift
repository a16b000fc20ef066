import ATSCapFacts
import ATSCapLeaks
import ATSCapWire

/// Folds the messages of one connection into an activity for each host, User-Agent and style.
struct HTTPLog {
  /// Beyond this many activities, a new User-Agent is filed as none.
  private static let userAgentLimit = 256
  /// Of the `http://` hosts that redirects and playlists point to.
  static let linkLimit = 4096
  /// Longer targets and User-Agents are cut, except in the list of every request.
  static let textLimit = 2048

  /// Ties a response, or a body, to its request.
  struct Exchange {
    fileprivate var activity: Int
    fileprivate var request: Int?
    /// The first of its activity, which is kept as an example.
    fileprivate var isFirst = false
    /// Until it is counted as one. A request that posts something else is none, whatever comes back.
    fileprivate var mayBeCertificateCheck = true
    fileprivate var asksForPlaylist = false
  }

  private struct Key: Hashable {
    var host: Authority?
    var userAgent: String?
    var style: RequestStyle
    var isEncrypted: Bool
  }

  private struct Link: Hashable {
    var activity: Int
    var host: HostName
    var isInPlaylist: Bool
  }

  private(set) var activities: [HTTPActivity] = []
  /// Nil unless every request is wanted.
  private(set) var requests: RequestList?
  private(set) var gaps: Set<Gap> = []
  /// The text that it keeps of first requests, links and leaks.
  private(set) var stateBytes = 0
  /// Empty while there is one activity, as there nearly always is.
  private var places: [Key: Int] = [:]
  private var links: Set<Link> = []
  private var latest = 0
  /// The `Host` and `User-Agent` that led to `latest`, to recognise them without making strings.
  private var latestHeaders: (host: [UInt8], userAgent: [UInt8])?

  init(requests: RequestList?) {
    self.requests = requests
  }

  mutating func add(
    request message: borrowing HTTPMessage, version: HTTPRequest.Version, isEncrypted: Bool
  ) -> Exchange {
    let place = place(for: message, isEncrypted: isEncrypted)
    let isFirst = activities[place].requestCount == 0
    if isFirst {
      activities[place].firstRequest = Self.request(
        message, version, isEncrypted, limit: Self.textLimit)
      stateBytes += min(message.target.count, Self.textLimit) + 3 * message.userAgent.count
    }
    activities[place].requestCount += 1
    var exchange = Exchange(
      activity: place, request: list(message, version, isEncrypted), isFirst: isFirst)
    exchange.asksForPlaylist = Playlist.isFileName(inTarget: message.target)
    noteCertificateData(in: message, &exchange)
    return exchange
  }

  /// Lists a request that loads nothing itself: a CONNECT.
  @discardableResult
  mutating func list(
    _ message: borrowing HTTPMessage, _ version: HTTPRequest.Version, _ isEncrypted: Bool
  ) -> Int? {
    requests?.append(Self.request(message, version, isEncrypted, limit: .max))
  }

  /// Takes the head of a response, before its body. `request` is nil if the capture lacks it.
  mutating func add(
    response message: inout HTTPMessage, to request: Exchange?, isEncrypted: Bool
  ) -> Exchange {
    if activities.isEmpty {
      activities = [
        HTTPActivity(host: nil, userAgent: nil, isEncrypted: isEncrypted, start: message.moment)
      ]
    }
    var exchange = request ?? Exchange(activity: latest)
    if let index = exchange.request { requests?.set(status: message.status, at: index) }
    if exchange.isFirst {
      activities[exchange.activity].firstRequest?.status = message.status
    }
    noteCertificateData(in: message, &exchange)
    message.isEncrypted = isEncrypted
    message.answersPlaylistRequest = exchange.asksForPlaylist
    if (301...308).contains(message.status), !(304...306).contains(message.status),
      let url = WebURL(cleartext: message.location, seenUnderTLS: isEncrypted)
    {
      add(link: url, at: message.moment, isInPlaylist: false, to: exchange.activity)
    }
    return exchange
  }

  /// Takes the leaks of a message that has ended.
  mutating func close(_ message: inout HTTPMessage, of exchange: Exchange) {
    message.endBody()
    if message.lostBody { noteUnreadBody(from: message.sender, of: exchange) }
    if message.isPlaylist { takePlaylist(of: message, exchange) }
    guard message.scan.hasOutcome() else { return }
    let method = message.method.isEmpty ? nil : message.method.text
    add(message.scan, method: method, from: message.sender, at: message.moment, to: exchange)
  }

  mutating func add(
    _ scan: MessageScan, method: String?, from sender: Side, at moment: Moment,
    to exchange: Exchange
  ) {
    if scan.wasIncomplete { noteUnreadBody(from: sender, of: exchange) }
    for leak in scan.leaks {
      let count = activities[exchange.activity].leaks.count
      let sighting = Sighting(leak, at: moment, method: method, sender: sender)
      activities[exchange.activity].leaks.fold(in: sighting)
      if let index = exchange.request { requests?.add(sighting, at: index) }
      if activities[exchange.activity].leaks.count > count { stateBytes += leak.heldBytes }
    }
    for identifier in scan.identifiers {
      let count = activities[exchange.activity].identifiers.count
      activities[exchange.activity].identifiers.sample(
        Sighting(identifier, at: moment, method: method, sender: sender))
      if activities[exchange.activity].identifiers.count > count {
        stateBytes += identifier.heldBytes
      }
    }
  }

  mutating func noteUnreadBody(from sender: Side, of exchange: Exchange) {
    noteUnreadBody(from: sender, isEncrypted: activities[exchange.activity].isEncrypted)
  }

  /// What a server sends under TLS is neither a leak nor a disclosure, so losing it is no gap.
  mutating func noteUnreadBody(from sender: Side, isEncrypted: Bool) {
    if sender == .client || !isEncrypted { gaps.insert(.unreadBody) }
  }

  /// A response came for a request that was given up, and so may be filed under the wrong host.
  mutating func noteForgottenRequest() {
    if activities.count > 1 { gaps.insert(.limitReached) }
  }

  private mutating func add(link url: WebURL, at moment: Moment, isInPlaylist: Bool, to place: Int)
  {
    let key = Link(activity: place, host: url.authority.host, isInPlaylist: isInPlaylist)
    guard !links.contains(key) else { return }
    guard links.count < Self.linkLimit else {
      gaps.insert(.limitReached)
      return
    }
    stateBytes += url.target.utf8.count
    links.insert(key)
    let sighting = Sighting(url, at: moment, sender: .server)
    if isInPlaylist {
      activities[place].playlistLinks.append(sighting)
    } else {
      activities[place].insecureRedirects.append(sighting)
    }
  }

  @inline(never)
  private mutating func takePlaylist(of message: borrowing HTTPMessage, _ exchange: Exchange) {
    if message.lostPlaylist { gaps.insert(.unreadBody) }
    for url in message.playlistLinks {
      add(link: url, at: message.moment, isInPlaylist: true, to: exchange.activity)
    }
  }

  private mutating func noteCertificateData(
    in message: borrowing HTTPMessage, _ exchange: inout Exchange
  ) {
    guard exchange.mayBeCertificateCheck else { return }
    guard message.carriesCertificateData else {
      exchange.mayBeCertificateCheck = message.contentType.isEmpty
      return
    }
    exchange.mayBeCertificateCheck = false
    activities[exchange.activity].certificateExchanges += 1
  }

  private mutating func place(for message: borrowing HTTPMessage, isEncrypted: Bool) -> Int {
    let isAbsolute = message.target[0] != UInt8(ascii: "/")
    if !isAbsolute, let (host, userAgent) = latestHeaders,
      activities[latest].isEncrypted == isEncrypted, activities[latest].style == message.style,
      Reader(host).equals(message.host), Reader(userAgent).equals(message.userAgent)
    {
      return latest
    }
    // An absolute target outranks the Host header (RFC 9112, section 3.2.2).
    let absolute = isAbsolute ? WebURL(message.target.prefix(Self.textLimit).text)?.authority : nil
    let key = Key(
      host: absolute ?? Authority(message.host.prefix(Self.textLimit).text),
      userAgent: Self.text(message.userAgent, limit: Self.textLimit), style: message.style,
      isEncrypted: isEncrypted)
    latest = place(for: key, at: message.moment)
    latestHeaders = isAbsolute ? nil : ([UInt8](message.host), [UInt8](message.userAgent))
    return latest
  }

  private mutating func place(for key: Key, at moment: Moment) -> Int {
    if activities.count == 1, let only = activities.first {
      // Responses whose requests predate the capture most likely came from the same host.
      if only.requestCount == 0 {
        (activities[0].host, activities[0].userAgent) = (key.host, key.userAgent)
        activities[0].style = key.style
        return 0
      }
      places[
        Key(
          host: only.host, userAgent: only.userAgent, style: only.style,
          isEncrypted: only.isEncrypted)] = 0
    }
    var filed = key
    if activities.count >= Self.userAgentLimit, places[key] == nil { filed.userAgent = nil }
    if let place = places[filed] { return place }
    if !activities.isEmpty { places[filed] = activities.count }
    activities.append(
      HTTPActivity(
        host: key.host, userAgent: filed.userAgent, isEncrypted: key.isEncrypted, start: moment))
    activities[activities.count - 1].style = key.style
    return activities.count - 1
  }

  private static func request(
    _ message: borrowing HTTPMessage, _ version: HTTPRequest.Version, _ isEncrypted: Bool,
    limit: Int
  ) -> HTTPRequest {
    HTTPRequest(
      moment: message.moment, version: version, isEncrypted: isEncrypted,
      method: message.method.prefix(32).text,
      host: text(message.host, limit: limit), target: message.target.text(cutAt: limit),
      userAgent: text(message.userAgent, limit: limit))
  }

  private static func text(_ bytes: Reader, limit: Int) -> String? {
    bytes.isEmpty ? nil : bytes.text(cutAt: limit)
  }
}

extension Leak {
  fileprivate var heldBytes: Int {
    MemoryLayout<Sighting<Leak>>.stride + place.utf8.count + value.utf8.count
  }
}
