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
    package var style = RequestStyle.plain
    /// The host is the team's own.
    package var isFirstParty = false
    /// The host is that of an SDK in the build, or one that the policy lists. That outweighs a
    /// strange name in the User-Agent.
    package var isKnownToBuild = false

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
  /// The programs in the bundle that have no Info.plist of their own.
  private let programs: Set<String>
  /// What the wanted executables and their bundles are called.
  private var appNames: [AppName] = []
  /// The names in default User-Agents that talk to the team's own hosts.
  private var flavours: Set<String> = []
  /// The User-Agents that were seen to load a page.
  private var pageAgents: Set<String> = []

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
    programs = processes.isEmpty ? build?.programs ?? [] : []
    appNames = (wantedNames + wantedExecutables.compactMap(\.bundleName)).map(AppName.init)
  }

  /// With what one flow of a recording shows about the others.
  package func informed(by flows: some Sequence<Clues>) -> Ownership {
    var informed = self
    for clues in flows {
      guard let header = clues.userAgent else { continue }
      if clues.style == .page { informed.pageAgents.insert(header) }
      if clues.isFirstParty, !isCertain(clues.owner), let sender = UserAgent(header).defaultSender,
        ProcessRole(of: sender) == .other
      {
        informed.flavours.insert(sender)
      }
    }
    return informed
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
    let loader = loader(clues, agent)
    var clues = clues
    if let name = executableName(behind: clues.owner, agent) {
      clues.owner = ProcessOwner(process: name)
    }
    let name = isCertain(clues.owner) ? clues.owner?.name : nil
    let reason = judgesAll ? nil : reasonToSetAside(clues, name: name, agent: agent)
    return reason.map(Claim.setAside)
      ?? .app(bundles: bundles(for: name, agent), via: loader)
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
    if isDaemon { return .systemProcess(name: name) }
    return wantedNames.isEmpty || belongsToApp(name) ? nil : .otherProcess(name: name)
  }

  /// A program inside the bundle, or another build of the app. `--process` leaves no such room.
  private func belongsToApp(_ process: String) -> Bool {
    guard processes.isEmpty else { return false }
    return programs.contains(process) || appNames.contains(where: AppName(process).isFlavour)
      || (process.utf8.count >= 15 && programs.contains(where: process.isProcessName))
  }

  /// Without a process: the User-Agent, then the App Privacy Report, then the host.
  private func guess(_ clues: Clues, _ agent: UserAgent?) -> SetAsideReason? {
    if let agent, namesTheApp(agent) { return nil }
    if clues.isCertificateCheck { return .certificateCheck }
    if let sender = agent?.defaultSender, !ProcessRole(of: sender).actsForApps {
      if ProcessRole(of: sender) != .other { return .systemUserAgent(name: sender) }
      if !wantedNames.isEmpty, !isLibrary(sender), !clues.isFirstParty, !clues.isKnownToBuild {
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

  /// The header has the bundle's name, which may differ from the executable's, and from one build
  /// of the app to the next. Alamofire adds the bundle identifier.
  private func namesTheApp(_ agent: UserAgent) -> Bool {
    guard let sender = agent.sender else { return false }
    let name = AppName(sender)
    // `App` extends to `AppStore`, which is the system's all the same.
    let isKin = ProcessRole(of: sender) == .other ? name.extends : name.isFlavour
    return flavours.contains(sender) || programs.contains(sender) || appNames.contains(where: isKin)
      || wantedNames.contains { $0.isProcessName(of: sender) }
      || wantedExecutables.compactMap(\.identifier).contains(where: agent.has)
  }

  private var wantedExecutables: [Executable] {
    executables.filter { executable in
      processes.isEmpty
        || processes.contains { $0.isProcessName(of: executable.executableName ?? "") }
    }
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

  /// Ad SDKs copy a web view's headers into their own requests, so the process outranks them.
  private func loader(_ clues: Clues, _ agent: UserAgent?) -> Loader {
    let role = clues.owner?.process.map(ProcessRole.init)
    if role == .media || agent?.isMedia == true || clues.style == .playback { return .media }
    if role == .webView || (role == nil && agent?.isWebKit == true) { return .webView }
    let isOfPage =
      clues.style == .page
      || (clues.style == .referred && clues.userAgent.map(pageAgents.contains) == true)
    // A proxy names the app that a web view works for, and WebKit never sends URLSession's header.
    let mayBeWebKit =
      (role == nil || clues.owner?.isBundleName == true) && agent?.defaultSender == nil
    return isOfPage && mayBeWebKit ? .webView : .urlSession
  }
}
