"""Finds what works on Linux but not with a Mac's bash 3.2, make 3.81, zsh and BSD tools."""

import re
import subprocess

GNU_ONLY = [
    r"\b(nproc|tac|timeout|sha\d+sum|md5sum|getent|flock)\s",
    r"\b(sed\s+(-\w+\s+)*-[a-zA-Z]*i|grep\s+(-\w+\s+)*-[a-zA-Z]*P|stat\s+-c|date\s+-d|head\s+-n\s*-\d)",
    r"\b((?<!pip )(?<!apt-get )install\s+(\S+\s+)*-[a-zA-Z]*[DTt]|(cp|mv|ln)\s+(-\w+\s+)*-[a-zA-Z]*[Tt])\b",
    r"\b(cp|mv|rm|ln|mkdir|(?<!pip )(?<!apt-get )install|sed|head|tail|cut|tr|wc|xargs|chmod)\s+(-\w+\s+)*--[a-z]",
    r"\bfind\s.*\s-(printf|regextype)\b",
    r"\bsed\s.*\\[|+?swb]",
]
NEWER_MAKE = [
    r"^\.(ONESHELL|SHELLFLAGS|RECIPEPREFIX)\b",
    r"^\w+\s*(!=|:::?=)",
    r"^(undefine|private)\s",
    r"^[^\t].*&:",
    r"\$\((file|let|intcmp)\s",
]


def matches(patterns: list[str], text: str) -> list[str]:
    code = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    return [line.strip() for line in code if any(re.search(pattern, line) for pattern in patterns)]


def cases_in_substitutions(script: str) -> list[str]:
    """bash 3.2 finds the end of `$(` by counting parentheses, so the `)` of a pattern ends it early."""
    found = []
    for start in re.finditer(r"\$\(", script):
        depth, end = 1, start.end()
        while depth and end < len(script):
            depth += {"(": 1, ")": -1}.get(script[end], 0)
            end += 1
        found += re.findall(r"\bcase\s+\S+\s+in\b", script[start.end() : end])
    return found


def script_faults(script: str) -> list[str]:
    """shellcheck refuses the syntax of newer shells only in a script that asks for sh."""
    first_line = script.partition("\n")[0]
    shell = [] if first_line == "#!/bin/sh" else [first_line]
    return shell + cases_in_substitutions(script) + matches(GNU_ONLY, script)


def makefile_faults(makefile: str) -> list[str]:
    return cases_in_substitutions(makefile) + matches(GNU_ONLY + NEWER_MAKE, makefile)


def page_faults(page: str) -> list[str]:
    """At zsh's prompt, `#` starts no comment, and a pattern that matches no file is an error."""
    faults = []
    for block in re.findall(r"^ *```(?:sh|bash|zsh|shell)\n(.*?)^ *```", page, re.MULTILINE | re.DOTALL):
        unquoted = re.sub(r"""'[^']*'|"[^"]*"|\\.|\$\{[^}]*\}|\$\?""", "Q", block)
        faults += [line for line in unquoted.splitlines() if re.search(r"(^|\s)#|\?|\[\S", line)]
        faults += cases_in_substitutions(block) + matches(GNU_ONLY, block)
        faults += subprocess.run(
            ["zsh", "-fnc", block], capture_output=True, text=True, check=False
        ).stderr.splitlines()
    return faults
