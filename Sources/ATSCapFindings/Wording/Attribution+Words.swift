package import ATSCapAttribution

extension SetAsideReason: CustomStringConvertible {
  package var description: String {
    switch self {
    case .certificateCheck: "certificate check"
    case .portalProbe: "Wi-Fi portal probe"
    case .systemProcess(let name): "system process \(name)"
    case .otherProcess(let name): "other process \(name)"
    case .systemUserAgent(let name): "system process \(name), by its User-Agent"
    case .otherUserAgent(let name): "other app \(name), by its User-Agent"
    case .privacyReport(let app, let count):
      "other app \(app)\(count > 1 ? " and \(count - 1) more" : ""), by the App Privacy Report"
    case .safari: "Safari, by its User-Agent"
    case .appleHost: "Apple system host"
    case .worded(let text): text
    }
  }
}

extension SDKMatch.Sign: CustomStringConvertible {
  package var description: String {
    switch self {
    case .alias(let name): "CNAME \(name)"
    case .userAgent(let product): "User-Agent \(product)"
    case .embedded(let path): "embedded \(path)"
    case .defined(let marker, let path): "\(path) defines \(marker)"
    case .named(let path): "named only in \(path)"
    case .host(let domain): "host under \(domain)"
    case .manifest(let domain): "its privacy manifest lists \(domain)"
    case .worded(let text): text
    }
  }
}
