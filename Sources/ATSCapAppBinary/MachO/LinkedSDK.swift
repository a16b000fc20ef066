import ATSCapWire

/// The SDK that a binary was linked against.
package struct LinkedSDK: Hashable, Sendable, CustomStringConvertible {
  package enum Platform: Sendable {
    /// Also tvOS, whose releases have the same numbers.
    case iOS
    /// Runs on macOS, with the version numbers of iOS.
    case catalyst
    case macOS, other
  }

  /// Enough for the first slice's load commands, which take a few KiB.
  package static let headLength = 1 << 20

  package let platform: Platform
  package let major: Int
  package let minor: Int

  /// From no more than the first `headLength` bytes of a Mach-O file.
  package init?(head: [UInt8]) {
    let file = Reader(head)
    guard let start = try? MachOFile.declaredSlices(of: file).first?.lowerBound,
      let sdk = try? LoadCommands(file.dropFirst(start)).sdk
    else { return nil }
    self = sdk
  }

  /// A version has 16, 8 and 8 bits. A linker that was told of no SDK writes zero.
  init?(platform: Int, version: Int) {
    guard version != 0 else { return nil }
    switch platform {
    case 1: self.platform = .macOS
    case 2, 3, 7, 8: self.platform = .iOS
    case 6: self.platform = .catalyst
    default: self.platform = .other
    }
    (major, minor) = (version >> 16, version >> 8 & 0xFF)
  }

  package var description: String { "\(major).\(minor)" }
}
