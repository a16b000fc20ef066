import ATSCapFacts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// What the two sides of one connection sent, in turns.
struct Transcript: Sendable {
  struct Turn: Sendable {
    let sender: Side
    let microseconds: UInt64
    var bytes: [UInt8]
  }

  let server: Endpoint
  /// When connecting began, from 1970.
  let microseconds = Self.now
  private(set) var turns: [Turn] = []
  private(set) var receivedCount = 0
  /// The lines of a key log that open it.
  var secrets = ""

  init(server: Endpoint) {
    self.server = server
  }

  mutating func add(_ bytes: ArraySlice<UInt8>, from sender: Side) {
    if sender == .server { receivedCount += bytes.count }
    if turns.last?.sender == sender {
      turns[turns.count - 1].bytes += bytes
    } else {
      turns.append(Turn(sender: sender, microseconds: Self.now, bytes: Array(bytes)))
    }
  }

  /// The server's first turn.
  var reply: [UInt8] { turns.first { $0.sender == .server }?.bytes ?? [] }

  private static var now: UInt64 {
    var time = timeval()
    gettimeofday(&time, nil)
    return UInt64(clamping: time.tv_sec * 1_000_000 + Int(time.tv_usec))
  }
}
