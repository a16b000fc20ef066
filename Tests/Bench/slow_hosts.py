"""One TLS server on loopback that stands for many distant hosts."""

import contextlib
import socket
import ssl
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

DOMAIN = "bench.example.com"


def make_certificate(folder: Path) -> Path:
    """A key, and a self-signed certificate for every host under DOMAIN, in one file."""
    path = folder / "server.pem"
    command = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=bench -addext subjectAltName=DNS:*.{DOMAIN}"
    )
    command += " -addext extendedKeyUsage=serverAuth"
    subprocess.run([*command.split(), "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


@contextlib.contextmanager
def serving(certificate: Path, delay: float) -> Iterator[int]:
    """Yields the port. Each handshake is answered after `delay` seconds."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)

    def answer(connection: socket.socket) -> None:
        time.sleep(delay)
        with contextlib.suppress(OSError), context.wrap_socket(connection, server_side=True) as secured:
            secured.recv(1)

    def accept_all(listener: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=answer, args=[listener.accept()[0]], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
        threading.Thread(target=accept_all, args=[listener], daemon=True).start()
        yield listener.getsockname()[1]
