/// A release of iOS or macOS.
package struct OSRelease: Hashable, Sendable, CustomStringConvertible {
  package enum Platform: String, Sendable {
    case iOS, macOS
  }

  /// The newest release whose rules are known.
  package static let newest = OSRelease(platform: .iOS, number: Version(27))

  package let platform: Platform
  /// As the platform numbers it.
  package let number: Version

  package init(platform: Platform, number: Version) {
    self.platform = platform
    self.number = number
  }

  /// Reads what people type (`ios17`, `iOS 17.4.1`, `17.4`, `macos14`) and what `DTSDKName` holds.
  package init?(_ text: String) {
    let lowered = text.lowercased()
    let name = lowered.prefix { !$0.isNumber }
    switch name.filter(\.isLetter) {
    case "", "ios", "ipados", "iphoneos", "iphonesimulator": platform = .iOS
    case "macos", "macosx", "osx", "mac": platform = .macOS
    default: return nil
    }
    let digits = lowered.dropFirst(name.count).prefix { $0.isNumber || $0 == "." }
    let rest = lowered.dropFirst(name.count + digits.count)
    let parts = digits.split(separator: ".").map { UInt8($0) }
    guard let major = parts.first ?? nil, !parts.contains(nil),
      rest.isEmpty || rest.first == " " || rest == "internal"
    else { return nil }
    number = Version(Int(major), Int(parts.dropFirst().first.flatMap { $0 } ?? 0))
  }

  /// The iOS release with the same rules. Every rule here is dated in iOS numbers.
  package var rules: Version {
    guard platform == .macOS, number.major < 26 else { return number }
    // Spring updates are x.3 on macOS 11 and 12 and x.4 or later on iOS.
    if number.major >= 11 {
      let minor = number.major <= 12 && number.minor >= 3 ? number.minor + 1 : number.minor
      return Version(number.major + 3, minor)
    }
    return number.major == 10 ? Version(min(number.minor, 16) - 2) : Version(0)
  }

  /// Whether Apple shipped this release with ATS. Both platforms jumped to 26.
  package var hasKnownRules: Bool {
    (Version(9)..<Version(19)).contains(rules)
      || (26...Self.newest.number.major).contains(number.major)
  }

  package var description: String { "\(platform.rawValue) \(number)" }
}

package struct Version: Hashable, Comparable, Sendable, CustomStringConvertible {
  package let major: Int
  package let minor: Int

  package init(_ major: Int, _ minor: Int = 0) {
    self.major = major
    self.minor = minor
  }

  package var description: String { minor == 0 ? "\(major)" : "\(major).\(minor)" }

  package static func < (left: Self, right: Self) -> Bool {
    (left.major, left.minor) < (right.major, right.minor)
  }
}
