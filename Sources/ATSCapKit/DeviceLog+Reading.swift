import ATSCapCaptureFile
import ATSCapDeviceLogs
import ATSCapFacts
import ATSCapFiles
import ATSCapWire

extension DeviceLog {
  /// Reads a file, or standard input for `-`.
  init(path: String, onRead: @escaping (Int) -> Void) throws(InputError) {
    if FileStatus(path)?.kind == .folder {
      let isArchive = path.hasSuffix(".logarchive") || path.hasSuffix(".logarchive/")
      throw InputError(
        path, isArchive ? "a log archive, which only Apple's tools read" : "is a folder",
        advice: isArchive ? "save what `log show` prints of it" : "give each log with --log")
    }
    let input = try TextInput(path: path, onRead: onRead)
    let opening = input.opening
    var reader = try LogReader(opening: Reader(opening), name: input.name)
    let failure = input.read { reader.receive($0) }
    self = reader.finish()
    if let failure { gaps.append(FileGap(file: name, .rest, cause: failure)) }
  }
}
