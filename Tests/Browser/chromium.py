"""Just enough of the Chrome DevTools Protocol to drive one tab over a pipe."""

import base64
import json
import os
import select
import shutil
import signal
import sys
from pathlib import Path
from typing import TypeAlias

Json: TypeAlias = "None | bool | int | float | str | list[Json] | dict[str, Json]"

# Only so that a hung browser ends the run.
PATIENCE_SECONDS = 180
KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowUp": 38, "ArrowDown": 40}
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
    "--hide-scrollbars",
]


def at(value: Json, *keys: str) -> Json:
    """The value under a path of keys, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def find_program() -> str:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    for path in filter(None, map(shutil.which, names)):
        return path
    sys.exit("Chromium was not found. Install it, or set CHROMIUM to its path.")


class Chromium:
    """A headless browser with one tab. `events` are those since the page was opened."""

    def __init__(self, profile: Path) -> None:
        self.events: list[Json] = []
        self._buffer = b""
        self._last_id = 0
        self._session: dict[str, Json] = {}
        commands, self._writer = os.pipe()
        self._reader, replies = os.pipe()
        program = find_program()
        # Chromium refuses to start its sandbox as root, which is usual in a container.
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._pid = os.posix_spawn(
            program,
            [program, *FLAGS, *sandbox, f"--user-data-dir={profile}", "about:blank"],
            os.environ,
            file_actions=[
                (os.POSIX_SPAWN_DUP2, commands, 3),
                (os.POSIX_SPAWN_DUP2, replies, 4),
                (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
            ],
        )
        os.close(commands)
        os.close(replies)
        target = at(self.call("Target.createTarget", url="about:blank"), "targetId")
        attached = self.call("Target.attachToTarget", targetId=target, flatten=True)
        self._session = {"sessionId": at(attached, "sessionId")}
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        os.kill(self._pid, signal.SIGTERM)
        os.waitpid(self._pid, 0)

    def call(self, method: str, **params: Json) -> Json:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        os.write(self._writer, json.dumps(request).encode() + b"\0")
        while at(reply := self._receive(), "id") != self._last_id:
            pass
        if error := at(reply, "error"):
            raise RuntimeError(f"{method}: {error}")
        return at(reply, "result")

    def _receive(self) -> Json:
        while b"\0" not in self._buffer:
            ready = select.select([self._reader], [], [], PATIENCE_SECONDS)[0]
            if not ready or not (chunk := os.read(self._reader, 1 << 20)):
                raise RuntimeError("Chromium stopped answering")
            self._buffer += chunk
        text, _, self._buffer = self._buffer.partition(b"\0")
        message: Json = json.loads(text)
        if at(message, "method"):
            self.events.append(message)
        if at(message, "method") == "Page.javascriptDialogOpening":
            raise RuntimeError("the page opened a dialog")
        return message

    def seen(self, method: str) -> list[Json]:
        return [at(event, "params") for event in self.events if at(event, "method") == method]

    def open(
        self,
        page: Path,
        *,
        scripts: bool = True,
        width: int = 1200,
        scheme: str = "light",
        media: str = "screen",
    ) -> None:
        self._navigate("about:blank")
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=900,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.call(
            "Emulation.setEmulatedMedia",
            media=media,
            features=[{"name": "prefers-color-scheme", "value": scheme}],
        )
        self._navigate(page.as_uri())

    def _navigate(self, url: str) -> None:
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def evaluate(self, expression: str) -> Json:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if failure := at(reply, "exceptionDetails", "exception", "description"):
            raise RuntimeError(f"{expression}: {failure}")
        return at(reply, "result", "value")

    def texts(self, selector: str) -> list[str]:
        """The text of each matching element that is on show."""
        found = self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            ".filter((element) => element.checkVisibility()).map((element) => element.textContent)"
        )
        return [str(text) for text in found] if isinstance(found, list) else []

    def focus(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).focus()")

    def press(self, *keys: str) -> None:
        """Each is a key's name or one character."""
        for key in keys:
            text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
            for kind in ("keyDown", "keyUp"):
                self.call(
                    "Input.dispatchKeyEvent",
                    type=kind,
                    key=key,
                    text=text,
                    windowsVirtualKeyCode=KEY_CODES.get(key, 0),
                )

    def settle(self) -> None:
        """Lets the page's pending events run."""
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def save_picture(self, file: Path) -> None:
        size = at(self.call("Page.getLayoutMetrics"), "cssContentSize")
        clip: Json = {key: at(size, key) for key in ("x", "y", "width", "height")} | {"scale": 1}
        self._save(self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True), file)

    def save_pdf(self, file: Path) -> None:
        self._save(self.call("Page.printToPDF"), file)

    @staticmethod
    def _save(reply: Json, file: Path) -> None:
        file.write_bytes(base64.b64decode(str(at(reply, "data"))))
