"""Link, IP and transport headers: IPv4 over Ethernet on Wi-Fi, and IPv6 on the cellular interface."""

import struct
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

TCP, UDP = 6, 17
FIN, SYN, PSH, ACK = 0x01, 0x02, 0x08, 0x10
SEGMENT_SIZE = 1400
DARWIN_AF_INET6 = 30

Address = IPv4Address | IPv6Address


class Endpoint(NamedTuple):
    address: Address
    port: int


def tcp(source: Endpoint, target: Endpoint, sequence: int, acknowledged: int, flags: int, data: bytes) -> bytes:
    options = struct.pack(">BBH", 2, 4, SEGMENT_SIZE) if flags & SYN else b""
    offset = (20 + len(options)) // 4 << 4
    header = struct.pack(">HHIIBBHHH", source.port, target.port, sequence, acknowledged, offset, flags, 65535, 0, 0)
    return frame(source.address, target.address, TCP, header + options + data, checksum_at=16)


def udp(source: Endpoint, target: Endpoint, data: bytes) -> bytes:
    header = struct.pack(">4H", source.port, target.port, 8 + len(data), 0)
    return frame(source.address, target.address, UDP, header + data, checksum_at=6)


def frame(source: Address, target: Address, protocol: int, payload: bytes, checksum_at: int) -> bytes:
    addresses = source.packed + target.packed
    payload = checksummed(payload, checksum_at, addresses + struct.pack(">HH", protocol, len(payload)))
    if source.version == 6:
        header = struct.pack(">IHBB", 6 << 28, len(payload), protocol, 64) + addresses
        return struct.pack("<I", DARWIN_AF_INET6) + header + payload
    header = struct.pack(">BBHHHBBH", 0x45, 0, 20 + len(payload), 0, 0x4000, 64, protocol, 0) + addresses
    return mac(target) + mac(source) + b"\x08\x00" + checksummed(header, 10) + payload


def mac(address: Address) -> bytes:
    """From the documentation range of RFC 7042. All that lies beyond the LAN is reached through the router."""
    is_on_lan = address.packed.startswith(bytes([192, 168]))
    return bytes.fromhex("00005e0053") + (address.packed[-1:] if is_on_lan else b"\x01")


def checksummed(data: bytes, at: int, pseudo_header: bytes = b"") -> bytes:
    """RFC 1071: a sum of 16-bit words with the carry wrapped round is a remainder modulo 0xFFFF."""
    total = int.from_bytes(pseudo_header + data + bytes(len(data) % 2), "big") % 0xFFFF
    return data[:at] + struct.pack(">H", 0xFFFF - total) + data[at + 2 :]
