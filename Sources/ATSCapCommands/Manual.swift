import ATSCapReporting

/// The man page, in roff.
enum Manual {
  static var text: String {
    var lines = [
      #".TH ATSCAP 1 "" "atscap \#(toolVersion)" "User Commands""#, ".SH NAME",
      #"atscap \- \#(Command.purpose)"#, ".SH SYNOPSIS", ".nf",
    ]
    lines +=
      Command.allCases.map { escaped($0.usage) } + [
        escaped("atscap --version"), ".fi", ".SH COMMANDS",
      ]
    for command in Command.allCases {
      let flags = command.options.filter { $0 != .help }.map(\.flag).joined(separator: ", ")
      lines +=
        [".SS \(command.rawValue)"]
        + [command.summary, command.detail].compactMap(\.self).map(escaped)
      if !flags.isEmpty { lines += [".PP", escaped("Options: \(flags).")] }
      lines += [".PP", ".RS", ".nf"] + command.examples.map(escaped) + [".fi", ".RE"]
    }
    lines.append(".SH OPTIONS")
    for option in Option.allCases {
      lines += definition(option.synopsis(in: .analyze), option.help(in: .analyze))
    }
    lines.append(".SH EXIT STATUS")
    for (status, meaning) in Command.exitStatuses { lines += definition(status, meaning) }
    lines += [".PP", "Only analyze, probe, lint and report give 1 or 3.", ".SH ENVIRONMENT"]
    lines += definition("NO_COLOR", "If set and not empty, the table has no colour.")
    lines += definition(
      "SSL_CERT_DIR",
      "A folder of root certificates that servers do not send, prepared with openssl rehash.")
    lines += definition("SSL_CERT_FILE", "A PEM file of such roots, for those the folder lacks.")
    return lines.joined(separator: "\n") + "\n"
  }

  private static func definition(_ term: String, _ meaning: String) -> [String] {
    [".TP", #"\fB\#(escaped(term))\fR"#, escaped(meaning)]
  }

  private static func escaped(_ text: String) -> String {
    let escapes: [Character: String] = ["-": #"\-"#, "'": #"\(aq"#, "~": #"\(ti"#]
    return #"\&"# + text.map { escapes[$0] ?? String($0) }.joined()
  }
}
