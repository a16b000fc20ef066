import ATSCapFacts

/// What a file's name suggests. Content decides what is a capture; the name decides only whether a
/// file that cannot be read as one counts as a lost recording.
struct RecordingName {
  private static let recordings: Set<Substring> = [
    "cap", "har", "saz", "chls", "chlsj", "chlsx", "chlz", "zhar", "mitm", "flows", "proxymanlogv2",
    "proxymanlog", "proxymansessionv2",
  ]
  private static let archives: Set<Substring> = ["zip", "tar", "tgz", "xz", "zst", "bz2", "7z"]
  /// What is kept beside a recording under its name, as in `run.pcap.sha256`.
  private static let companions: Set<Substring> = [
    "json", "html", "md", "csv", "sarif", "xml", "txt", "log", "keylog", "keys", "plist", "yml",
    "yaml", "sha1", "sha256", "sha512", "md5", "sig", "asc",
  ]

  private let endings: [Substring]
  /// macOS keeps a file's attributes in `._NAME` where the file system has no room for them.
  private let isAttributeFile: Bool

  init(path: String) {
    let name = path.asciiLowercased.split(separator: "/").last ?? ""
    endings = name.split(separator: ".").dropFirst().suffix(2)
    isAttributeFile = name.hasPrefix("._")
  }

  /// Where even a file's content is out of reach, it may be a recording or a folder of them, unless
  /// its name says otherwise.
  func suggestsRecording(
    isOutOfReach: @autoclosure () -> Bool, hidesContent: @autoclosure () -> Bool
  ) -> Bool {
    isTelling || (!namesAType && isOutOfReach()) || (fitsRecording && hidesContent())
  }

  /// Whether it is named like a recording itself, as a ZIP archive from Fiddler is.
  var isOfRecording: Bool { isTelling && endings.last.map(Self.recordings.contains) == true }

  /// Whether a recording could have this name, as a device farm's `networklogs.json` has.
  private var fitsRecording: Bool {
    !namesAType || (["json", "xml", "gz"].contains(endings.last) && !hasTellingEnding)
  }

  /// Whether it is named like a recording, or like an archive that may hold one.
  private var isTelling: Bool {
    guard let last = endings.last, !isAttributeFile, !Self.companions.contains(last) else {
      return false
    }
    return hasTellingEnding
  }

  private var hasTellingEnding: Bool {
    endings.contains {
      $0.hasPrefix("pcap") || Self.recordings.contains($0) || Self.archives.contains($0)
    }
  }

  /// Whether it has an extension, and so is hardly a folder. That of `run.2026-01-01` is none.
  private var namesAType: Bool { endings.last?.first?.isLetter == true }
}
