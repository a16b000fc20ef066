import ATSCapFacts
import ATSCapWire
import ATSCapZIP

/// A `.chlz` file: for each transaction `N-meta.json`, with its bodies in `N-req.*` and `N-res.*`.
///
/// Nothing says in which order they stand, so each transaction waits until newer ones need its room.
struct CharlesArchive {
  static let waitingLimit = 16 << 20

  /// The name of a file in the archive.
  struct Part {
    let number: Int
    /// Nil for the transaction's description.
    let sender: Side?
    /// It is the body as sent, which may stand beside a decompressed copy.
    let isCompressed: Bool

    init?(_ name: Substring) {
      let words = name.prefix { $0 != "." }.split(separator: "-")
      guard let number = words.first.flatMap({ UInt32($0) }), words.count > 1 else { return nil }
      switch words[1] {
      case "meta": sender = nil
      case "req": sender = .client
      case "res": sender = .server
      default: return nil
      }
      self.number = Int(number)
      isCompressed = words.last == "enc"
    }
  }

  private struct Waiting {
    var entry = LogEntry(value: .absent, size: 0)
    var bodies = Sided<ProxyExchange.Body?>(both: nil)
    var size = 0
  }

  private let tally: EntryTally
  private var waiting: [Int: Waiting] = [:]
  private var order: ArraySlice<Int> = []
  private var size = 0

  static func read(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    var archive = CharlesArchive(tally: tally)
    try tally.forEachFile(inZIP: stream, named: Part.init) { archive.add($0, from: $1) }
    while !archive.order.isEmpty { archive.finishOldest() }
  }

  private mutating func add(_ part: Part, from file: any ByteStream) {
    // A name that stands twice belongs to a second session, as when two were zipped together.
    while part.sender == nil, waiting[part.number]?.entry.value.isAbsent == false { finishOldest() }
    if waiting[part.number] == nil { order.append(part.number) }
    var transaction = waiting[part.number] ?? Waiting()
    var added = MemoryLayout<Waiting>.stride
    if let sender = part.sender {
      guard transaction.bodies[sender] == nil || !part.isCompressed else { return }
      var input = ByteWindow(file)
      let bytes = input.take(EntryBudget.textLimit)
      transaction.bodies[sender] = ProxyExchange.Body(raw: .text(bytes))
      added += bytes.count
    } else {
      transaction.entry = LogEntry(json: file)
      added += transaction.entry.size
    }
    transaction.size += added
    size += added
    waiting[part.number] = transaction
    while size > Self.waitingLimit { finishOldest() }
  }

  private mutating func finishOldest() {
    guard let number = order.popFirst(), let oldest = waiting.removeValue(forKey: number) else {
      return
    }
    size -= oldest.size
    tally.add(oldest.entry, number: number + 1) {
      CharlesTransaction(json: $0, bodies: oldest.bodies).meaning
    }
  }
}
