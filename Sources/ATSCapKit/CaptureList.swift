import ATSCapCaptureFile
import ATSCapFacts
import ATSCapFiles

/// The capture files behind the paths that the user gave, each once.
struct CaptureList: Sendable {
  private(set) var files: [String] = []
  /// What `atscap probe` wrote is never a capture, wherever it lies.
  private(set) var probes: [String] = []
  /// The recordings that cannot be read, and the folders that may hold some.
  private var failures: [InputError] = []
  private var seen: Set<FileStatus.Identity> = []
  /// The ZIP archives that were looked through, whether or not they hold a recording.
  private(set) var archives: [String] = []

  /// Each file is looked into now, so that a wrong last one does not wait for the others.
  init(_ paths: [String], areParts: Bool) throws(InputError) {
    guard paths.count(where: { $0 == "-" }) <= 1 else {
      throw InputError(
        "-", "standard input can be read only once", advice: "save the captures as files")
    }
    for path in paths {
      switch path == "-" ? .special : FileStatus(path)?.kind {
      case .folder: try add(folder: path)
      // A pipe can be opened only once.
      case .special: files.append(path)
      case .file, .link, nil:
        guard let failure = add(file: path) else { continue }
        // A path that names nothing, or another kind of file, is a mistake in the command.
        guard FileStatus(path, followingLinks: false) != nil, isLostRecording(path) else {
          throw failure
        }
        failures.append(failure)
      }
    }
    if files.isEmpty, let first = failures.first { throw first }
    if areParts { sortByTime() }
  }

  /// Tells the recordings that were read from those that were not, the unopened ones included.
  /// It throws only if none was read.
  func sift<Output>(_ results: [Result<Output, InputError>]) throws(InputError) -> (
    outputs: [Output], gaps: [FileGap]
  ) {
    var (outputs, failures) = ([Output](), failures)
    for result in results {
      switch result {
      case .success(let output): outputs.append(output)
      case .failure(let error): failures.append(error)
      }
    }
    if outputs.isEmpty, let first = failures.first { throw first }
    return (outputs, failures.map(FileGap.init).uniqued(by: \.self))
  }

  private mutating func add(folder: String) throws(InputError) {
    let search = FolderSearch(folder)
    failures += search.failures
    var holdsAny = !search.failures.isEmpty
    for path in search.files {
      // Opening a pipe would wait for a writer that may never come.
      let isSpecial = FileStatus(path)?.kind == .special
      let failure = isSpecial ? InputError(path, "not a plain file") : add(file: path)
      guard failure == nil || isLostRecording(path) else { continue }
      if let failure { failures.append(failure) }
      holdsAny = true
    }
    guard !holdsAny else { return }
    let isBundle = [".app", ".app/", ".xcarchive", ".xcarchive/"].contains(where: folder.hasSuffix)
    throw InputError(
      folder, "the folder holds no capture",
      advice: isBundle ? "give an app with --app" : "give pcap or pcapng files, or a proxy's logs")
  }

  /// Returns why it is no capture, if it is none.
  private mutating func add(file path: String) -> InputError? {
    let status = FileStatus(path)
    do {
      if try CaptureInput(path: path).isProbe {
        probes.append(path)
        return nil
      }
    } catch {
      guard let status else {
        let isDangling = FileStatus(path, followingLinks: false) != nil
        return isDangling ? InputError(path, "the link leads nowhere") : error
      }
      do {
        guard let archive = try RecordingArchive(path: path) else { return error }
        return add(archive, at: path, isNew: seen.insert(status.identity).inserted)
      } catch {
        return error
      }
    }
    if status.map({ seen.insert($0.identity).inserted }) ?? true { files.append(path) }
    return nil
  }

  /// Returns why it is no capture, if it holds no recording.
  private mutating func add(_ archive: RecordingArchive, at path: String, isNew: Bool)
    -> InputError?
  {
    archives.append(path)
    let recordings = archive.files.filter {
      $0.failure == nil
        || RecordingName(path: $0.path)
          .suggestsRecording(isOutOfReach: $0.isOutOfReach, hidesContent: $0.hidesContent)
    }
    for file in recordings where isNew {
      if let failure = file.failure {
        failures.append(failure)
      } else if file.isProbe {
        probes.append(file.path)
      } else {
        files.append(file.path)
      }
    }
    guard recordings.isEmpty else { return nil }
    return InputError(path, "the ZIP archive holds no capture", advice: "give an app with --app")
  }

  /// Of the path that has just failed to open as a capture.
  private func isLostRecording(_ path: String) -> Bool {
    let name = RecordingName(path: path)
    if archives.last == path { return name.isOfRecording }
    return name.suggestsRecording(
      isOutOfReach: isOutOfReach(path),
      hidesContent: FileStatus(path)?.kind == .file && CaptureInput.hidesContent(ofFile: path))
  }

  /// A shell sorts `run.pcap10` before `run.pcap2`, and `tcpdump -W` reuses its first names. Parts
  /// that tell no time keep their places.
  private mutating func sortByTime() {
    let timed = files.enumerated().compactMap { place, path in
      path != "-" && FileStatus(path)?.kind != .special
        ? CaptureInput.startTime(ofFile: path).map { (start: $0, place: place, path: path) } : nil
    }
    for (slot, part) in zip(timed, timed.sorted(by: <)) { files[slot.place] = part.path }
  }
}

extension FileGap {
  /// A recording that could not be read at all.
  init(_ error: InputError) {
    // A finding escapes backticks, so that no captured text can pose as a command.
    let advice = error.advice.map { "; " + $0.filter { $0 != "`" } } ?? ""
    self.init(file: error.subject, .whole, cause: error.cause + advice)
  }
}
