import ATSCapReporting

enum Help {
  static var overview: String {
    var page = Page()
    page.paragraph("atscap: \(Command.purpose).", indent: 0)
    page.heading("Commands")
    page.definitions(Command.allCases.map { ($0.rawValue, $0.summary) })
    page.heading("Examples")
    for command in [Command.analyze, .explain, .lint] {
      page.paragraph(command.examples.first ?? "")
    }
    page.blankLine()
    page.paragraph(
      "`atscap COMMAND --help` lists a command's options; `atscap --version` the libraries in use.",
      indent: 0)
    return page.text
  }

  static func text(for command: Command) -> String {
    var page = Page()
    page.paragraph("Usage: \(command.usage)", indent: 0)
    page.blankLine()
    for sentence in [command.summary, command.detail].compactMap(\.self) {
      page.paragraph(sentence, indent: 0, hanging: 0)
    }
    page.heading("Options")
    page.definitions(command.options.map { ($0.synopsis(in: command), $0.help(in: command)) })
    page.heading("Examples")
    for example in command.examples { page.paragraph(example) }
    if command.givesReport {
      page.heading("Exit status")
      page.definitions(Command.exitStatuses.map { ($0, $1) })
    }
    return page.text
  }
}
