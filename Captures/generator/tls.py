"""TLS as it looks on the wire. Whatever would take a private key to make or to read is random bytes."""

import struct
from random import Random

from . import pki
from .device import Conversation

TLS_1_0, TLS_1_2, TLS_1_3 = 0x0301, 0x0303, 0x0304
HANDSHAKE, APPLICATION_DATA, CHANGE_CIPHER_SPEC = 22, 23, 20
CLIENT_HELLO, SERVER_HELLO, CERTIFICATE, SERVER_KEY_EXCHANGE, SERVER_HELLO_DONE, CLIENT_KEY_EXCHANGE = (
    1,
    2,
    11,
    12,
    14,
    16,
)
X25519, X25519_MLKEM768 = 0x001D, 0x11EC

AES_256_GCM = 0x1302
ECDHE_ECDSA_AES_256_GCM = 0xC02C
ECDHE_RSA_AES_128_CBC = 0xC013
RSA_AES_256_GCM = 0x009D

# What iOS 26 offers where ATS is off. Its stack names the signature algorithm 0805 twice.
SUITES = bytes.fromhex(
    "1302 1303 1301 c02c c02b cca9 c030 c02f cca8 c00a c009 c014 c013 009d 009c 0035 002f c008 c012 000a"
)
SIGNATURE_ALGORITHMS = bytes.fromhex("0403 0804 0401 0503 0805 0805 0501 0806 0601 0201")


def modern(random: Random, host: str, download: int) -> Conversation:
    """TLS 1.3, which encrypts the certificate."""
    session = random.randbytes(32)
    answer = {43: words(TLS_1_3), 51: words(X25519) + vector(2, random.randbytes(32))}
    hello = record(HANDSHAKE, TLS_1_2, server_hello(random, TLS_1_2, session, AES_256_GCM, answer))
    switch = record(CHANGE_CIPHER_SPEC, TLS_1_2, b"\x01")
    turns = [
        client_hello(random, host, session, TLS_1_2),
        hello + switch + encrypted(random, TLS_1_2, 1900),
        switch + encrypted(random, TLS_1_2, 69) + encrypted(random, TLS_1_2, 320),
        encrypted(random, TLS_1_2, download),
    ]
    return Conversation(host, 443, turns)


def classic(random: Random, host: str, version: int, suite: int) -> Conversation:
    """A full handshake of TLS 1.2 or older, with the chain in the clear."""
    answer = {0xFF01: vector(1, b"")} | ({23: b""} if version == TLS_1_2 else {})
    flight = server_hello(random, version, random.randbytes(32), suite, answer)
    flight += message(CERTIFICATE, vector(3, b"".join(vector(3, der) for der in pki.chain(host))))
    if suite == RSA_AES_256_GCM:
        client_key = vector(2, random.randbytes(256))
    else:
        client_key = vector(1, random.randbytes(32))
        flight += server_key_exchange(random, version, suite)
    flight += message(SERVER_HELLO_DONE, b"")
    sealed_size = 40 if version == TLS_1_2 else 48

    def finished() -> bytes:
        # Under GCM the record starts with its sequence number, zero.
        sealed = (bytes(8) if version == TLS_1_2 else random.randbytes(8)) + random.randbytes(sealed_size - 8)
        return record(CHANGE_CIPHER_SPEC, version, b"\x01") + record(HANDSHAKE, version, sealed)

    turns = [
        client_hello(random, host, random.randbytes(32), version),
        record(HANDSHAKE, version, flight),
        record(HANDSHAKE, version, message(CLIENT_KEY_EXCHANGE, client_key)) + finished(),
        finished(),
        encrypted(random, version, 352),
        encrypted(random, version, 16 * random.randrange(30, 80)),
    ]
    return Conversation(host, 443, turns)


def client_hello(random: Random, host: str, session: bytes, oldest: int) -> bytes:
    """The extensions, their order and the GREASE (RFC 8701) follow Apple's stack."""
    suite, group, version, first, last = (0x0A0A + 0x1010 * digit for digit in random.sample(range(16), 5))
    shares = {group: b"\0", X25519_MLKEM768: random.randbytes(1216), X25519: random.randbytes(32)}
    offer = {
        first: b"",
        0: vector(2, b"\0" + vector(2, host.encode())),  # server_name
        23: b"",  # extended_master_secret
        0xFF01: vector(1, b""),  # renegotiation_info
        10: vector(2, words(group, X25519_MLKEM768, X25519, 23, 24, 25)),  # supported_groups
        11: vector(1, b"\0"),  # ec_point_formats
        16: vector(2, vector(1, b"h2") + vector(1, b"http/1.1")),  # ALPN
        5: b"\x01" + words(0, 0),  # status_request
        13: vector(2, SIGNATURE_ALGORITHMS),
        18: b"",  # signed_certificate_timestamp
        51: tagged(shares),  # key_share
        45: vector(1, b"\x01"),  # psk_key_exchange_modes
        43: vector(1, words(version, *range(TLS_1_3, oldest - 1, -1))),  # supported_versions
        27: vector(1, words(1)),  # compress_certificate: zlib
        last: b"\0",
    }
    body = words(TLS_1_2) + random.randbytes(32) + vector(1, session) + vector(2, words(suite) + SUITES)
    return record(HANDSHAKE, TLS_1_0, message(CLIENT_HELLO, body + vector(1, b"\0") + tagged(offer)))


def server_hello(random: Random, version: int, session: bytes, suite: int, extensions: dict[int, bytes]) -> bytes:
    body = words(version) + random.randbytes(32) + vector(1, session) + words(suite) + b"\0" + tagged(extensions)
    return message(SERVER_HELLO, body)


def server_key_exchange(random: Random, version: int, suite: int) -> bytes:
    algorithm, size = (0x0403, 71) if suite == ECDHE_ECDSA_AES_256_GCM else (0x0401, 256)
    parameters = b"\x03" + words(X25519) + vector(1, random.randbytes(32))
    signature = (words(algorithm) if version == TLS_1_2 else b"") + vector(2, random.randbytes(size))
    return message(SERVER_KEY_EXCHANGE, parameters + signature)


def encrypted(random: Random, version: int, size: int) -> bytes:
    return record(APPLICATION_DATA, version, random.randbytes(size))


def record(kind: int, version: int, content: bytes) -> bytes:
    return bytes([kind]) + words(version) + vector(2, content)


def message(kind: int, body: bytes) -> bytes:
    return bytes([kind]) + vector(3, body)


def tagged(values: dict[int, bytes]) -> bytes:
    return vector(2, b"".join(words(tag) + vector(2, value) for tag, value in values.items()))


def vector(width: int, content: bytes) -> bytes:
    return len(content).to_bytes(width, "big") + content


def words(*values: int) -> bytes:
    return struct.pack(f">{len(values)}H", *values)
