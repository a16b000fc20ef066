import ATSCapFuzzHarnesses
import Foundation

/// Files by their paths, to be written as a folder or as a ZIP archive.
typealias BuildFiles = [String: String]

extension Scratch {
  enum Packing: CaseIterable {
    case folder, zip
  }

  /// Returns the path of the folder or archive, whose name says nothing of what it is.
  func write(_ files: BuildFiles, as packing: Packing) throws -> String {
    try write(bytes: files.mapValues { Array($0.utf8) }, as: packing)
  }

  func write(bytes files: [String: [UInt8]], as packing: Packing) throws -> String {
    guard packing == .folder else { return try write("build", zipArchive(bytes: files)) }
    for (name, bytes) in files { try write("build/" + name, bytes) }
    return path + "/build"
  }
}

/// An Info.plist of strings.
func infoPlist(_ values: KeyValuePairs<String, String>) -> String {
  xmlPlist(values.map { "<key>\($0)</key><string>\($1)</string>" }.joined())
}

func zipArchive(_ files: BuildFiles) -> [UInt8] {
  zipArchive(bytes: files.mapValues { Array($0.utf8) })
}
