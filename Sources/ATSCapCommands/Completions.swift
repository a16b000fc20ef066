/// Completion scripts.
enum Shell: String, CaseIterable {
  case bash, zsh, fish

  var script: String {
    switch self {
    case .bash: Self.bashScript
    case .zsh: Self.zshScript
    case .fish: Self.fishScript
    }
  }

  private static var names: String { allCases.map(\.rawValue).joined(separator: " ") }

  private static var bashScript: String {
    let cases = Command.allCases.map { command in
      let values = command.options.compactMap { option -> String? in
        switch option.value(in: command) {
        case .choice(let choices):
          "        \(option.flag)) words='\(choices.joined(separator: " "))' ;;"
        case .text: "        \(option.flag)) return ;;"
        case .file, .none: nil
        }
      }
      let flags = command.options.map(\.flag).joined(separator: " ")
      let operands =
        command == .completions ? "words='\(names)'" : "[[ $current == -* ]] && words='\(flags)'"
      return
        (["    \(command.rawValue))", "      case $previous in"] + values + [
          "        *) \(operands) ;;", "      esac ;;",
        ])
        .joined(separator: "\n")
    }
    return """
      _atscap() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
        COMPREPLY=()
        case ${COMP_WORDS[1]} in
      \(cases.joined(separator: "\n"))
        esac
        ((COMP_CWORD == 1)) && words='\(Command.allCases.map(\.rawValue).joined(separator: " ")) --help --version'
        [[ -n $words ]] && COMPREPLY=($(compgen -W "$words" -- "$current"))
        return 0
      }
      complete -o default -F _atscap atscap

      """
  }

  private static var zshScript: String {
    let cases = Command.allCases.map { command in
      let specs = command.options.map { option in
        let action =
          switch option.value(in: command) {
          case .none: ""
          case .file: ":file:_files"
          case .text(let name): ":\(name): "
          case .choice(let choices): ":choice:(\(choices.joined(separator: " ")))"
          }
        // The value follows a space, since zsh would leave the ~ of --output=~/x alone.
        return quoted(
          "\(option.isRepeatable ? "*" : "")\(option.flag)[\(option.summary)]\(action)"
        )
      }
      let operands = quoted(command == .completions ? "1:shell:(\(names))" : "*:file:_files")
      return "  \(command.rawValue)) _arguments \\\n    "
        + (specs + [operands]).joined(separator: " \\\n    ") + " ;;"
    }
    return """
      #compdef atscap
      if (( CURRENT == 2 )); then
        local -a commands=(
          \(Command.allCases.map { quoted("\($0.rawValue):\($0.summary)") }.joined(separator: "\n    "))
        )
        _describe command commands
        return
      fi
      shift words
      (( CURRENT-- ))
      case $words[1] in
      \(cases.joined(separator: "\n"))
      esac

      """
  }

  private static var fishScript: String {
    var lines = ["complete -c atscap -n '__fish_seen_subcommand_from completions' -f -a '\(names)'"]
    for command in Command.allCases {
      lines.append(
        "complete -c atscap -n __fish_use_subcommand -f -a \(command.rawValue) -d \(quoted(command.summary))"
      )
      for option in command.options {
        let argument =
          switch option.value(in: command) {
          case .none: ""
          case .file: " -r -F"
          case .text: " -x"
          case .choice(let choices): " -x -a '\(choices.joined(separator: " "))'"
          }
        lines.append(
          "complete -c atscap -n '__fish_seen_subcommand_from \(command.rawValue)' -l \(option.rawValue)\(argument) -d \(quoted(option.summary))"
        )
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  /// zsh and fish both read this way of putting a quote inside quotes.
  private static func quoted(_ text: String) -> String {
    "'" + text.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }
}
