import ATSCapDocuments
package import ATSCapFacts
import ATSCapFiles
import ATSCapWire

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

extension AppBuild {
  static let acceptedInputs = "give the app's Info.plist, .app, .ipa or .xcarchive"

  /// Reads a build or a lone policy file, telling which by content.
  package init(path: String, binaries: BinaryReading = .none) throws(InputError) {
    try self.init(path: path, binaries: binaries, limits: BuildLimits())
  }

  init(path: String, binaries: BinaryReading = .none, limits: BuildLimits) throws(InputError) {
    guard let status = FileStatus(path) else { throw InputError(path, errno: errno) }
    // A pipe can be read only once, so it is taken for a property list.
    let magic = status.kind == .file ? Self.firstWord(ofFile: path) : 0
    if status.kind == .folder {
      try self.init(tree: FolderTree(path: path, status: status, limits: limits), binaries)
    } else if magic >> 16 == 0x504B {
      let archive = try ArchiveTree(path: path, size: status.size, limits: limits)
      try self.init(tree: archive, binaries)
      if archive.namelessCount > 0 {
        let entries = String(count: archive.namelessCount, "entry", plural: "entries")
        warnings.append("\(path): left out \(entries) with a name that is not valid UTF-8.")
      }
    } else if let kind = Self.foreignKind(magic: magic) {
      throw InputError(path, "this is \(kind), not an app's policy", advice: Self.acceptedInputs)
    } else {
      let bytes = try text(ofFile: path, kind: "an Info.plist", limit: DocumentLimit.size)
      let isInBuild =
        path.hasSuffix("/" + FileName.info)
        && [.app, .appExtension].contains(BundleFolder(ofInfoAt: path)?.kind)
      var expansion = 0
      let list = try PropertyList(
        bytes: bytes, name: path, isInBuild: isInBuild, expansion: &expansion)
      let policy = try PolicyFile(list, path: path)
      self.init(main: Executable(info: policy.info, file: path))
      warnings = policy.warnings
    }
  }

  private init(tree: some FileTree, _ binaries: BinaryReading) throws(InputError) {
    let (bundle, infoPath) = try tree.locateApp()
    let (file, pathInArchive) = tree.location(of: infoPath)
    let label = tree.label(for: infoPath)
    let list = try tree.propertyList(at: infoPath)
    let policy = try PolicyFile(list, path: pathInArchive ?? file, label: label, isInBundle: true)
    self.init(main: Executable(info: policy.info, file: file, pathInArchive: pathInArchive))
    warnings = policy.warnings
    try addContents(ofApp: bundle, in: tree)
    try read(binaries, ofApp: bundle, in: tree)
  }

  private static func firstWord(ofFile path: String) -> UInt32 {
    let head = peek(atFile: path, from: 0, count: 4)
    return (try? Reader(head).load(UInt32.self).bigEndian) ?? 0
  }

  private static func foreignKind(magic: UInt32) -> String? {
    switch min(magic, magic.byteSwapped) {
    case 0x0A0D_0D0A, 0xA1B2_C3D4, 0x4D3C_B2A1, 0x34CD_B2A1: "a packet capture"
    case 0xBEBA_FECA, 0xCFFA_EDFE, 0xCEFA_EDFE: "an executable"
    default: magic >> 16 == 0x1F8B ? "a gzip file" : nil
    }
  }
}
