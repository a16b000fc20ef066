import ATSCapCaptureFile
import ATSCapDocuments
import ATSCapFacts
import ATSCapFiles
import ATSCapFindings

/// The capture files behind the paths that the user gave.
struct CaptureList: Sendable {
  /// Device farms nest their results a few folders deep.
  private static let depthLimit = 8

  private(set) var files: [String] = []
  /// Files in a folder that are named like captures or archives, and cannot be read.
  private(set) var gaps: [FileGap] = []

  /// Each file is looked into now, so that a wrong last one does not wait for the others.
  init(_ paths: [String]) throws(InputError) {
    guard paths.count(where: { $0 == "-" }) <= 1 else {
      throw InputError(
        "-", "standard input can be read only once", advice: "save the captures as files")
    }
    for path in paths {
      switch path == "-" ? .special : FileStatus(path)?.kind {
      case .folder:
        let before = files.count
        add(folder: path, depth: 0)
        guard files.count == before else { continue }
        let isBundle = [".app", ".app/", ".xcarchive", ".xcarchive/"].contains(
          where: path.hasSuffix)
        throw InputError(
          path, "the folder holds no capture",
          advice: isBundle ? "give an app with --app" : "give pcap, pcapng or HAR files")
      // A pipe can be opened only once.
      case .special: files.append(path)
      case .file, .link, nil:
        _ = try CaptureInput(path: path)
        files.append(path)
      }
    }
  }

  /// Links to folders are not followed, since they can form a loop.
  private mutating func add(folder: String, depth: Int) {
    var names: [String] = []
    try? forEachName(inFolder: folder) { names.append($0) }
    let visible = names.filter { !$0.hasPrefix(".") }.map { (key: Self.naturalKey($0), name: $0) }
    for (_, name) in visible.sorted(by: <) {
      let path = folder + (folder.hasSuffix("/") ? "" : "/") + name
      if FileStatus(path, followingLinks: false)?.kind == .folder {
        if depth < Self.depthLimit { add(folder: path, depth: depth + 1) }
      } else if FileStatus(path)?.kind == .file {
        add(file: path, named: name)
      }
    }
  }

  /// Content decides what is a capture. The name decides only whether a refusal is worth a word.
  private mutating func add(file path: String, named name: String) {
    do {
      _ = try CaptureInput(path: path)
      files.append(path)
    } catch {
      let endings = name.asciiLowercased.split(separator: ".").dropFirst().suffix(2)
      let telling: [Substring] = ["cap", "har", "zip", "tar", "tgz", "xz", "zst", "bz2"]
      guard endings.contains(where: { $0.hasPrefix("pcap") || telling.contains($0) }) else {
        return
      }
      gaps.append(FileGap(file: path, .whole, cause: error.cause))
    }
  }

  /// tcpdump numbers the parts of a rotation without padding: `run.pcap2`, `run.pcap10`.
  private static func naturalKey(_ name: String) -> String {
    var key = ""
    var rest = name[...]
    while let first = rest.first {
      let digits = rest.prefix(while: \.isNumber)
      key +=
        digits.isEmpty
        ? String(first) : String(repeating: "0", count: max(0, 20 - digits.count)) + digits
      rest = rest.dropFirst(max(1, digits.count))
    }
    return key
  }
}
