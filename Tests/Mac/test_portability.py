"""Holds the project's scripts, Makefile and manual to what a Mac has."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from portability import makefile_faults, page_faults, script_faults

ROOT = Path(__file__).resolve().parents[2]


def project_files() -> list[Path]:
    files = []
    for folder, subfolders, names in os.walk(ROOT):
        subfolders[:] = set(subfolders) - {".git", ".build", ".ruff_cache", "dist"}
        files += [path for name in names if (path := Path(folder, name)).is_file()]
    return sorted(files)


def shell_scripts() -> list[Path]:
    return [path for path in project_files() if re.match(rb"#!.*\b(ba|z)?sh\b", path.read_bytes())]


class Project(unittest.TestCase):
    def test_scripts_pass_shellcheck(self) -> None:
        self.assertIn(ROOT / ".ci/setup", shell_scripts())
        result = subprocess.run(["shellcheck", *shell_scripts()], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_scripts_suit_a_mac(self) -> None:
        for script in shell_scripts():
            with self.subTest(script):
                self.assertEqual(script_faults(script.read_text()), [])

    def test_makefile_suits_a_mac(self) -> None:
        self.assertEqual(makefile_faults((ROOT / "Makefile").read_text()), [])

    def test_blocks_can_be_pasted_into_zsh(self) -> None:
        pages = [path for path in project_files() if path.suffix == ".md"]
        self.assertIn(ROOT / "README.md", pages)
        for page in pages:
            with self.subTest(page):
                self.assertEqual(page_faults(page.read_text()), [])


class Checks(unittest.TestCase):
    """Each check finds the fault that it is for."""

    def test_scripts(self) -> None:
        self.assertEqual(script_faults("#!/bin/bash\n"), ["#!/bin/bash"])
        self.assertEqual(script_faults("#!/bin/sh\ncase $(uname) in a) sed -n p ;; esac\n"), [])
        for line in [
            'x=$(echo "$(id)" | while read -r a; do\n  case $a in\n  b) ;;\n  esac\ndone)',
            "make -j$(nproc --all)",
            "sed -i s/a/b/ file",
            r"sed 's/a\|b//'",
            "install -m 755 -D a b",
            "cp --parents a b",
            "find . -printf %p",
        ]:
            with self.subTest(line):
                self.assertEqual(len(script_faults(f"#!/bin/sh\n{line}\n")), 1)

    def test_makefiles(self) -> None:
        for line in [".ONESHELL:", "A != date", "undefine A", "a b &: c", "A = $(file <b)", "\t$$(case a in a) esac)"]:
            with self.subTest(line):
                self.assertEqual(len(makefile_faults(line)), 1)

    def test_pages(self) -> None:
        self.assertEqual(page_faults("# A\n```sh\nopen 'a?b #c' \"${d[@]}\" e#f\n```\n```swift\n#if A\n```\n"), [])
        for line in ["make demo  # shows it", "# First", "atscap explain http://a/?b", "ping [::1]", "atscap <file>"]:
            with self.subTest(line):
                self.assertEqual(len(page_faults(f"```sh\n{line}\n```\n")), 1)
