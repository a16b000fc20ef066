"""Mach-O files with the tables of real ones, and no code that runs (cctools, `mach-o/loader.h`)."""

import struct
from collections.abc import Sequence

MAGIC, ARM64, IOS = 0xFEEDFACF, 0x0100000C, 2
EXECUTABLE, LIBRARY = 2, 6
SYMTAB, SEGMENT, BUILD_VERSION = 0x2, 0x19, 0x32
BASE = 1 << 32
# Room for the header and the load commands.
FIRST_SECTION = 1024
UNDEFINED_EXTERNAL = 1


def image(
    kind: int,
    strings: Sequence[str],
    classes: Sequence[str] = (),
    imports: Sequence[str] = (),
    code: bytes = b"",
    constants: bytes = b"",
) -> bytes:
    """One arm64 slice, linked against the iOS 26.0 SDK."""
    body = bytearray()
    sections = []

    def section(name: str, content: bytes) -> int:
        offset = FIRST_SECTION + len(body)
        sections.append(struct.pack("<16s16sQQI28x", name.encode(), b"__TEXT", BASE + offset, len(content), offset))
        body.extend(content)
        body.extend(bytes(-len(body) % 16))
        return BASE + offset

    section("__text", code)
    section("__const", constants)
    section("__cstring", string_table(strings)[0])
    names, offsets = string_table(classes)
    names_at = section("__objc_classname", names)
    details_at = section("__objc_const", b"".join(struct.pack("<24xQ", names_at + offset) for offset in offsets))
    numbers = range(len(classes))
    classes_at = section("__objc_data", b"".join(struct.pack("<32xQ", details_at + 32 * n) for n in numbers))
    section("__objc_classlist", b"".join(struct.pack("<Q", classes_at + 40 * n) for n in numbers))

    size = FIRST_SECTION + len(body)
    names, offsets = string_table(imports)
    symbols = b"".join(struct.pack("<IB11x", offset, UNDEFINED_EXTERNAL) for offset in offsets)
    segment = struct.pack("<16s4Q4I", b"__TEXT", BASE, size, 0, size, 5, 5, len(sections), 0)
    commands = [
        command(SEGMENT, segment + b"".join(sections)),
        command(SYMTAB, struct.pack("<4I", size, len(imports), size + len(symbols), len(names))),
        command(BUILD_VERSION, struct.pack("<4I", IOS, 17 << 16, 26 << 16, 0)),
    ]
    header = struct.pack("<8I", MAGIC, ARM64, 0, kind, len(commands), sum(map(len, commands)), 0, 0)
    return b"".join([(header + b"".join(commands)).ljust(FIRST_SECTION, b"\0"), body, symbols, names])


def command(kind: int, content: bytes) -> bytes:
    return struct.pack("<II", kind, 8 + len(content)) + content


def string_table(strings: Sequence[str]) -> tuple[bytes, list[int]]:
    """The strings, each ended by a NUL, and where each starts."""
    table, offsets = bytearray(), []
    for string in strings:
        offsets.append(len(table))
        table += string.encode() + b"\0"
    return bytes(table), offsets
