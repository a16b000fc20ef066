import ATSCapFacts
import ATSCapWire

/// The files of a build that can hold an endpoint.
package enum FileKind: CaseIterable, Sendable {
  case machO, hermes, unity, dartKernel
  /// JavaScript, JSON and HTML.
  case script
  case propertyList, strings

  /// The bytes that tell a kind.
  package static let headLength = 8

  private static let mediaExtensions: Set = [
    "aac", "aiff", "caf", "car", "gif", "heic", "jpeg", "jpg", "m4a", "mov", "mp3", "mp4", "nib",
    "ogg", "otf", "pdf", "png", "svg", "ttf", "wav", "webp", "woff", "woff2",
  ]
  /// Signatures, debug symbols, headers, and what Xcode adds for tests, previews and older systems.
  private static let toolingSuffixes = [".dsym", ".xctest", ".swiftmodule"]
  private static let toolingPrefixes = [
    "_codesignature", "sc_info", "__preview.dylib", "libswift", "libclang_rt.", "libxctest",
    "xctest", "xctautomation", "xcuiautomation", "xcunit", "testing.framework",
  ]
  /// Text with one of these in its path credits other people's work, and links to their pages.
  private static let creditWords = [
    "licens", "licenc", "acknowledg", "credits", "notices", "package.json", "package-lock.json",
  ]

  /// Whether the file need not even be opened. `path` is from the root of the app.
  package static func isPassedOver(_ path: [String]) -> Bool {
    mediaExtensions.contains(fileExtension(of: path))
      || path.lazy.map(\.asciiLowercased).contains { name in
        toolingPrefixes.contains(where: name.hasPrefix)
          || toolingSuffixes.contains(where: name.hasSuffix)
      }
  }

  /// Code is told by its first bytes, and text by its name. A file that should be a binary is taken
  /// for one, so that it is reported if it is not.
  package init?(path: [String], head: [UInt8], isProgram: Bool) {
    let isLibrary =
      Self.fileExtension(of: path) == "dylib"
      || path.dropLast().last == path.last.map { $0 + ".framework" }
    if head.starts(with: "#!".utf8) && isProgram {
      self = .script
    } else if head.starts(with: "!<arch>".utf8) {
      return nil
    } else if MachOFile.begins(Reader(head)) || isProgram || isLibrary {
      self = .machO
    } else if head.starts(with: HermesBytecode.magic) {
      self = .hermes
    } else if head.starts(with: UnityMetadata.magic) || path.last == "global-metadata.dat" {
      self = .unity
    } else if path.last == "kernel_blob.bin" {
      self = .dartKernel
    } else {
      switch Self.fileExtension(of: path) {
      case "js", "mjs", "cjs", "jsbundle", "bundle", "json", "html", "htm": self = .script
      case "plist": self = .propertyList
      case "strings": self = .strings
      default: return nil
      }
      let lowercased = Array(path.joined(separator: "/").asciiLowercased.utf8)
      for word in Self.creditWords {
        let needle = Array(word.utf8)
        if Reader(lowercased).firstIndex(of: Reader(needle)) != nil { return nil }
      }
    }
  }

  private static func fileExtension(of path: [String]) -> String {
    guard let name = path.last, let dot = name.lastIndex(of: ".") else { return "" }
    return String(name[dot...].dropFirst()).asciiLowercased
  }
}
