"""Makes the reports that the browser opens."""

import json
import plistlib
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = [
    *("--app", "Captures/ShopDemo.app"),
    *("--trust", "Captures/root.pem"),
    *("--config", "Captures/atscap.json"),
]
MANY = 2000
HOSTILE = "\"'></script></title><script>window.ran=1</script><img src=x onerror=window.ran=1>"


class Pages(NamedTuple):
    sample: Path
    lint: Path
    inconclusive: Path
    hostile: Path
    large: Path


def make_pages(atscap: Path, folder: Path) -> Pages:
    def save(name: str, status: int, *arguments: str) -> Path:
        command = [str(atscap), *arguments, "--output", name]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode != status:
            raise RuntimeError(f"{name}: exit status {done.returncode}: {done.stderr}")
        return folder / name

    (folder / "Captures").symlink_to(ROOT / "Captures")
    write_har(folder / "empty.har", [])
    write_har(
        folder / "large.har",
        [f"{'https' if n % 4 else 'http'}://h{n}.example.org/" for n in range(MANY)],
    )
    write_har(folder / "hostile.har", ["http://text.example.org/" + HOSTILE], agent=HOSTILE)
    sdk = {"name": HOSTILE, "domains": ["example.org"]}
    (folder / "hostile.json").write_text(json.dumps({"sdks": [sdk]}))
    policy = {"NSExceptionDomains": {HOSTILE: {HOSTILE: True}}}
    (folder / "hostile.plist").write_bytes(
        plistlib.dumps({"CFBundleShortVersionString": HOSTILE, "NSAppTransportSecurity": policy})
    )
    save("run-1.json", 0, "analyze", "Captures/run-1.pcapng", *SAMPLE)
    second_run = ["Captures/run-2.pcapng", *SAMPLE, "--baseline", "run-1.json"]
    hostile = ["hostile.har", "--app", "hostile.plist", "--config", "hostile.json"]
    return Pages(
        sample=save("sample.html", 1, "analyze", *second_run),
        lint=save("lint.html", 0, "lint", "Captures/ShopDemo.app"),
        inconclusive=save("inconclusive.html", 3, "analyze", "empty.har"),
        hostile=save("hostile.html", 1, "analyze", *hostile),
        large=save("large.html", 1, "analyze", "large.har"),
    )


def write_har(file: Path, urls: list[str], agent: str = "Shop/1 CFNetwork/3860") -> None:
    entries = [
        {
            "startedDateTime": f"2026-10-12T14:{n // 60 % 60:02}:{n % 60:02}.000Z",
            "request": {
                "method": "GET",
                "url": url,
                "headers": [{"name": "User-Agent", "value": agent}],
            },
            "response": {"status": 200, "headers": []},
        }
        for n, url in enumerate(urls)
    ]
    file.write_text(json.dumps({"log": {"version": "1.2", "entries": entries}}))
