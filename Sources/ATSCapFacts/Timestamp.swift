#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A moment, to the second.
@usableFromInline
package struct Timestamp: Hashable, Comparable, Sendable {
  package static let secondsPerDay = 86_400

  /// Since 1970, within the years 1 to 9999, so that differences cannot overflow.
  @usableFromInline package let seconds: Int

  @inlinable package init(seconds: Int) {
    self.seconds = min(max(seconds, -62_135_596_800), 253_402_300_799)
  }

  /// Midnight UTC.
  package init(year: Int32, month: Int32, day: Int32) {
    var parts = tm()
    parts.tm_year = year &- 1900
    parts.tm_mon = month &- 1
    parts.tm_mday = day
    self.init(seconds: timegm(&parts))
  }

  /// Reads `2026-12-31`, and refuses a day that does not exist.
  package init?(day text: String) {
    let numbers = text.split(separator: "-").compactMap { Int32($0) }
    guard numbers.count == 3 else { return nil }
    self.init(year: numbers[0], month: numbers[1], day: numbers[2])
    guard day == text else { return nil }
  }

  package static var now: Timestamp { Timestamp(seconds: time(nil)) }

  /// `2026-12-31`, in UTC.
  package var day: String { String(iso8601.prefix(10)) }

  /// `2026-12-31T23:59:59Z`.
  package var iso8601: String {
    var moment = seconds
    var parts = tm()
    gmtime_r(&moment, &parts)
    let date = [(parts.tm_year + 1900, 4), (parts.tm_mon + 1, 2), (parts.tm_mday, 2)]
    let clock = [parts.tm_hour, parts.tm_min, parts.tm_sec]
    return date.map { String($0, width: $1) }.joined(separator: "-") + "T"
      + clock.map { String($0, width: 2) }.joined(separator: ":") + "Z"
  }

  @inlinable package static func < (left: Self, right: Self) -> Bool {
    left.seconds < right.seconds
  }
}
