import ATSCapFacts

/// What a rule means, for a reader who has never run atscap.
struct RuleHelp {
  let title: String
  let description: String
  let remedy: String
}

extension Rule {
  var help: RuleHelp {
    let (title, description, remedy) =
      switch self {
      case .blocked:
        (
          "ATS would block a host",
          "The recorded traffic to a host falls short of App Transport Security, and no key in the Info.plist excuses it. Under this policy the load fails on a device.",
          "Serve HTTPS with TLS 1.2 or later, a forward-secret suite and a trusted certificate. If the server cannot change, `atscap suggest` prints the narrowest exception."
        )
      case .bypassesATS:
        (
          "Insecure traffic bypasses ATS",
          "The traffic falls short of App Transport Security, and comes from a network stack that ATS does not govern. Nothing on the device stops it.",
          "Fix the server or the URL, or move the request to URLSession. No key in the Info.plist changes this."
        )
      case .badCertificate:
        (
          "The app accepted a bad certificate",
          "ATS is relaxed for the host, and the client went on with a certificate that system trust refuses. Someone on the network path may be able to pose as the server.",
          "Remove the code that overrides trust evaluation, and give the server a valid certificate."
        )
      case .leak:
        (
          "A sensitive value travels in cleartext",
          "A credential, identifier, contact detail or location was sent without encryption, so anyone on the network path can read it. An ATS exception does not excuse it.",
          "Send it over HTTPS, or not at all. If an SDK sends it, update the SDK or tell its vendor. Replace any credential that was exposed."
        )
      case .missingException:
        (
          "A host lacks the exception that it needs",
          "The host has no sufficient entry under NSExceptionDomains: it is blocked, or works only because NSAllowsArbitraryLoads turns ATS off.",
          "Fixing the server is better. Otherwise add the entry that `atscap suggest` prints."
        )
      case .insecureSDK:
        (
          "A third party is reached insecurely",
          "Traffic to a third-party host falls short of App Transport Security, whatever the policy allows.",
          "Update or configure the SDK, or send the finding to its vendor."
        )
      case .broadException:
        (
          "An exception is broader than the traffic needs",
          "A key in the Info.plist relaxes more than any of the recorded traffic needs.",
          "Check that the recording covers the feature, then narrow the key. `atscap suggest` prints the narrowest policy."
        )
      case .policyProblem:
        (
          "A key in the Info.plist does not do what it seems to",
          "A key under NSAppTransportSecurity is ignored, misspelt, misplaced, of the wrong type or holds an unexpanded variable.",
          "Correct or remove the key. `atscap lint` checks the policy without a capture."
        )
      case .handshakeFailed:
        (
          "A TLS handshake failed",
          "A handshake ended in a fatal alert, or a ClientHello got no answer.",
          "Run `nscurl --ats-diagnostics` with the URL on a Mac to see which settings the server accepts."
        )
      case .certificateTransparency:
        (
          "A certificate has too few transparency timestamps",
          "A publicly trusted certificate comes with fewer signed certificate timestamps than Apple requires, so a device may refuse it.",
          "Have the certificate reissued with timestamps embedded."
        )
      case .trackingDomain:
        (
          "The app contacts a tracking domain",
          "A privacy manifest declares the host a tracking domain, or the App Privacy Report flags it as a possible one.",
          "Contact it only after the user allows tracking, and declare it in NSPrivacyTrackingDomains."
        )
      case .privacyManifest:
        (
          "A privacy manifest is invalid",
          "A PrivacyInfo.xcprivacy file in the build has a fault for which App Store Connect refuses an upload.",
          "Correct the manifest, or update the SDK that ships it."
        )
      case .unusedException:
        (
          "An exception was not exercised",
          "None of the recorded loads used this exception. It may be obsolete, or the recording may not cover its feature.",
          "Record that feature, or remove the exception."
        )
      case .needsJustification:
        (
          "App Review may ask about a key",
          "Apple asks for a justification of some keys that weaken App Transport Security.",
          "Have the justification ready, or fix the server and remove the key."
        )
      case .disclosure:
        (
          "A sensitive value goes to a third party",
          "A sensitive value was sent to a third party under TLS. The network cannot read it, but the recipient can.",
          "Check that it is intended, and that the app's privacy details declare it."
        )
      }
    return RuleHelp(title: title, description: description, remedy: remedy)
  }
}
