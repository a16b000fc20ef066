import ATSCapFacts

/// What the policy says of some traffic, worst first.
package enum Verdict: String, CaseIterable, Codable, Ranked {
  case blocked, excepted, exempt, unverified, pass
}

/// The columns of the matrix.
package enum Check: String, CaseIterable, Codable, CodingKey, CodingKeyRepresentable, Ranked {
  case https, tlsVersion, cipher, forwardSecrecy, keySize, signatureHash, trust, pins
}

/// A way in which traffic falls short, whether or not the policy excuses it.
package enum Defect: String, CaseIterable, Codable, Ranked {
  case cleartext
  case tlsVersion = "tls-version"
  case forwardSecrecy = "forward-secrecy"
  case cipherSuite = "cipher-suite"
  case weakKey = "weak-key"
  case weakSignature = "weak-signature"
  case expired
  case notYetValid = "not-yet-valid"
  case nameMismatch = "name-mismatch"
  case untrusted
  case certificateProfile = "certificate-profile"
  case pinMismatch = "pin-mismatch"
  case niap
}

/// Which part of Apple's URL loading made a load. Two of them have a key of their own.
package enum Loader: String, CaseIterable, Codable, Ranked {
  case urlSession = "urlsession"
  case webView = "webview"
  case media
}
