/// Loads that a device refused for one cause, as its log tells of them.
package struct Refusal: Equatable, Sendable {
  package enum Cause: String, CaseIterable, Ranked {
    case cleartext
    /// ATS refused the server's certificate, or its pins did.
    case certificate
    /// The trust evaluation that every TLS connection gets refused it, with or without ATS.
    case systemTrust = "system-trust"
    /// The device and the server share no TLS version.
    case version
    /// The server broke off the handshake, as it does when it shares no cipher suite.
    case handshake
  }

  package var cause: Cause
  package var failedChecks: Set<TrustCheck> = []
  /// False if the same lines could have another cause than a refusal by the device.
  package var isProven: Bool
  /// Nil if no line names it.
  package var host: HostName?
  /// Of the first load, as logged.
  package var url: String?
  /// Nil if the log names no processes, as Xcode's console does since version 15.
  package var process: String?
  /// Whether the app reported it as the failure of a web view's page.
  package var isWebContent = false
  /// Where the log first tells of it, from 1.
  package var line: Int
  package var count = 1

  package init(_ cause: Cause, isProven: Bool, line: Int) {
    self.cause = cause
    self.isProven = isProven
    self.line = line
  }
}

/// A check of a certificate, by the name that Apple's Security framework logs.
package struct TrustCheck: RawRepresentable, Hashable, Comparable, Sendable {
  package let rawValue: String

  package init(rawValue: String) {
    self.rawValue = rawValue
  }

  package static let dates = Self(rawValue: "TemporalValidity")
  package static let hostName = Self(rawValue: "SSLHostname")
  package static let anchor = Self(rawValue: "AnchorTrusted")
  package static let leafPin = Self(rawValue: "LeafSPKISHA256")
  package static let issuerPin = Self(rawValue: "CAspkiSHA256")
  package static let keySize = Self(rawValue: "KeySize")
  package static let signatureHash = Self(rawValue: "SignatureHashAlgorithms")
  /// The TLS package that `NSRequiresNIAPTLSPackageVersion` asks for.
  package static let niap = Self(rawValue: "FCPv2.1")

  package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
}

/// All that one log tells.
package struct DeviceLog: Equatable, Sendable {
  /// The path as given.
  package let name: String
  /// One for each process, host and cause, in the order of their lines.
  package var refusals: [Refusal] = []
  /// The processes that wrote to it.
  package var processes: Set<String> = []
  /// Whether it holds messages about loads that name no process.
  package var hasAnonymousMessages = false
  package var lineCount = 0
  package var gaps: [FileGap] = []

  package init(name: String) {
    self.name = name
  }
}
