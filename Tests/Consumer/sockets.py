#!/usr/bin/env python3
"""Check that only the probe's module can open a socket, and that ATSCapKit links neither it nor libssl.

Usage: sockets.py BUILD_FOLDER
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROBE, LIBSSL, KIT = "ATSCapProbe", "CATSCapSSL", "ATSCapKit"
NETWORK_SYMBOL = re.compile(
    r"^_?(socket|connect|getaddrinfo|gethostbyname|pcap_open_live|pcap_create|SSL_\w+|BIO_new_connect|OSSL_HTTP_\w+)\b"
    r"|URLSession|NWConnection"
)


def dependencies() -> dict[str, list[str]]:
    package = json.loads(subprocess.check_output(["swift", "package", "dump-package"], cwd=ROOT))
    return {
        target["name"]: [next(iter(use.values()))[0] for use in target["dependencies"]] for target in package["targets"]
    }


def linked_by(name: str, graph: dict[str, list[str]]) -> set[str]:
    return {name}.union(*(linked_by(use, graph) for use in graph[name]))


def network_symbols(folder: Path) -> list[str]:
    objects = sorted(folder.glob("*.o"))
    if not objects:
        sys.exit(f"{folder} holds no object file; build atscap first")
    words = subprocess.check_output(["nm", "-u", *objects], text=True).split()
    return sorted({word for word in words if NETWORK_SYMBOL.search(word) and not word.endswith(":")})


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build, graph = Path(sys.argv[1]), dependencies()
    faults = [f"{KIT} links {name}" for name in (PROBE, LIBSSL) if name in linked_by(KIT, graph)]
    for name in sorted(linked_by("atscap", graph) - {PROBE}):
        is_system_library = (ROOT / "Sources/System" / name / "module.modulemap").exists()
        if not is_system_library and (symbols := network_symbols(build / f"{name}.build")):
            faults.append(f"{name} calls {', '.join(symbols)}")
    if not network_symbols(build / f"{PROBE}.build"):
        faults.append(f"no socket was found in {PROBE}, so this check would find none elsewhere")
    if faults:
        sys.exit("\n".join(faults))
    print(f"Only {PROBE} can open a socket, and {KIT} links neither it nor libssl.")


if __name__ == "__main__":
    main()
