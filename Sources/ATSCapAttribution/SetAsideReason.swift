/// Why some traffic is not the app's.
///
/// Saved reports hold these under the names of the cases and their labels, so those never change.
package enum SetAsideReason: Hashable, Comparable, Codable, Sendable {
  case certificateCheck
  case portalProbe
  case systemProcess(name: String)
  case otherProcess(name: String)

  case systemUserAgent(name: String)
  case otherUserAgent(name: String)
  /// `app` is the first of the `count` that contacted the host.
  case privacyReport(app: String, count: Int)
  case safari
  case appleHost

  /// From a saved report whose value this release does not know.
  case worded(text: String)

  /// Whether it rests on neither the process nor the kind of message.
  package var isGuess: Bool {
    switch self {
    case .certificateCheck, .portalProbe, .systemProcess, .otherProcess: false
    case .systemUserAgent, .otherUserAgent, .privacyReport, .safari, .appleHost, .worded: true
    }
  }
}
