"""Writes an .ipa with one large executable, and prints the executable's size and its number of endpoints.

Usage: large_app.py MB PATH
"""

import json
import plistlib
import sys
import zipfile
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).resolve().parents[2] / "Captures"))
from generator import macho

WORDS = ["account", "basket", "cannot", "default", "error", "failed", "image", "layout", "order", "session", "view"]
ENDPOINTS = 50


def executable(size: int) -> bytes:
    """A tenth is strings and a fifth constants, with a class and an import for each 2,000 bytes. The rest is code."""
    random = Random(0)
    # As in machine code, a few words are common and many are rare, so it deflates to about two fifths.
    words = [random.randbytes(4) for _ in range(8192)]
    block = b"".join(random.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=1 << 18))

    def filler(length: int) -> bytes:
        return (block * (length // len(block) + 1))[:length]

    # Sentences, key paths, file names, HTTPS URLs and quoted words: all that the search must look at and pass over.
    shapes = [
        "{} {}: the {} of %@.",
        "com.example.{}.{}.{}",
        "{}/{}/{}.swift",
        "https://{}.example.com/{}/{}",
        "{} '{}' {}.",
    ]
    strings = [random.choice(shapes).format(*random.choices(WORDS, k=3)) for _ in range(size // 10 // 31)]
    strings += [f"http://h{number}.example.com/v1" for number in range(ENDPOINTS)]
    names = [f"Shop{random.choice(WORDS).title()}Controller{number}" for number in range(size // 2000)]
    classes, imports = [*names, "FIRCrashlytics"], [f"_OBJC_CLASS_$_UI{name}" for name in names]
    constants = filler(size // 5)
    rest = size - len(macho.image(macho.EXECUTABLE, strings, classes, imports, b"", constants))
    return macho.image(macho.EXECUTABLE, strings, classes, imports, filler(rest), constants)


def main() -> None:
    content = executable(round(float(sys.argv[1]) * 1e6))
    with zipfile.ZipFile(sys.argv[2], "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Payload/Shop.app/Info.plist", plistlib.dumps({"CFBundleExecutable": "Shop"}))
        archive.writestr("Payload/Shop.app/Shop", content)
    print(json.dumps({"bytes": len(content), "endpoints": ENDPOINTS}))


if __name__ == "__main__":
    main()
