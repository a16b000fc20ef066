"""HTTP/1.1 exchanges."""

import gzip
import io
import json

from .device import Conversation


def get(url: str, user_agent: str, content_type: str, content: bytes) -> Conversation:
    host, path = split(url)
    request = message(f"GET {path} HTTP/1.1", request_headers(host, user_agent))
    return Conversation(host, 80, [request, message("HTTP/1.1 200 OK", {"Content-Type": content_type}, content)])


def post_gzipped_json(url: str, user_agent: str, value: object) -> Conversation:
    host, path = split(url)
    body = io.BytesIO()
    # Unlike gzip.compress, GzipFile writes the same header on every system and version of Python.
    with gzip.GzipFile(fileobj=body, mode="wb", mtime=0) as file:
        file.write(json.dumps(value, separators=(",", ":")).encode())
    headers = request_headers(host, user_agent) | {"Content-Type": "application/json", "Content-Encoding": "gzip"}
    request = message(f"POST {path} HTTP/1.1", headers, body.getvalue())
    return Conversation(host, 80, [request, message("HTTP/1.1 204 No Content", {})])


def split(url: str) -> tuple[str, str]:
    host, slash, path = url.removeprefix("http://").partition("/")
    return host, slash + path


def request_headers(host: str, user_agent: str) -> dict[str, str]:
    return {"Host": host, "Accept": "*/*", "User-Agent": user_agent, "Accept-Encoding": "gzip, deflate"}


def message(start: str, headers: dict[str, str], body: bytes = b"") -> bytes:
    length = {"Content-Length": str(len(body))} if body else {}
    lines = [start, *(f"{name}: {value}" for name, value in (headers | length).items()), "", ""]
    return "\r\n".join(lines).encode() + body
