#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A moment, to the second.
@usableFromInline
package struct Timestamp: Hashable, Comparable, Sendable {
  package static let secondsPerDay = 86_400
  private static let calendar = Calendar(identifier: .gregorian)

  /// Since 1970, within the years 1 to 9999, so that differences cannot overflow.
  @usableFromInline package let seconds: Int

  @inlinable package init(seconds: Int) {
    self.seconds = min(max(seconds, -62_135_596_800), 253_402_300_799)
  }

  /// Midnight UTC.
  package init(year: Int32, month: Int32, day: Int32) {
    let parts = DateComponents(timeZone: .gmt, year: Int(year), month: Int(month), day: Int(day))
    self.init(Self.calendar.date(from: parts) ?? .distantPast)
  }

  private init(_ date: Date) {
    self.init(seconds: Int(date.timeIntervalSince1970.rounded(.down)))
  }

  /// Reads `2026-12-31`, and refuses a day that does not exist.
  package init?(day text: String) {
    guard text.utf8.count == 10,
      let date = try? Date.ISO8601FormatStyle().year().month().day().parse(text)
    else { return nil }
    self.init(date)
    guard day == text else { return nil }
  }

  package static var now: Timestamp { Timestamp(Date()) }

  /// `2026-12-31`, in UTC.
  package var day: String { String(iso8601.prefix(10)) }

  /// `2026-12-31T23:59:59Z`.
  package var iso8601: String {
    Date.ISO8601FormatStyle().format(Date(timeIntervalSince1970: Double(seconds)))
  }

  @inlinable package static func < (left: Self, right: Self) -> Bool {
    left.seconds < right.seconds
  }
}
