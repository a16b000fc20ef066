import ATSCapFacts
import ATSCapFiles

/// Lists the files in a folder and below it, through links and to any depth.
struct FolderSearch {
  /// In natural order, except that what only a link leads to comes last. A file that cannot be
  /// reached is listed too, so that whoever opens it learns why.
  private(set) var files: [String] = []
  /// The folders that could not be listed.
  private(set) var failures: [InputError] = []

  private var links: [String] = []
  /// Each folder is listed once, which ends every loop of links.
  private var visited: Set<FileStatus.Identity> = []

  init(_ folder: String) {
    walk(from: folder)
    var next = 0
    while next < links.count {
      if !Self.leadsUpward(links[next]) { walk(from: links[next]) }
      next += 1
    }
  }

  private mutating func walk(from start: String) {
    var pending = [start]
    while let path = pending.popLast() {
      if path != start, FileStatus(path, followingLinks: false)?.kind == .link {
        links.append(path)
      } else if let status = FileStatus(path), status.kind == .folder {
        if visited.insert(status.identity).inserted { pending += entries(of: path).reversed() }
      } else {
        files.append(path)
      }
    }
  }

  private mutating func entries(of folder: String) -> [String] {
    var names: [String] = []
    do {
      // Git's own store keeps every past version of a recording that is under Git LFS.
      try forEachName(inFolder: folder) { if $0 != ".git" { names.append($0) } }
    } catch {
      failures.append(error)
    }
    let prefix = folder.hasSuffix("/") ? folder : folder + "/"
    return names.map { (Self.naturalKey($0), $0) }.sorted(by: <).map { prefix + $1 }
  }

  /// Whether a link leads to a folder that holds it. That is a loop too, and following it would
  /// take in the neighbours of the folder that the user gave.
  private static func leadsUpward(_ link: String) -> Bool {
    guard let target = FileStatus(link), target.kind == .folder,
      let slash = link.utf8.lastIndex(of: UInt8(ascii: "/"))
    else { return false }
    var folder = String(decoding: link.utf8[...slash], as: UTF8.self)
    var above: Set<FileStatus.Identity> = []
    while let status = FileStatus(folder), above.insert(status.identity).inserted {
      folder += "../"
    }
    return above.contains(target.identity)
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
