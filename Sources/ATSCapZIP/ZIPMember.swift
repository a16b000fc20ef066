import ATSCapFacts
import ATSCapWire

/// The bytes of the current entry of a ZIP archive.
package final class ZIPMember: ByteStream {
  /// Deflate shrinks data to 1/1,032 at best. More takes entries that overlap, or another method
  /// on data that no recording has.
  package static let inflationLimit = 1100
  package static let inflationFailure =
    "the ZIP archive inflates to more than \(inflationLimit) times its size, which is the limit"

  package private(set) var failure: String?
  private let entries: ZIPEntries
  private var room: Int

  /// Given the `size` that the entry declares, it is held to that.
  package init(of entries: ZIPEntries, size: Int = .max) {
    self.entries = entries
    room = size
  }

  package func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    guard failure == nil else { return 0 }
    let count = entries.read(into: buffer)
    if count < 0 {
      failure = entries.failure(in: "").cause
    } else if count > room {
      failure = "the ZIP archive is damaged: an entry is longer than it declares"
    } else if entries.inflatedCount / Self.inflationLimit > entries.storedCount {
      failure = Self.inflationFailure
    } else {
      room -= count
      return count
    }
    return 0
  }
}
