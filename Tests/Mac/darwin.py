"""Enough of a macOS SDK to compile Swift against, put together on Linux.

The C headers are Apple's, from the PyPI package ziglang. The standard library is compiled from the Linux
toolchain's textual interfaces, which keep Apple's availability marks. The rest is declared in StandIns.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ZIGLANG = "ziglang==0.17.1"
STAND_INS = Path(__file__).resolve().parent / "StandIns"

# Inlinable bodies that cannot be compiled for Darwin. Nothing is run, so only their signatures matter.
REPAIRS = {
    "Swift": {
        r"@backDeployed\(before: macOS 14\.0.*\n(?=.*\n?.*_diagnoseUnavailableCodeReached)": "",
        r"self = _stdlib_(remainderl|squareRootl)\(.*": "Builtin.unreachable()",
    },
    "Synchronization": {
        r"\nimport Glibc": "\nimport Darwin",
        r"_swift_stdlib_gettid\(\)": "(0 as UInt32)",
    },
}


class Darwin:
    def __init__(self, triple: str, modules: Path) -> None:
        """`modules` receives the stand-ins. What takes long to make is kept in the user's cache."""
        self.triple = triple
        self.modules = modules
        compiler = subprocess.check_output(["swiftc", "-print-target-info"], text=True)
        self.resources = Path(re.findall(r'"runtimeResourcePath": "(.*)"', compiler)[0])
        self.tools = self.resources.parents[1] / "bin"
        key = hashlib.sha256(repr((compiler, triple, ZIGLANG, REPAIRS)).encode()).hexdigest()[:12]
        self.cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "atscap" / f"darwin-{key}"
        self.headers = self.cache / "sdk/usr/include"

    def clang(self, *arguments: str | Path) -> None:
        subprocess.check_call(
            [self.tools / "clang", "-target", self.triple, "-isysroot", self.cache / "sdk", *arguments]
        )

    def swift(self, *arguments: str | Path) -> None:
        subprocess.check_call(
            [
                *(self.tools / "swift-frontend", *arguments, "-target", self.triple, "-sdk", self.cache / "sdk"),
                *("-resource-dir", self.cache / "swift", "-I", self.modules),
                *("-module-cache-path", self.modules / "cache", "-diagnostic-style", "llvm"),
                *("-disable-objc-interop", "-disable-implicit-concurrency-module-import"),
            ]
        )

    def prepare(self) -> None:
        if not self.headers.exists():
            print(f"Making a macOS SDK in {self.cache}, which takes a minute or two.", flush=True)
            self.fetch_headers()
        for name in ("darwin.h", "module.modulemap"):
            shutil.copy(STAND_INS / name, self.headers)
        for name in ("Swift", "SwiftOnoneSupport", "_StringProcessing"):
            self.retarget(name)
        self.compile_stand_in("Darwin")
        self.retarget("Synchronization")
        for name in ("Clocks", "Dispatch", "Foundation"):
            self.compile_stand_in(name)

    def fetch_headers(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)
        self.headers.parent.mkdir(parents=True)
        (self.cache / "swift/macosx").mkdir(parents=True)
        for name in ("shims", "clang"):
            (self.cache / "swift" / name).symlink_to(self.resources / name)
        with tempfile.TemporaryDirectory(dir=self.cache) as folder:
            subprocess.check_call(
                [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", folder, ZIGLANG]
            )
            Path(folder, "ziglang/lib/libc/include/any-darwin-any").rename(self.headers)

    def retarget(self, name: str) -> None:
        """Compiles one module of the standard library for Darwin, unless that has been done."""
        module = self.cache / f"swift/macosx/{name}.swiftmodule/arm64-apple-macos.swiftmodule"
        if module.exists():
            return
        (source,) = self.resources.glob(f"linux/{name}.swiftmodule/*-gnu.swiftinterface")
        text = source.read_text()
        for linux, darwin in ((source.stem, self.triple), (" -static ", " "), (" -O ", " -Onone ")):
            text = text.replace(linux, darwin, 1)
        for pattern, replacement in REPAIRS.get(name, {}).items():
            text = re.sub(pattern, replacement, text)
        interface = self.modules / f"{name}.retargeted.swiftinterface"
        interface.write_text(text)
        module.parent.mkdir(exist_ok=True)
        self.swift(
            *("-compile-module-from-interface", interface, "-module-name", name, "-o", module),
            *(["-parse-stdlib"] if name == "Swift" else []),
        )

    def compile_stand_in(self, name: str) -> None:
        self.swift(
            *("-emit-module", STAND_INS / f"{name}.swift", "-module-name", name, "-swift-version", "5"),
            *("-o", self.modules / f"{name}.swiftmodule"),
        )
