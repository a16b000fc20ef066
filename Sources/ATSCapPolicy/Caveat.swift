import ATSCapFacts

/// A doubt on which a verdict rests.
package enum Caveat: String, CaseIterable, Ranked {
  case installedRoot = "installed-root"
  case widerOffer = "wider-offer"
  case oldClient = "old-client"
  case legacyKey = "legacy-key"
  case stringFlag = "string-flag"
  case deepSubdomain = "deep-subdomain"
  case builtInEntry = "built-in-entry"
  case localNetworkingOff = "local-networking-off"
  case probablyLocal = "probably-local"
  case newerDefaultMinimum = "newer-default-minimum"
  case systemSuiteList = "system-suite-list"
  case tls13TooNew = "tls13-too-new"
  case niapWithEntry = "niap-with-entry"
  case noKeyUsage = "no-key-usage"
  case noServerName = "no-server-name"
  case suffixList = "suffix-list"
  case redirectOnly = "redirect-only"
  case playlistOnly = "playlist-only"
  case sharedProcessName = "shared-process-name"

  /// Whether it says that no request was seen, only something that points to the host.
  package var marksImpliedLoad: Bool { self == .redirectOnly || self == .playlistOnly }

  /// Whether `nscurl --ats-diagnostics` against the server removes the reading.
  package var isSettledByNSCurl: Bool { self == .widerOffer || self == .oldClient }
}
