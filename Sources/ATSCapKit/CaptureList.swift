import CaptureFile
import Facts

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Turns the paths that the user gave into capture files.
enum CaptureList {
  /// Device farms nest their results a few folders deep.
  private static let depthLimit = 8

  /// Each file is looked into now, so that a wrong last one does not wait for the others.
  static func expand(_ paths: [String]) throws(InputError) -> [String] {
    guard paths.count(where: { $0 == "-" }) <= 1 else {
      throw InputError(
        "-", "standard input can be read only once", advice: "save the captures as files")
    }
    var files: [String] = []
    for path in paths {
      switch path == "-" ? .special : FileStatus(path)?.kind {
      case .folder:
        let found = captures(in: path, depth: 0)
        guard !found.isEmpty else {
          let isBundle = [".app", ".app/", ".xcarchive", ".xcarchive/"].contains(
            where: path.hasSuffix)
          throw InputError(
            path, "the folder holds no capture",
            advice: isBundle ? "give an app with --app" : "give pcap, pcapng or HAR files")
        }
        files += found
      // A pipe can be opened only once.
      case .special: files.append(path)
      case .file, .link, nil:
        _ = try CaptureInput(path: path)
        files.append(path)
      }
    }
    return files
  }

  /// Links to folders are not followed, since they can form a loop.
  private static func captures(in folder: String, depth: Int) -> [String] {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    return names.filter { !$0.hasPrefix(".") }.sorted { naturalKey($0) < naturalKey($1) }.flatMap {
      name in
      let path = folder + (folder.hasSuffix("/") ? "" : "/") + name
      if FileStatus(path, followingLinks: false)?.kind == .folder {
        return depth < depthLimit ? captures(in: path, depth: depth + 1) : []
      }
      return FileStatus(path)?.kind == .file && (try? CaptureInput(path: path)) != nil ? [path] : []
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
    return key + "\0" + name
  }
}
