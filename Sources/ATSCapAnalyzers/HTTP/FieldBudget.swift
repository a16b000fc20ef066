import ATSCapWire

/// Bounds what the compressed fields of one direction may grow to.
struct FieldBudget {
  /// One byte can stand for a whole entry of the table, any number of times. Real requests, with
  /// all their cookies in the table, grow a few hundredfold.
  private static let growthLimit = 2048

  /// How many more bytes may be decoded. Each byte received adds to it.
  private var allowance = 4 * HeadBuffer.limit
  private var leftInBlock = 0

  mutating func begin(block: Reader) {
    allowance += block.count * Self.growthLimit
    leftInBlock = HeadBuffer.limit
  }

  mutating func spend(_ count: Int) throws(WireError) {
    allowance -= count
    leftInBlock -= count
    guard allowance >= 0, leftInBlock >= 0 else { throw .invalid }
  }
}
