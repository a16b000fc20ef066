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
    "_codesignature", "sc_info", "__preview.dylib", "libclang_rt.", "libxctest",
    "xctest", "xctautomation", "xcuiautomation", "xcunit", "testing.framework",
  ]
  /// Text with one of these in its path credits other people's work, and links to their pages.
  private static let creditWords = [
    "license", "licence", "licensing", "acknowledgement", "acknowledgment", "credits", "notices",
  ]
  private static let packageLists = ["package.json", "package-lock.json"]

  /// Whether the file need not even be opened. `path` is from the root of the app.
  package static func isPassedOver(_ path: [String]) -> Bool {
    mediaExtensions.contains(fileExtension(of: path))
      // Apple's are in lower case, unlike a library such as `libSwiftyNet.dylib`.
      || path.last?.hasPrefix("libswift") == true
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
      if Self.holdsCredits(path) { return nil }
    }
  }

  /// Scripts and JSON hold settings too, such as `DriverLicenseConfig.json`, so their names must end
  /// in the word.
  private static func holdsCredits(_ path: [String]) -> Bool {
    let names = path.map(\.asciiLowercased).filter { !$0.hasSuffix(".framework") }
    guard ["json", "js"].contains(fileExtension(of: path)) else {
      return names.contains { name in creditWords.contains { name.firstRange(of: $0) != nil } }
    }
    return packageLists.contains(names.last ?? "")
      || names.contains { name in
        let stem = name.prefix { $0 != "." }
        return creditWords.contains { stem.hasSuffix($0) || stem.hasSuffix($0 + "s") }
      }
  }

  private static func fileExtension(of path: [String]) -> String {
    guard let name = path.last, let dot = name.lastIndex(of: ".") else { return "" }
    return String(name[dot...].dropFirst()).asciiLowercased
  }
}
