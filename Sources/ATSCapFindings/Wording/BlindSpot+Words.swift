package import ATSCapFacts
package import ATSCapPolicy

extension BlindSpot {
  package var explanation: String {
    switch self {
    case .intercepted:
      "A proxy intercepted TLS, so the version, suite and certificate are the proxy's"
    case .lostFlow: "A flow reached a limit, and what it held is not known"
    case .probeIntercepted: "A proxy answered the probe in the server's place"
    case .probeRefused: "No handshake of the probe succeeded, so a device's would probably fail too"
    case .probeNotTLS: "What answered the probe does not speak TLS"
    case .probeTimedOut: "The server did not answer the probe in time"
    case .probeUnreachable: "The probe could not connect to the server's port"
    case .probeUnresolved: "The probe found no address for the name"
    case .probePrivateAddress: "The name has only private addresses, so the probe skipped it"
    case .tls13: "TLS 1.3 encrypts the certificate"
    case .uselessKeys:
      "The key log names the connection, but its secrets do not open the certificate"
    case .resumed: "A resumed session sends no certificate"
    case .har: "The proxy's log holds too little of the server's handshake"
    case .handshakeFailed: "The handshake ended before all was shown"
    case .notCaptured: "The handshake is not in the capture, or not whole"
    case .encryptedHello: "Encrypted ClientHello was offered, so the name seen may only be a cover"
    case .nameUnknown: "The host in the URL was not seen, only where the packets went"
    case .noClock: "The capture has no real timestamps, so certificate dates were not checked"
    case .rootNotAtHand: "The root is on Apple's list, but this machine lacks its certificate"
    case .unlistedRoot: "The root is in this machine's store, but not on Apple's list"
    case .restrictedRoot: "Apple lists the root, but trusts it only for some uses or leaves"
    case .expiredIssuer: "An intermediate has expired, but a device may fetch a newer one by itself"
    case .fetchableIssuer: "The server omits an intermediate, which a device may fetch by itself"
    case .olderThanList: "The chain ends at a root that may have been on Apple's list at the time"
    case .refusedByClient: "The chain looks sound, but the client refused it"
    case .tooFewTimestamps: "The certificate shows too few Certificate Transparency timestamps"
    case .suiteUndocumented: "Whether ATS offered this suite before iOS 13 is not known"
    case .pinsInWebView: "Whether web views honour NSPinnedDomains from iOS 16 on is not known"
    }
  }

  package var remedy: String {
    switch self {
    case .probeIntercepted: "Probe from a network without the proxy"
    case .probeRefused, .probeNotTLS: "Open the probe in Wireshark to see the server's reply"
    case .probeTimedOut: "Probe with a longer --timeout, or from the device's network"
    case .probeUnreachable, .probeUnresolved:
      "Probe from the device's network, or give --connect-to"
    case .probePrivateAddress: "Probe with --private"
    case .intercepted: "Run atscap probe, or record without the proxy"
    case .lostFlow: "See the not-fully-read finding"
    case .tls13: "Run atscap probe and give its file with --probe, or give --keylog"
    case .uselessKeys: "Run atscap probe, or log the handshake secrets of this same run"
    case .resumed: "Run atscap probe, or record from a fresh launch of the app"
    case .har: "Run atscap probe and give its file with --probe"
    case .handshakeFailed: "See the handshake-failed finding, and run atscap probe"
    case .refusedByClient: "See the handshake-failed finding"
    case .notCaptured: "Run atscap probe, or start recording before the app, with no snap length"
    case .nameUnknown: "Start recording before the app, with no snap length"
    case .encryptedHello: "Turn ECH off in the test build"
    case .noClock: "Run atscap probe, or record with a newer tool"
    case .rootNotAtHand:
      "Put it in a folder, run openssl rehash on that, and name it in SSL_CERT_DIR"
    case .unlistedRoot: "If it is installed on the device, give it with --trust"
    case .expiredIssuer: "Make the server send a current chain"
    case .fetchableIssuer: "Make the server send its whole chain"
    case .olderThanList: "Run atscap probe, or give that root with --trust"
    case .tooFewTimestamps: "See the certificate-transparency finding"
    case .suiteUndocumented: "Run atscap probe, or try it on a device"
    case .restrictedRoot, .pinsInWebView: "Try it on a device"
    }
  }
}

extension Open<BlindSpot> {
  package var explanation: String {
    known?.explanation ?? "A later atscap gives the reason \(rawValue)"
  }
  package var remedy: String { known?.remedy ?? "Open the report with that release" }
}
