package import ATSCapFacts
import ATSCapFiles
import ATSCapWire
import ATSCapZIP

/// A ZIP archive of recordings, as device farms deliver them.
///
/// Each file in it has a path as if the archive were a folder, such as `farm.zip/phone/run.pcap`,
/// and is inflated as it is read.
package struct RecordingArchive {
  /// Opening a file walks the entries before it, so the time grows with the square of this.
  static let entryLimit = 10_000
  /// A file that is compressed in itself inflates a second time, and so counts this many times.
  private static let compressedWeight = 100

  package struct File {
    package let path: String
    /// Why it cannot be read as a recording, if it cannot.
    package var failure: InputError?
    /// Not even its start could be inflated, so it may be anything.
    package var isOutOfReach = false
    package var hidesContent = false
    package var isProbe = false
  }

  /// In the order of their paths.
  package private(set) var files: [File] = []

  /// Nil if the file at `path` is no ZIP archive.
  package init?(path: String) throws(InputError) {
    let start = peek(atFile: path, from: 0, count: 4)
    guard ZIPEntries.begins(Reader(start)) else { return nil }
    let entries = try ZIPEntries(path: path)
    var room = (FileStatus(path)?.size ?? 0) * ZIPMember.inflationLimit
    var names: Set<String?> = []
    var count = 0
    while let entry = try entries.next() {
      count += 1
      try Self.check(entry, number: count, in: path)
      let isNew = names.insert(entry.name).inserted
      guard entry.isFile, !entry.isFinderData else { continue }
      let name = path + "/" + (entry.name ?? "(a name that is not UTF-8)")
      let member = ZIPMember(of: entries, size: entry.size)
      let source = ByteSource(member)
      let input: CaptureInput
      do {
        input = try CaptureInput(source, name: name)
      } catch {
        files.append(
          File(
            path: name, failure: error, isOutOfReach: member.failure != nil,
            hidesContent: source.hidesContent))
        continue
      }
      guard isNew, entry.name != nil else {
        throw InputError(name, "the recording has no name of its own", advice: "unzip the archive")
      }
      files.append(File(path: name, isProbe: input.isProbe))
      room -= min(entry.size, 1 << 48) * (input.isCompressed ? Self.compressedWeight : 1)
      guard room >= 0 else { throw InputError(path, ZIPMember.inflationFailure) }
    }
    files.sort { $0.path < $1.path }
  }

  /// The file at `path`, if that path leads through a ZIP archive.
  static func member(at path: String) throws(InputError) -> ZIPMember? {
    let bytes = path.utf8
    for slash in bytes.indices where bytes[slash] == UInt8(ascii: "/") {
      let archive = String(decoding: bytes[..<slash], as: UTF8.self)
      guard FileStatus(archive)?.kind == .file else { continue }
      let name = String(decoding: bytes[slash...].dropFirst(), as: UTF8.self)
      guard let entries = try? ZIPEntries(path: archive) else { return nil }
      while let entry = try entries.next() {
        if entry.name == name { return ZIPMember(of: entries, size: entry.size) }
      }
      throw InputError(path, "the ZIP archive holds no such file", advice: "check the path")
    }
    return nil
  }

  private static func check(_ entry: ZIPEntries.Entry, number: Int, in path: String)
    throws(InputError)
  {
    let folders = entry.name?.split(separator: "/") ?? []
    if folders.first == "Payload", folders.dropFirst().first?.hasSuffix(".app") == true {
      throw InputError(
        path, "not a capture but an app",
        advice: "give an .ipa with --app, and the capture without an option")
    }
    guard number <= entryLimit else {
      throw InputError(
        path, "more than \(entryLimit) entries, the limit for a ZIP archive of recordings",
        advice: "unzip it first")
    }
  }
}
