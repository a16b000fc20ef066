"""Inputs beyond the five workloads: pcapng, and any number of hosts, exceptions or secrets."""

import plistlib
import struct
from pathlib import Path
from random import Random

from workload import PCAP_HEADER, RECORD, WORD, load, parse, readdressed

ETHERNET = 1
SECTION_BLOCK, INTERFACE_BLOCK, PACKET_BLOCK = 0x0A0D0D0A, 1, 6


def write_pcapng(pcap: Path, path: Path) -> None:
    """The packets of a workload's capture, unchanged."""
    with pcap.open("rb") as source, path.open("wb") as out:
        source.seek(len(PCAP_HEADER))
        out.write(block(SECTION_BLOCK, struct.pack("<IHHq", 0x1A2B3C4D, 1, 0, -1)))
        out.write(block(INTERFACE_BLOCK, struct.pack("<HHI", ETHERNET, 0, 65535)))
        while header := source.read(RECORD.size):
            seconds, microseconds, length, _ = RECORD.unpack(header)
            time = divmod(seconds * 1_000_000 + microseconds, 1 << 32)
            out.write(block(PACKET_BLOCK, struct.pack("<5I", 0, *time, length, length) + source.read(length)))


def block(kind: int, body: bytes) -> bytes:
    body += bytes(-len(body) % 4)
    length = struct.pack("<I", len(body) + 12)
    return struct.pack("<I", kind) + length + body + length


def host_name(number: int) -> str:
    """As long as the names in the HTTP templates, so that it takes their place without moving a byte."""
    return f"h{number:08}.example.com"


def write_hosts(count: int, path: Path) -> None:
    """A capture of `count` HTTP connections, each to a host of its own."""
    template = min(load("http"), key=lambda template: template.requests)
    microseconds = template.start * 1_000_000
    with path.open("wb") as out:
        out.write(PCAP_HEADER)
        for number in range(count):
            packets = []
            for packet in template.packets:
                frame = bytearray(packet.frame.replace(template.host.encode(), host_name(number).encode()))
                checksum = WORD.unpack_from(frame, packet.checksum_at)[0] + word_sum(packet.frame) - word_sum(frame)
                WORD.pack_into(frame, packet.checksum_at, checksum % 0xFFFF)
                packets.append(parse(bytes(frame), packet.from_client))
            for frame in readdressed(packets, number):
                microseconds += 100
                out.write(RECORD.pack(*divmod(microseconds, 1_000_000), len(frame), len(frame)) + frame)


def word_sum(frame: bytes | bytearray) -> int:
    """The one's-complement sum of RFC 1071."""
    return int.from_bytes(frame + bytes(len(frame) % 2), "big") % 0xFFFF


def write_exceptions(count: int, path: Path) -> None:
    """An Info.plist that allows HTTP to the first `count` hosts of `write_hosts`."""
    domains = {host_name(number): {"NSExceptionAllowsInsecureHTTPLoads": True} for number in range(count)}
    info = {"CFBundleIdentifier": "com.example.bench", "NSAppTransportSecurity": {"NSExceptionDomains": domains}}
    path.write_bytes(plistlib.dumps(info))


def write_key_log(count: int, path: Path) -> None:
    """Secrets of connections that no capture holds: they cost reading and look-ups, but no decryption."""
    random = Random(0)
    with path.open("w") as out:
        for _ in range(count):
            out.write(f"CLIENT_RANDOM {random.randbytes(32).hex()} {random.randbytes(48).hex()}\n")
