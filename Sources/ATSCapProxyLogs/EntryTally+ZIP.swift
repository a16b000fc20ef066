import ATSCapFacts
import ATSCapWire
import ATSCapZIP

extension EntryTally {
  /// Visits each file of a log that is a ZIP archive. One whose name means nothing to `parse` is
  /// counted as unread.
  func forEachFile<Name>(
    inZIP stream: any ByteStream, named parse: (Substring) -> Name?,
    _ visit: (Name, any ByteStream) -> Void
  ) throws(LogError) {
    do throws(InputError) {
      let entries = try ZIPEntries(stream: stream)
      while let entry = try entries.next() {
        guard entry.isFile, !entry.isFinderData else { continue }
        let file = ZIPMember(of: entries)
        if let name = entry.fileName.flatMap(parse) { visit(name, file) } else { addUnknownFile() }
        if let failure = file.failure { throw InputError("", failure) }
      }
    } catch {
      throw .other("cannot be read, as \(error.cause)")
    }
  }
}

extension ZIPEntries {
  /// The names of the files whose headers lie in `start`, if that begins a ZIP archive.
  static func fileNames(inStart start: Reader) -> [Substring] {
    guard begins(start), let entries = try? ZIPEntries(stream: MemoryStream([UInt8](start))) else {
      return []
    }
    return sequence(state: entries) { try? $0.next() }.compactMap(\.fileName)
  }
}
