"""pcapng as Apple's tcpdump writes it: interface and process blocks come just before their first use."""

import struct
from typing import NamedTuple

SECTION, INTERFACE, PACKET, PROCESS = 0x0A0D0D0A, 1, 6, 0x80000001
NAME, DIRECTION, APPLICATION, PROCESS_INDEX, EFFECTIVE_PROCESS_INDEX = 2, 2, 4, 0x8001, 0x8003
INBOUND, OUTBOUND = 1, 2
SNAP_LENGTH, LONGEST_PROCESS_NAME = 524288, 16


class Interface(NamedTuple):
    name: str
    link_type: int


class Process(NamedTuple):
    name: str
    pid: int


class Packet(NamedTuple):
    microseconds: int
    interface: Interface
    outbound: bool
    process: Process
    effective_process: Process | None
    frame: bytes


def encode(packets: list[Packet]) -> bytes:
    section = struct.pack("<IHHq", 0x1A2B3C4D, 1, 0, -1)
    blocks = [block(SECTION, section, {APPLICATION: b"atscap sample generator (synthetic traffic)"})]
    interfaces: list[Interface] = []
    processes: list[Process] = []

    def interface_index(interface: Interface) -> int:
        if interface not in interfaces:
            interfaces.append(interface)
            body = struct.pack("<HHI", interface.link_type, 0, SNAP_LENGTH)
            blocks.append(block(INTERFACE, body, {NAME: interface.name.encode()}))
        return interfaces.index(interface)

    def process_index(process: Process) -> int:
        if process not in processes:
            processes.append(process)
            blocks.append(block(PROCESS, word(process.pid), {NAME: process.name.encode()[:LONGEST_PROCESS_NAME]}))
        return processes.index(process)

    for packet in sorted(packets, key=lambda packet: packet.microseconds):
        length = len(packet.frame)
        time = divmod(packet.microseconds, 1 << 32)
        header = struct.pack("<5I", interface_index(packet.interface), *time, length, length)
        options = {
            DIRECTION: word(OUTBOUND if packet.outbound else INBOUND),
            PROCESS_INDEX: word(process_index(packet.process)),
        }
        if packet.effective_process:
            options[EFFECTIVE_PROCESS_INDEX] = word(process_index(packet.effective_process))
        blocks.append(block(PACKET, header + packet.frame, options))
    return b"".join(blocks)


def block(kind: int, body: bytes, options: dict[int, bytes]) -> bytes:
    encoded = (struct.pack("<HH", code, len(value)) + padded(value) for code, value in options.items())
    content = padded(body) + b"".join(encoded) + word(0)
    length = word(len(content) + 12)
    return word(kind) + length + content + length


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def word(value: int) -> bytes:
    return struct.pack("<I", value)
