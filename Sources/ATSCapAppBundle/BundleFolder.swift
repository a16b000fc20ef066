/// A folder whose name makes it a bundle to Apple's systems.
struct BundleFolder {
  enum Kind {
    case app
    /// Runs as a process of its own, on an app's behalf.
    case appExtension
    /// Is loaded into another process, so its Info.plist never sets a policy.
    case component
  }

  let kind: Kind
  /// Without the extension.
  let name: String

  init?(_ folder: String) {
    guard let dot = folder.lastIndex(of: ".") else { return nil }
    switch folder[dot...].lowercased() {
    case ".app": kind = .app
    case ".appex", ".xpc", ".systemextension": kind = .appExtension
    case ".framework", ".bundle": kind = .component
    default: return nil
    }
    name = String(folder[..<dot])
  }

  /// The bundle whose Info.plist lies at `path`, in any of the layouts.
  init?(ofInfoAt path: String) {
    var folders = path.split(separator: "/").dropLast()
    if folders.last == "Contents" || folders.last == "Resources" { folders.removeLast() }
    if folders.dropLast().last == "Versions" { folders.removeLast(2) }
    guard let folder = folders.last else { return nil }
    self.init(String(folder))
  }
}
