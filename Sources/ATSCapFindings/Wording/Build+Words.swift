import ATSCapAppBinary
package import ATSCapAssessment
package import ATSCapAttribution
package import ATSCapFacts
import ATSCapPolicy

extension Open<Obstacle> {
  /// Names the files, what was lost, and the remedy.
  package func sentence(about paths: [String]) -> String {
    let subject = paths.listed(limit: 3) + (paths.count == 1 ? " is" : " are")
    let loss = "so URLs and SDKs there are unread"
    return switch known {
    case .encrypted:
      "\(subject) encrypted, as the App Store delivers apps, \(loss). Give the .xcarchive, or the .ipa that Xcode exports."
    case .damaged:
      "\(subject) damaged, cut short or scrambled, so URLs and SDKs there may be unread. Copy or build the app again."
    case .unreadable: "\(subject) not readable, \(loss). Check the owner and mode."
    case .dartKernel: "\(subject) the code of a Flutter debug build, \(loss). Give a release build."
    case .beyondLimit:
      "\(subject) beyond the limits on a build's files, so URLs and SDKs there may be unread. Give a build with one architecture and no debug symbols, or without its largest data files."
    case .missing: "\(subject) named as an executable but not in the bundle, \(loss)."
    case nil: "\(subject) not fully read (\(rawValue))."
    }
  }
}

extension Open<LinkedStack> {
  package var name: String {
    switch known {
    case .sockets: "BSD sockets"
    case .networkFramework: "Network.framework"
    case .cfStream: "CFStream"
    case .secureTransport: "Secure Transport"
    case .openSSL: "OpenSSL"
    case .boringSSL: "BoringSSL"
    case .curl: "curl"
    case .grpc: "gRPC"
    case .cronet: "Cronet"
    case .dart: "Dart"
    case nil: rawValue
    }
  }
}

extension BuildInventory {
  /// `blocked, not exercised`.
  package func standing(of endpoint: NamedEndpoint) -> String {
    let key = endpoint.isUncovered ? endpoint.key : nil
    let phrases: [String?] = [
      endpoint.verdict.rawValue + (key.map { " only by \($0)" } ?? ""),
      isOnlyInDart(endpoint) ? "but Dart is outside ATS" : nil,
      endpoint.isExercised.map { $0 ? "exercised" : "not exercised" },
    ]
    return phrases.compactMap(\.self).joined(separator: ", ")
  }
}

extension BuildSDK {
  /// `TallySDK 2.2`.
  package var title: String { version.map { "\(name) \($0)" } ?? name }
}
