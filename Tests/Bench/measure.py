"""Runs atscap and its peers, and takes their time and memory."""

import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
MAXRSS_PER_MIB = 1 << 20 if sys.platform == "darwin" else 1 << 10
PASS, FAIL, INCONCLUSIVE = 0, 1, 3

Command = Sequence[str | Path]


class Run(NamedTuple):
    seconds: float
    mib: float
    cpu_seconds: float


class Capture(NamedTuple):
    """A file, and what it truly holds."""

    path: Path
    hosts: int
    flows: int


def generate(workload: str, size_mb: float, folder: Path) -> Capture:
    # In a process of its own, because a child's peak memory starts from its parent's.
    path = folder / f"{workload}-{size_mb:g}.pcap"
    truth: dict[str, int] = json.loads(
        subprocess.check_output([sys.executable, HERE / "workload.py", workload, str(size_mb), path])
    )
    return Capture(path, truth["hosts"], truth["tls"] + truth["quic"] + truth["http"])


def analyze(atscap: Path, capture: Capture, *options: str | Path) -> Run:
    """Stops the benchmark if atscap's counts are wrong: a fast wrong answer is worth nothing."""
    report = capture.path.with_suffix(".json")
    command: Command = [atscap, "analyze", capture.path, "--trust", HERE / "templates/root.pem", "--format", "json"]
    result = run([*command, *options], report, accepted=(PASS, FAIL, INCONCLUSIVE))
    hosts = json.loads(report.read_bytes()).get("hosts", [])
    found, expected = (len(hosts), sum(host["flowCount"] for host in hosts)), (capture.hosts, capture.flows)
    if found != expected:
        sys.exit(f"{capture.path.name}: atscap found (hosts, flows) = {found}, but it holds {expected}")
    return result


def run(command: Command, output: Path = Path(os.devnull), accepted: Sequence[int] = (0,)) -> Run:
    with output.open("wb") as out, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=out, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in accepted:
            errors.seek(0)
            sys.exit(f"{command[0]} ended with status {child.returncode}: {errors.read().decode(errors='replace')}")
    return Run(seconds, usage.ru_maxrss / MAXRSS_PER_MIB, usage.ru_utime + usage.ru_stime)


def medians(jobs: dict[str, Callable[[], Run]], rounds: int = 3) -> dict[str, Run]:
    """Each job's median times and highest peak. The jobs take turns, so that a busy spell slows them alike."""
    results = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {
        name: Run(
            statistics.median(runs[name].seconds for runs in results),
            max(runs[name].mib for runs in results),
            statistics.median(runs[name].cpu_seconds for runs in results),
        )
        for name in jobs
    }


def installed(program: str, package: str) -> bool:
    found = shutil.which(program) is not None
    if not found:
        print(f"Skipped {program}: install the Debian package {package}.\n")
    return found


def build_bare_loop(folder: Path) -> Path | None:
    if not installed("cc", "gcc"):
        return None
    program = folder / "floor"
    if subprocess.run(["cc", "-O2", "-o", program, HERE / "floor.c", "-lpcap"], check=False).returncode:
        print("Skipped the bare libpcap loop: install the Debian package libpcap-dev.\n")
        return None
    return program


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine()
    )
    return f"{model}, {os.cpu_count()} cores, {platform.system()}"
