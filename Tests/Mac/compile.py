#!/usr/bin/env python3
"""Compiles the sources for arm64 macOS on Debian or Ubuntu, against Darwin's C headers.

Usage: Tests/Mac/compile.py [COMPILER FLAG...]

The targets, their order, their settings and their libraries all come from Package.swift.
"""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

from darwin import Darwin

ROOT = Path(__file__).resolve().parents[2]
OUT = ROOT / ".build/mac-check"
ADVICE = "If the compiler lacks something that Apple's SDK has, declare that in Tests/Mac/StandIns."
FEATURE_FLAGS = {
    "enableExperimentalFeature": "-enable-experimental-feature",
    "enableUpcomingFeature": "-enable-upcoming-feature",
}


@dataclass
class Target:
    name: str
    kind: str
    folder: Path
    dependencies: list[str]
    flags: list[str]
    debian_packages: list[str]


def read_package() -> tuple[str, dict[str, Target]]:
    """Returns the oldest macOS that the package declares, and every target but the tests."""
    package = json.loads(subprocess.check_output(["swift", "package", "dump-package"], cwd=ROOT))
    targets = {}
    for entry in package["targets"]:
        if entry["type"] == "test":
            continue
        flags = []
        for setting in entry["settings"]:
            # A setting for release builds alone is left out, as this is a debug build.
            if setting.get("condition", {}).get("config") != "release":
                ((kind, value),) = setting["kind"].items()
                flags += ["-D" if kind == "define" else FEATURE_FLAGS[kind], value["_0"]]
        targets[entry["name"]] = Target(
            name=entry["name"],
            kind=entry["type"],
            folder=ROOT / entry.get("path", f"Sources/{entry['name']}"),
            dependencies=[value[0] for dependency in entry["dependencies"] for value in dependency.values()],
            flags=flags,
            debian_packages=[name for each in entry.get("providers", []) for name in each.get("apt", [[]])[0]],
        )
    (oldest,) = (each["version"] for each in package["platforms"] if each["platformName"] == "macos")
    return oldest, targets


def in_build_order(targets: dict[str, Target]) -> list[Target]:
    """Returns the targets under Sources, each after those that it depends on."""
    order = TopologicalSorter({name: target.dependencies for name, target in targets.items()}).static_order()
    return [targets[name] for name in order if targets[name].folder.is_relative_to(ROOT / "Sources")]


def headers_in(package: str) -> list[Path]:
    """A Debian package without headers, such as libpcap-dev, stands for those that it depends on."""
    files = map(Path, subprocess.check_output(["dpkg-query", "--listfiles", package], text=True).splitlines())
    if headers := [path for path in files if path.is_relative_to("/usr/include") and path.is_file()]:
        return headers
    depends = subprocess.check_output(["dpkg-query", "--show", "--showformat=${Depends}", package], text=True)
    return [header for name in re.findall(r"\S+-dev\b", depends) for header in headers_in(name)]


def borrow_headers(library: Target, darwin: Darwin) -> list[str]:
    """Copies a library's own headers, which are portable, and leaves Linux's out of reach."""
    for package in library.debian_packages:
        for path in headers_in(package):
            name = Path(*(part for part in path.relative_to("/usr/include").parts if not part.endswith("-linux-gnu")))
            if not (darwin.headers / name).exists():
                (OUT / "include" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, OUT / "include" / name)
    return ["-I", str(library.folder)]


def compile_c(target: Target, darwin: Darwin) -> list[str]:
    headers = target.folder / "include"
    for source in sorted(target.folder.rglob("*.c")):
        darwin.clang("-Wall", "-Werror", f"-I{OUT}/include", f"-I{headers}", "-c", source, "-o", OUT / "c.o")
    module_map = OUT / f"{target.name}.modulemap"
    module_map.write_text(f'module {target.name} {{ umbrella "{headers}" export * }}\n')
    return ["-Xcc", f"-fmodule-map-file={module_map}"]


def compile_swift(target: Target, darwin: Darwin, flags: list[str]) -> bool:
    """Returns whether the target compiles. If not, its declarations alone let later targets be checked."""
    arguments = [
        *sorted(target.folder.rglob("*.swift")),
        *("-module-name", target.name, "-emit-module-path", OUT / f"{target.name}.swiftmodule"),
        *("-package-name", "atscap", "-swift-version", "6", "-warnings-as-errors", "-import-module", "Clocks"),
        *([] if target.kind == "executable" else ["-parse-as-library"]),
        *target.flags,
        *flags,
    ]
    try:
        darwin.swift("-c", *arguments, "-o", OUT / "swift.o")
    except subprocess.CalledProcessError:
        darwin.swift("-emit-module", "-experimental-skip-all-function-bodies", *arguments)
        return False
    return True


def main() -> None:
    oldest, targets = read_package()
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    darwin = Darwin(f"arm64-apple-macos{oldest}", modules=OUT)
    darwin.prepare()

    flags = [*sys.argv[1:], "-Xcc", f"-I{OUT}/include"]
    ordered = in_build_order(targets)
    for target in ordered:
        if target.kind == "system":
            flags += borrow_headers(target, darwin)
    failed = []
    for target in ordered:
        if any(target.folder.rglob("*.c")):
            flags += compile_c(target, darwin)
        elif target.kind != "system" and not compile_swift(target, darwin, flags):
            failed.append(target.name)
    if failed:
        sys.exit(f"mac-check: errors in {', '.join(failed)}. {ADVICE}")
    print(f"All {len(ordered)} targets under Sources compile for {darwin.triple}.")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"mac-check: {Path(error.cmd[0]).name} failed. {ADVICE}")
