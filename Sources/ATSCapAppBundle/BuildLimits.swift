import ATSCapFacts

/// The most that a build may hold.
struct BuildLimits {
  /// Files and folders.
  var entries = 250_000
  /// All the property lists and manifests together, once inflated.
  var bytesRead = 64 << 20
  /// `PATH_MAX` on Apple's systems, which could not install a longer one.
  var pathLength = 1024
  /// The names in one path.
  var depth = 32
  /// One binary or script, which is held in memory. Beyond this and the next two, a file is left
  /// unread and the run goes on.
  var fileSize = 1 << 30
  /// All binaries, scripts and settings files together.
  var bytesScanned = 4 << 30
  /// The hosts that they name.
  var hostsKept = 500_000
}

/// Counts what a tree has taken in, and throws at a limit.
struct Tally {
  let limits: BuildLimits
  let origin: String
  /// The limit that was reached. It ends the reading, unlike a fault in one file.
  private(set) var excess: InputError?
  private var entries = 0
  private var bytesRead = 0

  init(limits: BuildLimits, origin: String) {
    self.limits = limits
    self.origin = origin
  }

  mutating func countEntry(pathLength: Int = 0, depth: Int = 0) throws(InputError) {
    entries += 1
    try check(entries: entries)
    if pathLength > limits.pathLength { throw reach("\(limits.pathLength) bytes in one path") }
    if depth > limits.depth { throw reach("\(limits.depth) levels of folders") }
  }

  mutating func check(entries count: Int) throws(InputError) {
    if count > limits.entries { throw reach("\(limits.entries) files and folders") }
  }

  mutating func count(bytes: Int) throws(InputError) {
    bytesRead += bytes
    if bytesRead > limits.bytesRead {
      throw reach("\(limits.bytesRead >> 20) MiB of property lists")
    }
  }

  private mutating func reach(_ limit: String) -> InputError {
    let error = InputError(
      origin, "holds more than \(limit), which is the limit",
      advice: "give the app's Info.plist instead")
    excess = error
    return error
  }
}
