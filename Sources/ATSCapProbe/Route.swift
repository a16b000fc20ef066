package import ATSCapFacts

/// One `--connect-to HOST:PORT:ADDRESS:PORT`, as curl reads it. The handshake still names the host.
package struct Route: Equatable, Sendable {
  /// Nil matches every host, or every port.
  let host: HostName?
  let port: UInt16?
  /// Nil keeps the target's own.
  let newHost: HostName?
  let newPort: UInt16?

  package init(_ text: String) throws(InputError) {
    let fields = Self.fields(of: text)
    guard fields.count == 4,
      [fields[0], fields[2]].allSatisfy({ $0.isEmpty || HostName($0).isWellFormed }),
      [fields[1], fields[3]].allSatisfy({ $0.isEmpty || UInt16($0) ?? 0 > 0 })
    else {
      throw InputError(
        "--connect-to \(text)", "not HOST:PORT:ADDRESS:PORT",
        advice: "write it like api.example.com:443:127.0.0.1:8443, with IPv6 in brackets")
    }
    host = fields[0].isEmpty ? nil : HostName(fields[0])
    newHost = fields[2].isEmpty ? nil : HostName(fields[2])
    (port, newPort) = (UInt16(fields[1]), UInt16(fields[3]))
  }

  func matches(_ target: ProbeTarget) -> Bool {
    host ?? target.host == target.host && port ?? target.port == target.port
  }

  /// A route that only changes the port of every host leaves the recording to say where to connect.
  var choosesHost: Bool { host != nil || newHost != nil }

  /// Splits at the colons outside brackets, and drops the brackets.
  private static func fields(of text: String) -> [String] {
    var (fields, isInBrackets) = ([""], false)
    for character in text {
      switch character {
      case "[", "]": isInBrackets = character == "["
      case ":" where !isInBrackets: fields.append("")
      default: fields[fields.count - 1].append(character)
      }
    }
    return fields
  }
}
