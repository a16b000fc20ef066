import ATSCapFacts

/// A command line, checked against the option table.
struct Invocation {
  let command: Command
  private(set) var operands: [String] = []
  private var values: [Option: [String]] = [:]

  /// Takes `--name value`, `--name=value` and, before operands that begin with a dash, `--`.
  init(_ command: Command, arguments: [String]) throws(InputError) {
    self.command = command
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      }
      guard argument.hasPrefix("-"), argument != "-" else {
        // Editors and chat tools turn two hyphens into a dash.
        if let first = argument.first, "–—".contains(first) {
          throw unknown("--" + argument.dropFirst(), typed: argument)
        }
        operands.append(argument)
        continue
      }
      try readOption(argument, rest: &rest)
    }
    if !has(.help) { try checkOperands() }
  }

  func has(_ option: Option) -> Bool { values[option] != nil }
  func all(_ option: Option) -> [String] { values[option] ?? [] }
  subscript(option: Option) -> String? { values[option]?.last }

  /// The parser has checked that the value is one of the choices.
  func choice<Choice: RawRepresentable<String>>(_ option: Option) -> Choice? {
    self[option].flatMap(Choice.init)
  }

  private mutating func readOption(_ argument: String, rest: inout ArraySlice<String>)
    throws(InputError)
  {
    let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(
      String.init)
    let name = parts.first ?? argument
    guard
      let option = command.options.first(where: {
        $0.flag == name || $0.letter.map { "-\($0)" } == name
      })
    else { throw unknown(name, typed: name) }
    let kind = option.value(in: command)
    guard kind != .none else {
      guard parts.count == 1 else {
        throw InputError(name, "takes no value", advice: "leave out the = and what follows")
      }
      values[option] = []
      return
    }
    let attached = parts.dropFirst().first
    guard var value = attached ?? rest.popFirst(), !value.isEmpty,
      attached != nil || !value.hasPrefix("--")
    else {
      throw InputError(name, "needs a value", advice: "write \(option.synopsis(in: command))")
    }
    if case .choice(let choices) = kind {
      value = value.asciiLowercased
      guard choices.contains(value) else {
        let advice =
          value.closest(in: choices).map { "did you mean \($0)?" }
          ?? "give \(choices.listed(conjunction: "or"))"
        throw InputError(
          "\(name) \(value)", "no such choice for \(command.rawValue)", advice: advice)
      }
    }
    guard option.isRepeatable || !has(option) else {
      throw InputError(name, "is given twice", advice: "keep one")
    }
    values[option, default: []].append(value)
  }

  private func unknown(_ name: String, typed: String) -> InputError {
    if name == "-o" || name == Option.output.flag {
      return InputError(
        typed, "\(command.rawValue) writes only to standard output", advice: "redirect that with >")
    }
    let flags = command.options.map(\.flag)
    let spelt = "--" + name.drop { $0 == "-" }
    if let other = Command.allCases.first(where: { $0.options.contains { $0.flag == spelt } }),
      !flags.contains(spelt)
    {
      return InputError(
        typed, "not an option of \(command.rawValue)",
        advice: "it belongs to `atscap \(other.rawValue)`")
    }
    let guess =
      spelt.closest(in: flags)
      ?? flags.first { spelt.count > 4 && ($0.hasPrefix(spelt) || spelt.hasPrefix($0)) }
    return InputError(
      typed, "no such option",
      advice: guess.map { "did you mean \($0)?" } ?? "see `atscap \(command.rawValue) --help`")
  }

  private mutating func checkOperands() throws(InputError) {
    // `lint` takes its app either way.
    if command == .lint, let app = values.removeValue(forKey: .app) { operands += app }
    let advice = "usage: \(command.usage)"
    let limit = command.operand.map { $0.hasSuffix("...") ? Int.max : 1 } ?? 0
    if let extra = operands.dropFirst(limit).first {
      throw InputError(extra, "one argument too many", advice: advice)
    }
    if operands.isEmpty, !has(.log), let operand = command.operand {
      throw InputError(command.rawValue, "needs \(operand.filter { $0 != "." })", advice: advice)
    }
  }
}
