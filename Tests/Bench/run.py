#!/usr/bin/env python3
"""Measure a release build of atscap, check its counts, and print Markdown tables. No time is asserted."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
import logs
import slow_hosts
from measure import FAIL, HERE, Capture, Run, analyze, build_bare_loop, generate, installed, machine, medians, run

SAMPLES = HERE.parent.parent / "Captures"
TIMED_WORKLOADS = "device", "handshakes", "http"
TSHARK_FIELDS = [
    f"tls.handshake.{name}" for name in ("extensions_server_name", "version", "ciphersuite", "certificate")
]
SKIPPED = "skipped"


def speed(atscap: Path, size: float, folder: Path) -> None:
    against_peers(atscap, size, folder)
    if installed("tshark", "tshark"):
        against_tshark(atscap, size / 10, folder)
    small_capture(atscap)


def against_peers(atscap: Path, size: float, folder: Path) -> None:
    has_ndpi, bare_loop = installed("ndpiReader", "libndpi-bin"), build_bare_loop(folder)
    rows = []
    for workload in TIMED_WORKLOADS:
        pcap = generate(workload, size, folder)
        pcapng = pcap._replace(path=pcap.path.with_suffix(".pcapng"))
        inputs.write_pcapng(pcap.path, pcapng.path)
        jobs: dict[str, Callable[[], Run]] = {
            "pcap": partial(analyze, atscap, pcap),
            "pcapng": partial(analyze, atscap, pcapng),
        }
        if has_ndpi:
            jobs["ndpi"] = partial(run, ["ndpiReader", "-q", "-i", pcap.path])
        if bare_loop:
            jobs["bare"] = partial(run, [bare_loop, pcap.path])
        runs = medians(jobs)
        ours, ndpi, bare = runs["pcap"], runs.get("ndpi"), runs.get("bare")
        ratios = [ratio(ndpi, ours), ratio(ours, bare), ratio(runs["pcapng"], ours)]
        rows.append([f"`{workload}`", seconds(ours), seconds(ndpi), seconds(bare), *ratios])
        pcap.path.unlink()
        pcapng.path.unlink()
    ratio_headings = ["ndpiReader ÷ atscap", "atscap ÷ bare loop", "pcapng ÷ pcap"]
    table([f"{size:g} MB of", "atscap", "ndpiReader", "Bare loop", *ratio_headings], rows)


def one_core(atscap: Path, size: float, folder: Path) -> None:
    if not installed("ndpiReader", "libndpi-bin") or sys.platform != "linux":
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rows = []
    for workload in TIMED_WORKLOADS:
        capture = generate(workload, size, folder)
        peer = partial(run, ["ndpiReader", "-q", "-i", capture.path])
        runs = medians({"atscap": partial(analyze, atscap, capture, "--jobs", "1"), "ndpi": peer}, rounds=5)
        ours, ndpi = (result.cpu_seconds for result in runs.values())
        rows.append([f"`{workload}`", f"{ours:.3f} s", f"{ndpi:.3f} s", f"{ndpi / ours:.1f}×"])
        capture.path.unlink()
    os.sched_setaffinity(0, cores)
    table([f"{size:g} MB, CPU time on one core", "atscap", "ndpiReader", "ndpiReader ÷ atscap"], rows)


def against_tshark(atscap: Path, size: float, folder: Path) -> None:
    fields = [word for field in [*TSHARK_FIELDS, "http.host"] for word in ("-e", field)]
    rows = []
    for workload in TIMED_WORKLOADS:
        capture = generate(workload, size, folder)
        extract = partial(run, ["tshark", "-n", "-r", capture.path, "-T", "fields", *fields])
        ours, tshark = medians({"atscap": partial(analyze, atscap, capture), "tshark": extract}).values()
        rows.append([f"`{workload}`", seconds(ours), seconds(tshark), ratio(tshark, ours)])
        capture.path.unlink()
    table([f"{size:g} MB of", "atscap", "tshark", "tshark ÷ atscap"], rows)


def small_capture(atscap: Path) -> None:
    command: list[str | Path] = [atscap, "analyze", SAMPLES / "run-2.pcapng", "--app", SAMPLES / "ShopDemo.app"]
    command += ["--trust", SAMPLES / "root.pem", "--config", SAMPLES / "atscap.json"]
    (result,) = medians({"atscap": partial(run, command, accepted=[FAIL])}, rounds=21).values()
    print(f"`Captures/run-2.pcapng` takes {result.seconds * 1000:.0f} ms from start to finish.\n")


def memory(atscap: Path, size: float, folder: Path) -> None:
    # A megabyte of lone SYNs holds far more flows than a megabyte of anything else.
    sizes = dict.fromkeys([*TIMED_WORKLOADS, "gaps"], size / 5) | {"halfopen": size / 25}
    rows = []
    for workload, base in sizes.items():
        captures = [generate(workload, base * factor, folder) for factor in (1, 10)]
        small, large = medians({capture.path.name: partial(analyze, atscap, capture) for capture in captures}).values()
        rows.append(
            [f"`{workload}`", f"{base:g} MB", f"{small.mib:.0f} MiB", f"{large.mib:.0f} MiB", ratio(large, small)]
        )
        for capture in captures:
            capture.path.unlink()
    table(["Workload", "Size", "Peak memory", "Peak at 10× the size", "Time grows"], rows)


def device_logs(atscap: Path, size: float, folder: Path) -> None:
    rows = []
    for style in logs.STYLES:
        refused = logs.write(style, 2 * size, path := folder / "device.log")
        # grep stops at its first match if its output goes to /dev/null.
        search = partial(run, ["grep", "-c", "-E", "Code=-1022|ATS failed", path], folder / "count")
        ours, grep = medians({"atscap": partial(logs.analyze, atscap, path, refused), "grep": search}).values()
        rows.append([f"`{style}`", f"{refused:,}", f"{ours.mib:.0f} MiB", seconds(ours), ratio(ours, grep)])
    table([f"{2 * size:g} MB of log", "Refused loads", "Peak memory", "atscap", "atscap ÷ grep"], rows)


def scaling(atscap: Path, size: float, folder: Path) -> None:
    def hosts(count: int) -> Capture:
        capture = Capture(folder / f"hosts-{count}.pcap", hosts=count, flows=count)
        inputs.write_hosts(count, capture.path)
        return capture

    base = max(1, round(size * 2))
    few_hosts, handshakes = hosts(max(1, base // 10)), generate("handshakes", size / 500, folder)

    def with_hosts(count: int) -> Callable[[], Run]:
        return partial(analyze, atscap, hosts(count))

    def with_exceptions(count: int) -> Callable[[], Run]:
        inputs.write_exceptions(count, path := folder / f"exceptions-{count}.plist")
        return partial(analyze, atscap, few_hosts, "--app", path)

    def with_key_log(count: int) -> Callable[[], Run]:
        inputs.write_key_log(count, path := folder / f"secrets-{count}.keylog")
        return partial(analyze, atscap, handshakes, "--keylog", path)

    rows = []
    for name, count, job in (
        ("Hosts", base, with_hosts),
        ("Exception entries", base, with_exceptions),
        ("Key-log lines", base * 20, with_key_log),
    ):
        small, large = medians({"small": job(count), "large": job(count * 10)}).values()
        rows.append([name, f"{count:,}", seconds(small), seconds(large), ratio(large, small)])
    table(["Input", "Count", "Time", "Time at 10× the count", "Time grows"], rows)


def binaries(atscap: Path, size: float, folder: Path) -> None:
    if not installed("unzip", "unzip"):
        return
    app, report = folder / "Shop.ipa", folder / "lint.json"
    # In a process of its own, because a child's peak memory starts from its parent's.
    written = subprocess.check_output([sys.executable, HERE / "large_app.py", str(size * 0.4), app])
    truth: dict[str, int] = json.loads(written)
    explain: list[str | Path] = [atscap, "explain", "http://example.com/", "--app", app]
    runs = medians(
        {
            "unzip -p": partial(run, ["unzip", "-p", app]),
            "lint": partial(run, [atscap, "lint", app, "--format", "json"], report),
            "lint --no-binaries": partial(run, [atscap, "lint", app, "--no-binaries"]),
            "explain": partial(run, explain),
        }
    )
    build = json.loads(report.read_bytes())["build"]
    found, expected = (len(build["endpoints"]), len(build["sdks"])), (truth["endpoints"], 1)
    if found != expected:
        sys.exit(f"{app.name}: atscap found (endpoints, SDKs) = {found}, but it holds {expected}")
    unzip = runs["unzip -p"]
    rows = [
        [
            f"`{name}`",
            seconds(result),
            f"{result.cpu_seconds:.3f} s",
            f"{result.cpu_seconds / unzip.cpu_seconds:.2f}×",
            f"{result.mib:.0f} MiB",
        ]
        for name, result in runs.items()
    ]
    subject = f"A {truth['bytes'] / 1e6:.0f} MB ({truth['bytes'] / (1 << 20):.0f} MiB) executable"
    table([subject, "Wall time", "CPU time", "CPU time ÷ unzip's", "Peak memory"], rows)


def probe(atscap: Path, _size: float, folder: Path) -> None:
    if not installed("openssl", "openssl"):
        return
    names = [f"h{number}.{slow_hosts.DOMAIN}" for number in range(200)]
    certificate, report = slow_hosts.make_certificate(folder), folder / "probe.json"
    with slow_hosts.serving(certificate, delay=0.1) as port:
        command: list[str | Path] = [atscap, "probe", *(f"https://{name}/" for name in names), "--format", "json"]
        command += ["--connect-to", f"::127.0.0.1:{port}", "--trust", certificate, "-o", folder / "probe.pcapng"]
        (ours,) = medians({"atscap": partial(run, command, report)}).values()
        in_turn = f'for name; do openssl s_client -connect 127.0.0.1:{port} -servername "$name" </dev/null; done'
        peer = run(["sh", "-c", in_turn, "sh", *names])
    passed = [host["host"] for host in json.loads(report.read_bytes())["hosts"] if host["verdict"] == "pass"]
    if sorted(passed) != sorted(names):
        raise SystemExit(f"atscap settled {len(passed)} of {len(names)} hosts")
    headings = ["Hosts that take 100 ms", "atscap probe", "`openssl s_client` in turn", "s_client ÷ atscap"]
    table(headings, [[str(len(names)), seconds(ours), seconds(peer), ratio(peer, ours)]])


def seconds(result: Run | None) -> str:
    return f"{result.seconds:.3f} s" if result else SKIPPED


def ratio(numerator: Run | None, denominator: Run | None) -> str:
    return f"{numerator.seconds / denominator.seconds:.1f}×" if numerator and denominator else SKIPPED


def table(headings: list[str], rows: list[list[str]]) -> None:
    for cells in headings, ["---"] + ["---:"] * (len(headings) - 1), *rows:
        print("|", " | ".join(cells), "|")
    print(flush=True)


def main() -> None:
    # Memory comes first, while this process is small: a child's peak starts from its parent's.
    parts = {
        "memory": memory,
        "logs": device_logs,
        "binaries": binaries,
        "speed": speed,
        "one-core": one_core,
        "scaling": scaling,
        "probe": probe,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("atscap", help="the program to measure")
    parser.add_argument("--size", type=float, default=500, metavar="MB", help="scales every input (default: 500)")
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    options = parser.parse_intermixed_args()
    if not (atscap := shutil.which(options.atscap)):
        parser.error(f"{options.atscap} is not a program; build it with `swift build -c release`")
    if not 0 < options.size < float("inf"):
        parser.error("--size must be a positive number")
    print(f"Median wall times on {machine()}.\n", flush=True)
    for name, part in parts.items():
        if options.part in (None, name):
            with tempfile.TemporaryDirectory() as folder:
                part(Path(atscap).resolve(), options.size, Path(folder))


if __name__ == "__main__":
    main()
