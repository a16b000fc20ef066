"""Device logs of any size, in which every task and connection is new, as in a real one."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import FAIL, Run, run

HOSTS = 500
OTHER_MESSAGE = "Application process state changed for com.example.shop: running-active, visibility is foreground"


def as_text(process: str, message: str) -> str:
    return f"2026-03-09 10:21:07.009088-0800 0x19046  Default  0x0  4211  0  {process}: (CFNetwork) {message}\n"


def as_json(process: str, message: str) -> str:
    record = {
        "messageType": "Default",
        "formatString": "%{public}@",
        "subsystem": "com.apple.CFNetwork",
        "threadID": 102470,
        "backtrace": {"frames": [{"imageOffset": 203948, "imageUUID": "5C1F0B7E-92A4-3D68-B0C3-7E41A9D2F586"}]},
        "processImagePath": f"/private/var/containers/Bundle/Application/{process}.app/{process}",
        "timestamp": "2026-03-09 10:21:07.009088-0800",
        "eventMessage": message,
        "processID": 4211,
    }
    return json.dumps(record) + "\n"


STYLES: dict[str, Callable[[str, str], str]] = {"default": as_text, "ndjson": as_json}


def messages(number: int) -> Iterator[str]:
    """One load that succeeds, and one that is refused."""
    task = f"Task <{number:08X}-3329-463F-BFB9-D72CF11D6898>"
    yield f"[C{number} Hostname#e9b65dad:443 tcp, url: https://api.example.com/{number}, tls] start"
    yield f"{task}.<1> setting up Connection {number}"
    yield f"{task}.<1> finished successfully"
    yield f"Cannot start load of {task}.<2> since it does not conform to ATS policy"
    yield (
        f"{task}.<2> finished with error [-1022] Error Domain=NSURLErrorDomain Code=-1022 "
        f"UserInfo={{NSErrorFailingURLKey=http://h{number % HOSTS}.example.com/{number}}}"
    )


def write(style: str, size_mb: float, path: Path) -> int:
    """Returns how many loads were refused. One line in twenty is about the network."""
    line = STYLES[style]
    noise = "".join(line(f"daemon{index}d", OTHER_MESSAGE) for index in range(95))
    refused = written = 0
    with path.open("w") as out:
        while written < size_mb * 1e6:
            written += out.write("".join(line("Shop", message) for message in messages(refused)) + noise)
            refused += 1
    return refused


def analyze(atscap: Path, path: Path, refused: int) -> Run:
    """Stops the benchmark if atscap's count is wrong."""
    report = path.with_suffix(".json")
    result = run([atscap, "analyze", "--log", path, "--format", "json"], report, accepted=[FAIL])
    found = sum(refusal["count"] for refusal in json.loads(report.read_bytes())["refusals"])
    if found != refused:
        sys.exit(f"{path.name}: atscap found {found} refused loads, but it holds {refused}")
    return result
