package import ATSCapAppBundle
package import ATSCapFacts
package import ATSCapPolicy

/// Tells the app's traffic from the system's and from other apps'.
package struct Ownership: Sendable {
  /// What there is to go by for one flow.
  package struct Clues {
    package var host: HostName
    package var owner: ProcessOwner?
    package var userAgent: String?
    /// Every exchange carried an OCSP message, a revocation list or a certificate.
    package var isCertificateCheck: Bool
    /// The host is the team's own, or that of an SDK in the build, which outweighs a strange name
    /// in the User-Agent.
    package var isAppsHost = false

    package init(
      host: HostName, owner: ProcessOwner?, userAgent: String? = nil,
      isCertificateCheck: Bool = false
    ) {
      self.host = host
      self.owner = owner
      self.userAgent = userAgent
      self.isCertificateCheck = isCertificateCheck
    }
  }

  package enum Claim: Equatable {
    /// `bundles` are places in `AppBuild.executables`: several where a cut name fits several.
    case app(bundles: [Int], via: Loader)
    case setAside(reason: SetAsideReason)
  }

  private let executables: [Executable]
  private let processes: [String]
  private let judgesAll: Bool
  /// For each host in the App Privacy Report, the bundle identifiers that contacted it.
  private let contacts: [HostName: Set<String>]
  private let libraryNames: Set<String>

  package init(
    build: AppBuild?, processes: [String] = [], judgesAll: Bool = false,
    report: PrivacyReport? = nil, sdks: SDKDirectory
  ) {
    libraryNames = sdks.names
    executables = build?.executables ?? []
    self.processes = processes
    self.judgesAll = judgesAll
    contacts = Dictionary(grouping: report?.contacts ?? [], by: \.host).mapValues {
      Set($0.map(\.bundleIdentifier))
    }
  }

  /// The executables whose traffic is wanted; empty if that is every one but the system's.
  package var wantedNames: [String] {
    guard processes.isEmpty else { return processes }
    return executables.first?.executableName == nil ? [] : executables.compactMap(\.executableName)
  }

  /// Whether the claim rests on the process, and so is no guess.
  package func isCertain(_ owner: ProcessOwner?) -> Bool {
    owner?.name.map { !ProcessRole(of: $0).actsForApps } ?? false
  }

  package func claim(_ clues: Clues) -> Claim {
    let agent = clues.userAgent.map(UserAgent.init)
    var clues = clues
    if let name = executableName(behind: clues.owner, agent) {
      clues.owner = ProcessOwner(process: name)
    }
    let name = isCertain(clues.owner) ? clues.owner?.name : nil
    let reason = judgesAll ? nil : reasonToSetAside(clues, name: name, agent: agent)
    return reason.map(Claim.setAside)
      ?? .app(bundles: bundles(for: name, agent), via: loader(clues.owner, agent))
  }

  /// A proxy names a bundle's folder, which may be named otherwise than the executable in it.
  private func executableName(behind owner: ProcessOwner?, _ agent: UserAgent?) -> String? {
    guard let owner, owner.isBundleName, let folder = owner.name, !isWanted(folder) else {
      return nil
    }
    let match = executables.first { $0.folderName == folder || $0.bundleName == folder }
    return match?.executableName ?? (agent.map(namesTheApp) == true ? wantedNames.first : nil)
  }

  /// `name` is the process on whose behalf the flow was made, if that is known.
  private func reasonToSetAside(_ clues: Clues, name: String?, agent: UserAgent?) -> SetAsideReason?
  {
    let process = clues.owner?.process
    let sender = agent?.products.first.map { ProcessRole(of: String($0.name.prefix { $0 != "-" })) }
    if process.map(isWanted) == true, name.map(isWanted) ?? true, sender != .certificateCheck {
      return nil
    }
    // These stay the system's even when they are made on the app's behalf.
    let role = process.map(ProcessRole.init)
    if [role, sender].contains(.certificateCheck) { return .certificateCheck }
    if [role, sender].contains(.portalProbe) { return .portalProbe }
    if let process, role == .system { return .systemProcess(name: process) }
    guard let name else { return guess(clues, agent) }
    if isWanted(name) { return nil }
    // Daemons are legion, and their names end in d.
    let isDaemon = ProcessRole(of: name) != .other || (clues.host.isApples && name.hasSuffix("d"))
    return isDaemon
      ? .systemProcess(name: name) : wantedNames.isEmpty ? nil : .otherProcess(name: name)
  }

  /// Without a process: the User-Agent, then the App Privacy Report, then the host.
  private func guess(_ clues: Clues, _ agent: UserAgent?) -> SetAsideReason? {
    if let agent, namesTheApp(agent) { return nil }
    if clues.isCertificateCheck { return .certificateCheck }
    if let sender = agent?.defaultSender, !ProcessRole(of: sender).actsForApps {
      if ProcessRole(of: sender) != .other { return .systemUserAgent(name: sender) }
      if !wantedNames.isEmpty, !isLibrary(sender), !clues.isAppsHost {
        return .otherUserAgent(name: sender)
      }
      if !sender.hasSuffix("d") { return nil }
    }
    if let users = contacts[clues.host], let app = executables.first?.identifier {
      let isOurs = users.contains { $0 == app || $0.hasPrefix(app + ".") }
      return isOurs
        ? nil : .privacyReport(app: users.min() ?? "", count: users.count)
    }
    if agent?.isSafari == true { return .safari }
    if agent == nil, clues.host.servesRevocationData { return .certificateCheck }
    return clues.host.isApples ? .appleHost : nil
  }

  /// The header has the bundle's name, which may differ from the executable's by spaces and case,
  /// or altogether. Alamofire adds the bundle identifier.
  private func namesTheApp(_ agent: UserAgent) -> Bool {
    func letters(_ name: String) -> String {
      name.asciiLowercased.filter { $0.isLetter || $0.isNumber }
    }
    guard let sender = agent.sender else { return false }
    let wanted = executables.filter { executable in
      processes.isEmpty
        || processes.contains { $0.isProcessName(of: executable.executableName ?? "") }
    }
    let names = wantedNames + wanted.compactMap(\.bundleName)
    return names.contains { $0.isProcessName(of: sender) || letters($0) == letters(sender) }
      || wanted.compactMap(\.identifier).contains(where: agent.has)
  }

  /// Some SDKs put their own name where the app's would be. Setting them aside would hide them.
  private func isLibrary(_ sender: String) -> Bool {
    let name = sender.asciiLowercased
    return name.hasSuffix("sdk") || name.hasSuffix("kit") || libraryNames.contains(name)
  }

  private func isWanted(_ process: String) -> Bool {
    wantedNames.contains(where: process.isProcessName)
  }

  private func bundles(named name: String) -> [Int] {
    executables.indices.filter {
      [executables[$0].bundleName, executables[$0].executableName].contains(name)
    }
  }

  /// A User-Agent gives the whole name, and so settles which bundle a cut process name means.
  private func bundles(for process: String?, _ agent: UserAgent?) -> [Int] {
    let byAgent = (agent?.sender).map(bundles(named:)) ?? []
    let byProcess = executables.indices.filter { index in
      executables[index].executableName.map { process?.isProcessName(of: $0) ?? false } ?? false
    }
    let agreed = byProcess.filter(byAgent.contains)
    return [agreed, byProcess, Array(byAgent.prefix(1))].first { !$0.isEmpty } ?? [0]
  }

  /// Ad SDKs copy a web view's User-Agent into their own requests, so the process outranks it.
  private func loader(_ owner: ProcessOwner?, _ agent: UserAgent?) -> Loader {
    let role = owner?.process.map(ProcessRole.init)
    if role == .media || agent?.isMedia == true { return .media }
    return role == .webView || (role == nil && agent?.isWebKit == true) ? .webView : .urlSession
  }
}
