package import ATSCapFacts

/// What a process is to the app, by name. Names arrive cut to 15 or 16 bytes.
enum ProcessRole {
  case webView
  case media
  case backgroundTransfer
  case certificateCheck
  case portalProbe
  case system
  case other

  init(of name: String) {
    func isAmong(_ names: [String]) -> Bool { names.contains { name.isProcessName(of: $0) } }
    if name.hasPrefix("com.apple.WebKi") {
      self = .webView
    } else if isAmong(["mediaserverd", "mediaplaybackd", "avassetdownloadd"]) {
      self = .media
    } else if isAmong(["nsurlsessiond"]) {
      self = .backgroundTransfer
    } else if isAmong(["trustd", "com.apple.trustd", "ocspd", "securityd"]) {
      self = .certificateCheck
    } else if isAmong(["captiveagent", "CaptiveNetworkSupport", "WebSheet"]) {
      self = .portalProbe
    } else {
      self = name.hasPrefix("com.apple.") || isAmong(Self.systemProcesses) ? .system : .other
    }
  }

  /// Whether it loads URLs for apps, under their ATS policy.
  var actsForApps: Bool { self == .webView || self == .media || self == .backgroundTransfer }

  /// Daemons and built-in apps that use the network. It need not be complete: with an executable's
  /// name to go by, every other process is set aside anyway.
  private static let systemProcesses = """
    accountsd adid adprivacyd akd amsaccountsd amsengagementd analyticsd appstored AppStore apsd \
    askpermissiond assetsd assistantd atc backupd bird CalendarAgent callservicesd cloudd \
    cloudphotod CommCenter configd coreidvd dataaccessd familycircled fmfd fmflocatord findmydeviced \
    gamed geod homed icloudmailagent identityservicesd imagent itunescloudd itunesstored launchd \
    locationd lockdownd maild MobileMail MobileSafari Safari SafariViewService mDNSResponder \
    mdmd mobileactivationd mobileassetd nehelper nesessionmanager netbiosd networkd \
    networkserviceproxy newsd parsecd parsec-fbf passd Preferences promotedcontentd rapportd \
    remindd remoted remotepairingd rtcreportingd searchd searchpartyd sharingd Siri softwareupdated \
    softwareupdateservicesd Spotlight SpringBoard storekitd swcd symptomsd syncdefaultsd \
    syspolicyd timed tipsd transparencyd triald weatherd wifid wifianalyticsd
    """.split(separator: " ").map(String.init)
}

extension ProcessOwner {
  /// Whether a system process holds the socket for an app. Those use Apple's stack, whatever header
  /// they are given.
  package var isDelegate: Bool { process.map { ProcessRole(of: $0).actsForApps } ?? false }
}

extension String {
  /// Whether this is `executable` as the kernel reports it: whole, or cut, even inside a character.
  func isProcessName(of executable: String) -> Bool {
    guard self != executable else { return true }
    guard utf8.count >= 15, utf8.count <= 18 else { return false }
    let intact = unicodeScalars.last == "\u{FFFD}" ? utf8.dropLast(3) : utf8[...]
    return executable.utf8.starts(with: intact)
  }
}
