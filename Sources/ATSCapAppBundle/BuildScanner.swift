import ATSCapAppBinary
import ATSCapFacts

/// Scans the files of an app, with one in memory at a time.
///
/// Nothing here ends the run: the policy can be judged without these files, so one that cannot be
/// read is kept with its obstacle.
struct BuildScanner {
  /// What libarchive inflates to give a file's first bytes.
  private static let glanceSize = 256 << 10

  /// By the path from the root of the app.
  private(set) var scans: [TreePath: FileScan]
  private let programs: Set<TreePath>
  private let markers: Set<String>
  private let limits: BuildLimits
  private var bytesScanned = 0
  private var hostsKept = 0

  /// `programs` are the executables that the bundles name.
  init(programs: Set<TreePath>, markers: Set<String>, limits: BuildLimits) {
    scans = Dictionary(uniqueKeysWithValues: programs.map { ($0, FileScan(obstacle: .missing)) })
    (self.programs, self.markers, self.limits) = (programs, markers, limits)
  }

  mutating func scan(app: TreePath, in tree: some FileTree) throws(InputError) {
    let programs = programs
    try tree.forEachFile(under: app) {
      programs.contains($0) || !FileKind.isPassedOver($0)
    } visit: { path, file in
      do throws(Obstacle) {
        scans[path] = try scan(file, at: path)
      } catch {
        scans[path] = FileScan(obstacle: error)
      }
    }
  }

  /// Nil for a file with nothing to tell.
  private mutating func scan(_ file: OpenFile, at path: TreePath) throws(Obstacle) -> FileScan? {
    guard bytesScanned <= limits.bytesScanned else { throw .beyondLimit }
    let head = try file.read(upTo: FileKind.headLength)
    guard let kind = FileKind(path: path, head: head, isProgram: programs.contains(path)) else {
      bytesScanned += min(file.size, Self.glanceSize)
      return nil
    }
    guard file.size <= limits.fileSize, bytesScanned + file.size <= limits.bytesScanned,
      hostsKept < limits.hostsKept
    else { throw .beyondLimit }
    bytesScanned += file.size
    let scan = FileScan(try file.readRest(after: head), as: kind, markers: markers)
    bytesScanned += scan.expansion
    hostsKept += scan.names.count
    // A bundle's Info.plist that does not parse has had its warning.
    let isBundleInfo =
      path.last == FileName.info && BundleFolder(ofInfoAt: path.joined(separator: "/")) != nil
    if isBundleInfo, scan.obstacle == .damaged { return nil }
    return scan.binary == nil && scan.names.isEmpty && scan.obstacle == nil ? nil : scan
  }
}
