package import ATSCapFacts

/// The code that made a connection. ATS governs only Apple's URL loading.
package enum NetworkStack: String, CaseIterable, Codable, Ranked {
  case dart, cronet, chromium, grpc, curl, go, ffmpeg, vlc, python, node
  case boringSSL = "boringssl"
  case openSSL = "openssl"
  /// URLSession, or Network.framework, whose ClientHello is the same.
  case apple
  case unknown

  package var bypassesATS: Bool { self != .apple && self != .unknown }

  /// Whether it plays a playlist itself, over its own sockets.
  package var playsMedia: Bool { self == .ffmpeg || self == .vlc || self == .chromium }

  package var name: String {
    switch self {
    case .dart: "Dart"
    case .cronet: "Cronet"
    case .chromium: "Chromium"
    case .grpc: "gRPC"
    case .curl: "curl"
    case .go: "Go"
    case .ffmpeg: "FFmpeg"
    case .vlc: "libVLC"
    case .python: "Python"
    case .node: "Node.js"
    case .boringSSL: "BoringSSL"
    case .openSSL: "OpenSSL"
    case .apple: "Apple"
    case .unknown: "unknown"
    }
  }

  /// An app can set any User-Agent but not its ClientHello, so the header only narrows that down.
  package init(byHello: NetworkStack, userAgent: String?, isOnMac: Bool = false) {
    let byAgent = userAgent.map { Self(UserAgent($0), isOnMac: isOnMac) } ?? .unknown
    self = byHello == .unknown || (byHello.bypassesATS && byAgent.bypassesATS) ? byAgent : byHello
  }

  /// Goes by traits: a hash would change with the server name, padding and resumption.
  package init(_ hello: Boxed<ClientHello>.Box) {
    let schemes = hello.value.signatureSchemes
    let suites = hello.value.suites
    let sendsGREASE = suites.first?.rawValue.isGREASE ?? false
    let prefersAES128 = suites.first { $0 == 0xC02B || $0 == 0xC02C } == 0xC02B
    let hasSettings = hello.value.extensions.contains {
      $0 == .applicationSettings || $0 == .oldApplicationSettings
    }
    if zip(schemes, schemes.dropFirst()).contains(where: { $0 == 0x0805 && $1 == 0x0805 }) {
      self = .apple
    } else if hasSettings || (sendsGREASE && hello.value.certificateCompression == [2]) {
      self = .cronet
    } else if hello.value.extensions.contains(.encryptThenMAC) {
      self = .openSSL
    } else if suites.last?.isForTLS13 == true, suites.first?.isForTLS13 == false, !sendsGREASE {
      self = .go
    } else if prefersAES128, schemes.starts(with: [0x0403, 0x0804, 0x0401]) {
      self = .boringSSL
    } else {
      self = .unknown
    }
  }

  private init(_ agent: UserAgent, isOnMac: Bool) {
    // gRPC and Cronet builds that wrap URLSession keep its part of the header.
    // `Scale` is AFNetworking's.
    if ["CFNetwork", "Alamofire", "Scale"].contains(where: agent.has) || agent.isMedia {
      self = .apple
    } else if agent.products.contains(where: { $0.name.hasPrefix("grpc-") }) {
      self = .grpc
    } else if agent.products.contains(where: { $0.name.hasPrefix("Lavf") }) {
      // Early releases put no slash before their version.
      self = .ffmpeg
    } else if let known = Self.products.first(where: { $0.value.contains(where: agent.has) }) {
      self = known.key
    } else {
      // On iOS, a header that names Chrome is a web view's disguise.
      self = isOnMac && agent.has("Chrome") ? .chromium : .unknown
    }
  }

  /// The names that each stack writes into the header, unless it is given another.
  private static var products: KeyValuePairs<NetworkStack, [String]> {
    [
      .dart: ["Dart", "dart:io"], .cronet: ["Cronet"], .chromium: ["Electron", "QtWebEngine"],
      .curl: ["curl", "libcurl"], .go: ["Go-http-client"], .ffmpeg: ["libmpv"],
      .vlc: ["LibVLC"],
      .python: ["python-requests", "python-httpx", "python-urllib3", "Python-urllib", "aiohttp"],
      .node: ["node", "node-fetch", "undici"],
    ]
  }
}

extension Open<NetworkStack> {
  /// Releases add a stack only to say that ATS does not govern it.
  package var bypassesATS: Bool { known?.bypassesATS ?? true }
  package var name: String { known?.name ?? rawValue }
}
