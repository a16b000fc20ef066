#!/usr/bin/env python3
"""Write the synthetic sample app, its configuration, its two recorded runs and its log."""

import argparse
from pathlib import Path

from generator import app, log, pki, story


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--new-certificates",
        action="store_true",
        help="first replace the test CA and every certificate, which changes the pin and both captures",
    )
    if parser.parse_args().new_certificates:
        pki.reissue(story.SERVER_KEYS)
    files = app.files() | {"run-1.pcapng": story.first_run(), "run-2.pcapng": story.second_run()}
    files["release.log"] = log.release_run()
    for name, content in files.items():
        path = Path(__file__).resolve().parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


if __name__ == "__main__":
    main()
