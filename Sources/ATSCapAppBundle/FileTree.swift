import ATSCapDocuments
import ATSCapFacts

/// A folder on disk or a ZIP archive, as far as reading a build needs it.
protocol FileTree: AnyObject {
  var tally: Tally { get set }

  func listing(of folder: TreePath) throws(InputError) -> Listing
  func bytes(of file: TreePath) throws(InputError) -> [UInt8]
  /// The file on disk, and the place inside it if that is an archive.
  func location(of path: TreePath) -> (file: String, pathInArchive: String?)
  /// Opens the wanted files of an app in turn. Their paths are from the root of the app.
  func forEachFile(
    under app: TreePath, where isWanted: (TreePath) -> Bool, visit: (TreePath, OpenFile) -> Void
  ) throws(InputError)
}

extension FileTree {
  /// How a message names the file.
  func label(for path: TreePath) -> String {
    let (file, pathInArchive) = location(of: path)
    return pathInArchive.map { "\(file) (\($0))" } ?? file
  }

  func propertyList(at path: TreePath) throws(InputError) -> PropertyList {
    let bytes = try bytes(of: path)
    var expansion = 0
    let result = Result { () throws(InputError) in
      try PropertyList(bytes: bytes, name: label(for: path), isInBuild: true, expansion: &expansion)
    }
    try tally.count(bytes: expansion)
    return try result.get()
  }

  /// Whether the file is there. Each step is listed, so that a tree decides which links to follow.
  func holds(_ file: TreePath, under folder: TreePath) -> Bool {
    guard let name = file.first, let listing = try? listing(of: folder) else { return false }
    guard file.count > 1 else { return listing.files.contains(name) }
    return listing.folders.contains(name) && holds(Array(file.dropFirst()), under: folder + [name])
  }

  /// A bundle's Info.plist, in the layout of iOS, of a macOS app or of a macOS framework.
  func infoPath(ofBundle bundle: TreePath) -> TreePath? {
    let layouts = [[], ["Contents"], ["Resources"]].map { $0 + [FileName.info] }
    if let layout = layouts.first(where: { holds($0, under: bundle) }) { return bundle + layout }
    guard (try? listing(of: bundle).folders.contains("Versions")) == true else { return nil }
    let versions = (try? listing(of: bundle + ["Versions"]).folders.sorted(by: >)) ?? []
    return versions.map { ["Versions", $0, "Resources", FileName.info] }
      .first { holds($0, under: bundle) }.map { bundle + $0 }
  }
}

/// Names, from the root of a tree.
typealias TreePath = [String]

struct Listing {
  var folders: Set<String> = []
  var files: Set<String> = []

  /// Hidden files, and the copies of their attributes that Finder adds to an archive.
  static func ignores(_ name: some StringProtocol) -> Bool {
    name.hasPrefix(".") || name == "__MACOSX"
  }
}

enum FileName {
  static let info = "Info.plist"
  static let manifest = "PrivacyInfo.xcprivacy"
}
