#!/usr/bin/env python3
"""Checks that ATSCapKit still has the public API of the last release.

Usage: Tests/Consumer/api.py BUILD_FOLDER [--print]

At a release, replace released-api.txt with the output of --print.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def public_api(build: Path) -> set[str]:
    """Returns one line for each public declaration and conformance of the built module."""
    build = build.resolve()
    triple = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    # SwiftPM writes a module map for each target in C. Those of the system libraries are in the sources.
    maps = [*build.glob("C*.build/module.modulemap"), *HERE.parents[1].glob("Sources/System/*/module.modulemap")]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call(
            [
                *("swift", "symbolgraph-extract", "-module-name", "ATSCapKit", "-target", triple),
                *("-skip-synthesized-members", "-output-dir", folder, "-I", build / "Modules"),
                *(f"-I{path.parent}" for path in maps),
            ]
        )
        graph = json.loads(Path(folder, "ATSCapKit.symbols.json").read_text())

    names = {symbol["identifier"]["precise"]: symbol["pathComponents"] for symbol in graph["symbols"]}
    declarations = {
        ".".join(symbol["pathComponents"][:-1] or ["ATSCapKit"])
        + ": "
        + "".join(part["spelling"] for part in symbol["declarationFragments"])
        for symbol in graph["symbols"]
    }
    conformances = {
        f"{'.'.join(names[link['source']])}: conforms to {link['targetFallback']}"
        for link in graph["relationships"]
        if link["kind"] == "conformsTo"
    }
    return declarations | conformances


def breaks(released: set[str], current: set[str]) -> list[str]:
    """Anything may be added but a case of a released enum, which breaks its users' switches."""
    enums = {line.partition(": case ")[0] for line in released if ": case " in line}
    new_cases = {line for line in current - released if line.partition(": case ")[0] in enums}
    return [f"gone or changed: {line}" for line in sorted(released - current)] + [
        f"new case: {line}" for line in sorted(new_cases)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks ATSCapKit against its released API.")
    parser.add_argument("build", type=Path, help="such as .build/release")
    parser.add_argument("--print", action="store_true", help="print the API instead")
    options = parser.parse_args()
    current = public_api(options.build)
    if options.print:
        print("\n".join(sorted(current)))
        return
    released = set((HERE / "released-api.txt").read_text().splitlines())
    if found := breaks(released, current):
        sys.exit("\n".join(["ATSCapKit breaks its released API:", *found]))
    print(f"ATSCapKit keeps all {len(released)} declarations and conformances of the release.")


if __name__ == "__main__":
    main()
