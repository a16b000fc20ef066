"""The device's log of the release build, as idevicesyslog saves it. With no debugger, the system hides every URL."""

from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from .app import EMAIL

APP = "ShopDemo"
NOT_SECURE = -1022
BLOCKED = (
    "App Transport Security has blocked a cleartext HTTP connection since it is insecure. "
    "Use HTTPS instead or add Exception Domains to your app's Info.plist."
)


class Log:
    def __init__(self, start: str) -> None:
        self.time = datetime.fromisoformat(start)
        self.random = Random(start)
        self.lines = ["[connected:00008110-000A1B2C3D4E5F60]"]

    def write(self, process: str, library: str, level: str, message: str) -> None:
        self.time += timedelta(microseconds=self.random.randrange(400_000))
        pid = 4211 if process == APP else 3977
        self.lines.append(f"{self.time:%b %d %H:%M:%S.%f} {process}({library})[{pid}] <{level}>: {message}")

    def task(self) -> str:
        return f"Task <{str(UUID(int=self.random.getrandbits(128), version=4)).upper()}>.<1>"

    def load(self, process: str) -> None:
        task = self.task()
        self.write(process, "CFNetwork", "Notice", f"{task} received response, status 200 content U")
        self.write(process, "CFNetwork", "Notice", f"{task} finished successfully")

    def refuse(self, process: str, printed_url: str | None = None) -> None:
        """The URL shows only if the app prints the error itself."""
        task = self.task()
        self.write(process, "CFNetwork", "Error", BLOCKED)
        self.write(
            process, "CFNetwork", "Error", f"Cannot start load of {task} since it does not conform to ATS policy"
        )
        self.write(process, "CFNetwork", "Error", f"{task} finished with error [{NOT_SECURE}] {error('<private>')}")
        if printed_url:
            self.write(process, "Foundation", "Notice", f"Request failed: {error(printed_url)}")


def error(url: str) -> str:
    return f"Error Domain=NSURLErrorDomain Code={NOT_SECURE} UserInfo={{NSErrorFailingURLKey={url}}}"


def release_run() -> bytes:
    """A tester opens the store finder, which neither recorded run visited."""
    log = Log("2026-10-12T15:20:00")
    log.load(APP)
    log.refuse("NewsDemo")
    log.refuse(APP, f"http://stores.example.com/near?email={EMAIL}")
    log.load(APP)
    log.refuse(APP)
    return "".join(f"{line}\n" for line in log.lines).encode()
