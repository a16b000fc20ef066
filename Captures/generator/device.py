"""A phone that looks up names and opens connections, and the packets that this leaves."""

import struct
from datetime import datetime
from ipaddress import IPv4Address, IPv6Address
from random import Random
from typing import NamedTuple

from . import frames, pcapng
from .frames import ACK, FIN, PSH, SEGMENT_SIZE, SYN, Address, Endpoint
from .pcapng import Interface, Packet, Process


class Network(NamedTuple):
    interface: Interface
    device: Address
    resolver: Address
    first_server: Address
    latency: int  # microseconds


WIFI = Network(
    Interface("en0", 1), IPv4Address("192.168.1.23"), IPv4Address("192.168.1.1"), IPv4Address("203.0.113.10"), 9_000
)
CELLULAR = Network(
    Interface("pdp_ip0", 0),
    IPv6Address("2001:db8:c::23"),
    IPv6Address("2001:db8:c::53"),
    IPv6Address("2001:db8:5::10"),
    24_000,
)


class Conversation(NamedTuple):
    host: str
    port: int
    turns: list[bytes]  # the client speaks first, then each side in turn


class Device:
    def __init__(self, start: str) -> None:
        seconds = int(datetime.fromisoformat(start).timestamp())
        self.random = Random(seconds)
        self.network = WIFI
        self._start = self._now = seconds * 1_000_000
        self._port = self.random.randrange(49152, 60000)
        self._pid = self.random.randrange(100, 900)
        self._server = self.random.randrange(100)
        self._processes: dict[str, Process] = {}
        self._addresses: dict[tuple[Network, str], Address] = {}
        self._packets: list[Packet] = []

    def connect(self, second: int, process: str, conversation: Conversation, on_behalf_of: str | None = None) -> None:
        """Hold `conversation` over TCP, within a second of `second`."""
        self._now = self._start + second * 1_000_000 + self.random.randrange(900_000)
        server = Endpoint(self._resolve(conversation.host, on_behalf_of or process), conversation.port)
        ends = {True: self._new_endpoint(), False: server}
        sequence = {outbound: self.random.randrange(1 << 31) for outbound in ends}

        def send(outbound: bool, flags: int, data: bytes = b"") -> None:
            acknowledged = sequence[not outbound] if flags & ACK else 0
            frame = frames.tcp(ends[outbound], ends[not outbound], sequence[outbound], acknowledged, flags, data)
            sequence[outbound] += len(data) + bool(flags & (SYN | FIN))
            self._record(frame, outbound, process, on_behalf_of)

        send(True, SYN)
        send(False, SYN | ACK)
        send(True, ACK)
        for number, turn in enumerate(conversation.turns):
            for offset in range(0, len(turn), SEGMENT_SIZE):
                send(number % 2 == 0, PSH | ACK, turn[offset : offset + SEGMENT_SIZE])
        send(True, FIN | ACK)
        send(False, FIN | ACK)
        send(True, ACK)

    def capture(self) -> bytes:
        return pcapng.encode(self._packets)

    def _resolve(self, host: str, asker: str) -> Address:
        if host[-1].isdigit():
            return IPv4Address(host)
        key = self.network, host
        if key not in self._addresses:
            self._server += self.random.randrange(1, 8)
            self._addresses[key] = self.network.first_server + self._server
            query, answer = dns_exchange(self.random.randrange(1 << 16), host, self._addresses[key])
            client, resolver = self._new_endpoint(), Endpoint(self.network.resolver, 53)
            self._record(frames.udp(client, resolver, query), True, "mDNSResponder", asker)
            self._record(frames.udp(resolver, client, answer), False, "mDNSResponder", asker)
        return self._addresses[key]

    def _new_endpoint(self) -> Endpoint:
        self._port += 1
        return Endpoint(self.network.device, self._port)

    def _process(self, name: str) -> Process:
        if name not in self._processes:
            self._pid += self.random.randrange(1, 60)
            self._processes[name] = Process(name, self._pid)
        return self._processes[name]

    def _record(self, frame: bytes, outbound: bool, process: str, on_behalf_of: str | None) -> None:
        self._now += self.random.randrange(100, 900) + (0 if outbound else self.network.latency)
        effective = self._process(on_behalf_of) if on_behalf_of else None
        self._packets.append(
            Packet(self._now, self.network.interface, outbound, self._process(process), effective, frame)
        )


def dns_exchange(identifier: int, host: str, address: Address) -> tuple[bytes, bytes]:
    """An A or AAAA query and its answer (RFC 1035, section 4.1)."""
    kind = struct.pack(">HH", 1 if address.version == 4 else 28, 1)
    question = b"".join(bytes([len(label)]) + label.encode() for label in host.split(".")) + b"\0" + kind
    record = b"\xc0\x0c" + kind + struct.pack(">IH", 300, len(address.packed)) + address.packed
    return (
        struct.pack(">6H", identifier, 0x0100, 1, 0, 0, 0) + question,
        struct.pack(">6H", identifier, 0x8180, 1, 1, 0, 0) + question + record,
    )
