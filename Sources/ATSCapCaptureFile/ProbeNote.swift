package import ATSCapFacts
import ATSCapWire

/// What a probe file says of one target besides its packets, in a comment of the section header:
/// `target=a.example:443 ending=answered time=1767225600 ports=49152,49153`.
package struct ProbeNote: Equatable, Sendable {
  /// As the program that wrote a pcapng file, it marks the file as a probe.
  package static let application: StaticString = "atscap probe"

  /// Whether these first bytes of a pcapng file have that mark as their first option.
  static func marks(_ start: Reader) -> Bool { start.dropFirst(28).hasPrefix(application) }

  package var target: ProbeTarget
  package var ending: ProbeEnding
  package var time: Timestamp
  /// The client's port on each connection, the narrowest offer first.
  package var ports: [UInt16]

  package init(target: ProbeTarget, ending: ProbeEnding, time: Timestamp, ports: [UInt16]) {
    self.target = target
    self.ending = ending
    self.time = time
    self.ports = ports
  }

  /// Fields that a later release adds are passed over.
  package init?(comment: String) {
    func field(_ name: String) -> String? {
      comment.split(separator: " ").first { $0.hasPrefix(name + "=") }
        .map { String($0.dropFirst(name.count + 1)) }
    }
    guard let authority = field("target").flatMap(Authority.init), let port = authority.port,
      let ending = field("ending").flatMap(ProbeEnding.init),
      let seconds = field("time").flatMap({ Int($0) }),
      let ports = field("ports")?.split(separator: ",").map({ UInt16($0) }), !ports.contains(nil)
    else { return nil }
    self.init(
      target: ProbeTarget(host: authority.host, port: port), ending: ending,
      time: Timestamp(seconds: seconds), ports: ports.compactMap(\.self))
  }

  package var comment: String {
    "target=\(target) ending=\(ending.rawValue) time=\(time.seconds) ports="
      + ports.map(String.init).joined(separator: ",")
  }
}
