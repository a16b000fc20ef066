#!/usr/bin/env python3
"""Record openssl's own client and server, over loopback, into a pcap and a key log here.

Each connection asks for /NAME twice. In TLS 1.3 both sides update their keys in between.

Usage: record.py suites|cbc
"""

import socket
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from select import select

HERE = Path(__file__).parent
TLS12 = ["AES128-GCM-SHA256", "AES256-GCM-SHA384", "CHACHA20-POLY1305", "AES128-CCM", "AES256-CCM8"]
TLS13 = ["AES_128_GCM_SHA256", "AES_256_GCM_SHA384", "CHACHA20_POLY1305_SHA256"]
SUITES = [f"ECDHE-ECDSA-{name}" for name in [*TLS12, "AES128-SHA"]] + [
    f"TLS_{name}" for name in [*TLS13, "AES_128_CCM_SHA256", "AES_128_CCM_8_SHA256"]
]
# After the suite's name come options for both ends.
CBC = [
    f"ECDHE-ECDSA-{name}{mode}"
    for name in ["AES256-SHA", "AES128-SHA256", "AES256-SHA384", "AES128-SHA -tls1"]
    for mode in ["", " -no_etm"]
] + ["ECDHE-ECDSA-AES128-SHA -tls1_1 -no_etm", "ECDHE-ECDSA-CAMELLIA128-SHA256 -no_etm"]
Turn = tuple[int, bytes]


def start(*arguments: str) -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    return subprocess.Popen(["openssl", *arguments], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, bufsize=0)


def converse(setting: str, folder: str, key_log: Path) -> list[Turn]:
    """Relay one connection, and return what the client (0) and the server (1) sent."""
    suite, *flags = setting.split()
    modern = suite.startswith("TLS_")
    version = [] if "-tls" in setting else ["-tls1_2"]
    older = [*version, *flags, "-cipher", f"{suite}:@SECLEVEL=0"]
    choice = ["-ciphersuites", suite] if modern else older
    identity = ["-cert", f"{folder}/cert", "-key", f"{folder}/key", "-num_tickets", "0"]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = start("s_server", "-accept", f"127.0.0.1:{port}", *identity, "-no_ticket", *choice)
    with socket.create_server(("127.0.0.1", 0)) as relay, socket.socket() as far:
        time.sleep(1)
        far.connect(("127.0.0.1", port))
        target = f"127.0.0.1:{relay.getsockname()[1]}"
        options = ["-servername", "suites.example", "-keylogfile", str(key_log)]
        client = start("s_client", "-connect", target, *options, *choice)
        ends = [relay.accept()[0], far]
        exchange = [
            (client, f"GET /{suite} HTTP/1.1\r\nHost: suites.example\r\n\r\n"),
            (server, "HTTP/1.1 204 No Content\r\n\r\n"),
        ]
        update = [(client, "K\n")] if modern else []
        turns: list[Turn] = []
        for speaker, text in [(client, ""), *exchange, *update, *exchange]:
            assert speaker.stdin
            speaker.stdin.write(text.encode())
            while ready := select(ends, [], [], 0.7)[0]:
                side = ends.index(ready[0])
                turns.append((side, ready[0].recv(65536)))
                assert turns[-1][1], f"{suite} was refused"
                ends[1 - side].sendall(turns[-1][1])
    client.kill()
    server.kill()
    return turns


def packets(turns: list[Turn], port: int) -> bytes:
    addresses, ports, sent = [bytes([192, 0, 2, 1]), bytes([192, 0, 2, 2])], [port, 443], [0, 0]
    output = b""
    for side, flags, data in [(0, 2, b""), (1, 18, b""), *((s, 16, d) for s, d in turns)]:
        ip = struct.pack("!BxH4xBB2x", 0x45, 40 + len(data), 64, 6)
        ip += addresses[side] + addresses[1 - side]
        ip += struct.pack("!HHII", ports[side], ports[1 - side], sent[side], sent[1 - side])
        ip += struct.pack("!BBH4x", 0x50, flags, 65535) + data
        sent[side] += len(data) or 1
        output += struct.pack("<4I", int(time.time()), 0, len(ip), len(ip)) + ip
    return output


def main() -> None:
    name = sys.argv[1]
    key_log = HERE / f"{name}.keylog"
    key_log.unlink(missing_ok=True)
    capture = struct.pack("<IHH4I", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 101)
    with tempfile.TemporaryDirectory() as folder:
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", f"{folder}/key"]
        certificate = ["-subj", "/CN=suites.example", "-out", f"{folder}/cert"]
        start("req", "-x509", "-nodes", *key, *certificate).wait()
        for index, suite in enumerate({"suites": SUITES, "cbc": CBC}[name]):
            capture += packets(converse(suite, folder, key_log), 50000 + index)
    (HERE / f"{name}.pcap").write_bytes(capture)


if __name__ == "__main__":
    main()
