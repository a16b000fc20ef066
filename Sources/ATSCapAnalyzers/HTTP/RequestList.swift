import ATSCapFacts

/// Every request of one connection, for `flows`. With a shelf, only the newer ones stay in memory.
struct RequestList {
  /// About 3,000 ordinary requests.
  static let heldLimit = 1 << 20

  private(set) var held: [HTTPRequest] = []
  private(set) var shelved: [Range<Int>] = []
  private var shelf: RequestShelf?
  private var shelvedCount = 0
  private var heldBytes = 0

  init(shelf: RequestShelf?) {
    self.shelf = shelf
  }

  /// Returns the request's place in the whole list.
  mutating func append(_ request: HTTPRequest) -> Int {
    if heldBytes > Self.heldLimit { shelveOlderHalf() }
    held.append(request)
    heldBytes += request.size
    return shelvedCount + held.count - 1
  }

  /// A request that is on the shelf by now stays without its status.
  mutating func set(status: Int, at place: Int) {
    if place >= shelvedCount { held[place - shelvedCount].status = status }
  }

  /// The shelf keeps no leaks, since `flows` shows none.
  mutating func add(_ leak: Sighting<Leak>, at place: Int) {
    if place >= shelvedCount { held[place - shelvedCount].leaks.fold(in: leak) }
  }

  private mutating func shelveOlderHalf() {
    let older = held.prefix((held.count + 1) / 2)
    guard let batch = shelf?.store(older) else {
      // With no room on disk, memory has to do.
      shelf = nil
      return
    }
    shelved.append(batch)
    shelvedCount += older.count
    heldBytes -= older.map(\.size).total
    held = Array(held.dropFirst(older.count))
  }
}

extension HTTPRequest {
  fileprivate var size: Int {
    256 + target.utf8.count + (host?.utf8.count ?? 0) + (userAgent?.utf8.count ?? 0)
  }
}
