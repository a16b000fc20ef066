"""Runs the Makefile and .ci/setup on a mock of a Mac."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
XCODE = "swift-driver version: 1.127.8 Apple Swift version {0} (swiftlang-{0}.0.19.9 clang-1700.3.19.1)"


class MockMac(unittest.TestCase):
    def setUp(self) -> None:
        self.place = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.place)
        self.programs = self.place / "bin"
        self.programs.mkdir()
        for name in ("make", "sed"):
            (self.programs / name).symlink_to(str(shutil.which(name)))
        self.mock("uname", "echo Darwin")
        self.mock("brew", f'if [ "$1" = --prefix ]; then echo "{self.place}"; else echo "brew $*"; fi')
        self.mock("swift", f"echo '{XCODE.format('6.3')}'")

    def mock(self, name: str, body: str) -> None:
        (self.programs / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.programs / name).chmod(0o755)

    def make(self, *arguments: str) -> tuple[int, str]:
        result = subprocess.run(
            [self.programs / "make", *arguments],
            cwd=ROOT,
            env={"PATH": str(self.programs), "HOME": "/Users/me"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        return result.returncode, result.stdout

    def test_installs_only_what_is_missing(self) -> None:
        (self.place / "opt/zstd").mkdir(parents=True)
        status, output = self.make("setup")
        command, verb, *formulae = output.splitlines()[-1].split()
        self.assertEqual((status, command, verb), (0, "brew", "install"))
        self.assertLessEqual({"pkgconf", "openssl@3", "libarchive"}, set(formulae))
        self.assertEqual({"zstd", "-"} & set(formulae), set())

        self.mock("pkg-config", "exit 1")
        for formula in formulae:
            (self.place / "opt" / formula).mkdir(exist_ok=True)
        self.assertEqual(self.make("setup"), (0, ""))

    def test_asks_for_homebrew(self) -> None:
        (self.programs / "brew").unlink()
        status, output = self.make("setup")
        self.assertEqual(status, 2)
        self.assertIn("needs Homebrew", output)

    def test_an_old_swift_stops_make_with_one_line(self) -> None:
        for banner, found in [(XCODE.format("6.2"), "6.2"), ("Swift version 5.10.1", "5.10"), ("no tools", "none")]:
            self.mock("swift", f"echo '{banner}'")
            for goal in ("demo", "test", "install", "lint"):
                with self.subTest(banner=banner, goal=goal):
                    status, output = self.make(goal)
                    self.assertEqual((status, len(output.splitlines())), (2, 1), output)
                    self.assertRegex(output, rf"needs Swift 6\.3 \(Xcode 26\.4 or later, .* has {found}\.")

    def test_a_newer_swift_will_do(self) -> None:
        for version in ("6.3.1", "6.4-dev", "6.10", "7.0"):
            self.mock("swift", f"echo 'Swift version {version} (swift-RELEASE)'")
            self.assertEqual(self.make("setup")[0], 0, version)

    def test_a_tilde_is_the_home_folder(self) -> None:
        for settings, folder in [
            (["PREFIX=~/a b"], "/Users/me/a b"),
            (["PREFIX=~"], "/Users/me/"),
            (["PREFIX=/opt/~"], "/opt/~"),
            (["DESTDIR=~/stage", "PREFIX=/usr"], "/Users/me/stage/usr"),
        ]:
            self.assertIn(f'cd "{folder}" ', self.make("--dry-run", "uninstall", *settings)[1])

    def test_a_tilde_that_cannot_be_expanded_is_refused(self) -> None:
        for settings in (["PREFIX=~you/a"], ["PREFIX=~/a", "HOME="]):
            status, output = self.make("--dry-run", "install", *settings)
            self.assertEqual(status, 2)
            self.assertIn("Give the full path", output)
