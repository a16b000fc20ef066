package import ATSCapFacts

/// One file that was read.
package struct CaptureSummary: Equatable, Sendable {
  /// The path as given.
  package var name: String
  /// `pcap`, `pcapng`, `har` or `log`.
  package var format: String
  package var origin: Origin
  /// For a proxy's log, entries; for a device's, lines.
  package var packetCount: Int
  /// The figures below are for the whole recording, and stand with its first part.
  package var flowCount: Int?
  /// Whose rules were applied, such as `iOS 18.6`.
  package var os: String?
  /// Flows that the key log opened, of the encrypted ones. Absent without a key log.
  package var decryptedFlowCount: Int?
  package var encryptedFlowCount: Int?
  /// The executables whose traffic was looked for. Absent if every app's was judged.
  package var processes: [String]?
  /// True under `--all`, when the system's traffic was judged too.
  package var judgedEverything: Bool?
  /// For a device's log, whether the app wrote to it.
  package var holdsAppLines: Bool?

  package init(name: String, format: String, origin: Origin = .packets, packetCount: Int) {
    self.name = name
    self.format = format
    self.origin = origin
    self.packetCount = packetCount
  }
}
