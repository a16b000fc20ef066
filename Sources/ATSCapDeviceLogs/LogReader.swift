package import ATSCapFacts
package import ATSCapWire

/// Reads a device's log, as UTF-8, in pieces of any size, in memory that does not grow with the log.
package struct LogReader {
  /// How much of its start decides what kind of file it is.
  private static let openingLength = 16 << 10
  /// For a line, and for a JSON record. The system cuts a message at 32 KiB.
  package static let lineLimit = 1 << 20
  /// For refusals that differ in process, host or cause.
  package static let refusalLimit = 4096

  private var layout: any LogLayout
  private var joiner: RefusalJoiner

  /// `opening` is the start of the file, which `receive` must be given too.
  package init(opening: Reader, name: String) throws(InputError) {
    let text = opening.prefix(Self.openingLength)
    if let error = InputError(name, ifNoLog: text) { throw error }
    joiner = RefusalJoiner(name: name)
    layout = JSONLog.begins(text) ? JSONLog() : TextLog()
  }

  package mutating func receive(_ bytes: Reader) {
    layout.receive(bytes, into: &joiner)
  }

  package mutating func finish() -> DeviceLog {
    layout.finish(into: &joiner)
    return joiner.finish()
  }
}

/// One way of saving messages.
protocol LogLayout {
  mutating func receive(_ bytes: Reader, into joiner: inout RefusalJoiner)
  mutating func finish(into joiner: inout RefusalJoiner)
}
