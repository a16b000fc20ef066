package import ATSCapFacts

extension Rule {
  package var descriptor: RuleDescriptor {
    switch self {
    case .refusedOnDevice:
      RuleDescriptor(
        severity: .error, section: .refused, title: "The device refused a load",
        description:
          "A device's log shows that ATS or system trust refused a load of the app's. It is only a warning where the same lines could have another cause, or be another app's.",
        remedy:
          "Fix the URL or the server. If the log names a cleartext host, `atscap suggest` with that log prints its exception.",
        recheck: .log)
    case .blocked:
      RuleDescriptor(
        severity: .error, section: .blocked, title: "ATS would block a host",
        description:
          "The recorded traffic to a host falls short of App Transport Security, and no key in the Info.plist excuses it. Under this policy the load fails on a device.",
        remedy:
          "Serve HTTPS with TLS 1.2 or later, a forward-secret suite and a trusted certificate. If the server cannot change, `atscap suggest` prints the narrowest exception.",
        references: [.cleartextSeen, .insecureTLSSeen], securityScore: "7.5", recheck: .defect)
    case .bypassesATS:
      RuleDescriptor(
        severity: .error, section: .bypassed, title: "Insecure traffic bypasses ATS",
        description:
          "The traffic falls short of App Transport Security, and comes from a network stack that ATS does not govern. Nothing on the device stops it.",
        remedy:
          "Fix the server or the URL, or move the request to URLSession. No key in the Info.plist changes this.",
        references: [.cleartextSeen, .insecureTLSSeen, .lowLevelAPIs], securityScore: "7.5",
        recheck: .defect)
    case .badCertificate:
      RuleDescriptor(
        severity: .error, section: .badCertificates, title: "The app accepted a bad certificate",
        description:
          "ATS is relaxed for the host, and the client went on with a certificate that system trust refuses. Someone on the network path may be able to pose as the server.",
        remedy:
          "Remove the code that overrides trust evaluation, and give the server a valid certificate.",
        securityScore: "7.5", recheck: .defect)
    case .leak:
      RuleDescriptor(
        severity: .error, section: .leaks, title: "A sensitive value travels in cleartext",
        description:
          "A credential, identifier, personal detail or location was sent without encryption, so anyone on the network path can read it. An ATS exception does not excuse it. A plain cookie, a user id, and the name or local network of a device are only warnings.",
        remedy:
          "Send it over HTTPS, or not at all. If an SDK sends it, update the SDK or tell its vendor. Replace any credential that was exposed.",
        references: [.cleartextSeen], securityScore: "7.5", recheck: .cleartextRequests)
    case .forbiddenKey:
      RuleDescriptor(
        severity: .error, section: .policy, title: "The policy holds a forbidden key",
        description:
          "A key that the configuration or `--strict` forbids relaxes App Transport Security.",
        remedy: "Remove the key. `atscap suggest` prints the narrowest policy.",
        references: [.cleartextAllowed, .weakTLSAllowed], securityScore: "7.5", recheck: .build)
    case .lostCoverage:
      RuleDescriptor(
        severity: .note, section: .changes, title: "The run reached few of the baseline's hosts",
        description:
          "The run reached a smaller share of the baseline's hosts than `minimumCoverage`, so its tests may have stopped early.",
        remedy: "Check that the tests and the recording ran to their end.", recheck: .comparison,
        isStrictError: true)
    case .newSDK:
      RuleDescriptor(
        severity: .note, section: .changes, title: "An SDK is new",
        description: "An SDK appears that the baseline does not have.",
        remedy: "Review what it sends, then accept this run as the baseline.", recheck: .comparison,
        isStrictError: true)
    case .notFullyRead:
      RuleDescriptor(
        severity: .warning, section: .unread, title: "Part of the input was not read",
        description:
          "A file, flow or body was lost to damage or a limit, or could not be searched. What it held is not in this report.",
        remedy:
          "Copy it again. Record with no snap length and with bodies kept, and give a build as Xcode exports it.",
        recheck: .defect, isStrictError: true)
    case .missingException:
      RuleDescriptor(
        severity: .warning, section: .missingExceptions,
        title: "A host lacks the exception that it needs",
        description:
          "The host has no sufficient entry under NSExceptionDomains: it is blocked, or works only because NSAllowsArbitraryLoads turns ATS off.",
        remedy:
          "Fixing the server is better. Otherwise add the entry that `atscap suggest` prints.",
        references: [.cleartextSeen, .insecureTLSSeen], recheck: .defect)
    case .insecureSDK:
      RuleDescriptor(
        severity: .warning, section: .thirdParties, title: "A third party is reached insecurely",
        description:
          "Traffic to a third-party host falls short of App Transport Security, whatever the policy allows.",
        remedy: "Update or configure the SDK, or send the finding to its vendor.",
        references: [.cleartextSeen, .insecureTLSSeen], securityScore: "5.0", recheck: .defect)
    case .broadException:
      RuleDescriptor(
        severity: .warning, section: .broadExceptions,
        title: "An exception is broader than the traffic needs",
        description: "A key in the Info.plist relaxes more than any of the recorded traffic needs.",
        remedy:
          "Check that the recording covers the feature, then narrow the key. `atscap suggest` prints the narrowest policy.",
        references: [.cleartextAllowed, .weakTLSAllowed], securityScore: "5.0",
        recheck: .exercisedException)
    case .policyProblem:
      RuleDescriptor(
        severity: .warning, section: .policy,
        title: "A key in the Info.plist does not do what it seems to",
        description:
          "A key under NSAppTransportSecurity is ignored, misspelt, misplaced, of the wrong type or holds an unexpanded variable.",
        remedy: "Change the key as the finding says.",
        recheck: .build)
    case .handshakeFailed:
      RuleDescriptor(
        severity: .warning, section: .handshakes, title: "A TLS handshake failed",
        description: "A handshake ended in a fatal alert, or a ClientHello got no answer.",
        remedy:
          "Run `atscap probe` with the URL to see which settings the server accepts.",
        recheck: .check(.tlsVersion))
    case .certificateTransparency:
      RuleDescriptor(
        severity: .warning, section: .handshakes,
        title: "A certificate has too few transparency timestamps",
        description:
          "A publicly trusted certificate comes with fewer signed certificate timestamps than Apple requires, so a device may refuse it.",
        remedy: "Have the certificate reissued with timestamps embedded.",
        recheck: .check(.keySize))
    case .trackingDomain:
      RuleDescriptor(
        severity: .warning, section: .privacy, title: "The app contacts a tracking domain",
        description:
          "A privacy manifest declares the host a tracking domain, or the App Privacy Report flags it as a possible one.",
        remedy:
          "Contact it only after the user allows tracking, and declare it in NSPrivacyTrackingDomains.",
        recheck: .defect)
    case .privacyManifest:
      RuleDescriptor(
        severity: .warning, section: .privacy, title: "A privacy manifest is invalid",
        description:
          "A PrivacyInfo.xcprivacy file in the build has a fault for which App Store Connect refuses an upload.",
        remedy: "Correct the manifest, or update the SDK that ships it.",
        recheck: .build)
    case .httpsAvailable:
      RuleDescriptor(
        severity: .note, section: .httpsAvailable, title: "A cleartext host also serves HTTPS",
        description:
          "The app loads from the host in cleartext, and a probe's handshake on port 443 would pass ATS. No request was sent, so the content there may differ.",
        remedy: "Change the URL to https://, which needs no exception.",
        references: [.cleartextSeen], recheck: .cleartextRequests)
    case .unusedException:
      RuleDescriptor(
        severity: .note, section: .unusedExceptions, title: "An exception was not exercised",
        description:
          "None of the recorded loads used this exception. It may be obsolete, or the recording may not cover its feature.",
        remedy: "Record that feature, or remove the exception.",
        references: [.cleartextAllowed, .weakTLSAllowed], recheck: .buildAndTraffic)
    case .hardCodedURL:
      RuleDescriptor(
        severity: .note, section: .build, title: "The build names a cleartext URL",
        description:
          "A binary, script or settings file holds an http:// or ws:// URL that the policy would block, or admits only by NSAllowsArbitraryLoads. The app may never load it.",
        remedy: "Change it to https://, or record the feature that uses it.",
        references: [.hardCodedURLs], recheck: .binaries)
    case .needsJustification:
      RuleDescriptor(
        severity: .note, section: .review, title: "App Review may ask about a key",
        description:
          "Apple asks for a justification of some keys that weaken App Transport Security.",
        remedy: "Have the justification ready, or fix the server and remove the key.",
        references: [.cleartextAllowed, .weakTLSAllowed], recheck: .build)
    case .undeclaredData:
      RuleDescriptor(
        severity: .note, section: .privacy, title: "An SDK sent data that it does not declare",
        description:
          "An SDK sent a kind of data that its privacy manifest does not list. Apple asks only for data that is kept, which traffic cannot show.",
        remedy:
          "Ask the vendor whether it is kept. If so, stop sending it, or declare it in the app's privacy details.",
        recheck: .declaredRequests, isStrictError: true)
    case .disclosure:
      RuleDescriptor(
        severity: .note, section: .privacy, title: "A sensitive value goes to a third party",
        description:
          "A sensitive value was sent under TLS to a host that is not known to be your own. The network cannot read it, but the recipient can.",
        remedy: "Check that it is intended, and that the app's privacy details declare it.",
        recheck: .requests)
    }
  }
}
