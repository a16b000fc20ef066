"""The test CA. Only its public certificates are kept, so adding one means replacing them all."""

import base64
import hashlib
import ssl
import subprocess
import tempfile
from enum import Enum
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent / "root.pem"
CERTIFICATES = Path(__file__).resolve().parent / "certificates"
ISSUER = CERTIFICATES / "issuer.pem"
OCSP_HOST = "ocsp.ca.example"

CA_DATES = "-startdate 20260101000000Z -enddate 20360101000000Z"
LEAF_DATES = "-startdate 20260901000000Z -enddate 20270301000000Z"
CA_EXTENSIONS = "basicConstraints = critical, CA:true\nkeyUsage = critical, keyCertSign, cRLSign"
CONFIGURATION = """
[ca]
default_ca = test
[test]
database = index
new_certs_dir = .
rand_serial = yes
default_md = sha256
policy = names
x509_extensions = extensions
[names]
organizationName = supplied
commonName = supplied
[extensions]
"""


class Key(Enum):
    RSA = "rsa:2048"
    P256 = "ec -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:named_curve"


def chain(host: str) -> list[bytes]:
    """What the server sends: its own certificate, then the issuer's."""
    return [ssl.PEM_cert_to_DER_cert(path.read_text()) for path in (leaf(host), ISSUER)]


def leaf(host: str) -> Path:
    return CERTIFICATES / f"{host}.pem"


def root_pin() -> str:
    pem = openssl("x509 -noout -pubkey -in", ROOT)
    key_info = base64.b64decode(b"".join(pem.splitlines()[1:-1]))
    return base64.b64encode(hashlib.sha256(key_info).digest()).decode()


def ocsp_request(host: str) -> bytes:
    return openssl("ocsp -no_nonce -reqout - -issuer", ISSUER, "-cert", leaf(host))


def reissue(servers: dict[str, Key]) -> None:
    for old in CERTIFICATES.glob("*.pem"):
        old.unlink()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def issue(path: Path, name: str, key: Key, signer: Path, dates: str, extensions: str) -> None:
            (folder / "index").write_text("")
            (folder / "ca.cnf").write_text(CONFIGURATION + extensions + "\n")
            request = f"req -new -nodes -newkey {key.value} -keyout {path.stem}.key -out request -subj"
            openssl(request, f"/O=Example Trust/CN={name}", folder=folder)
            signing = f"ca -batch -notext -config ca.cnf -in request {dates} -keyfile {signer.stem}.key"
            authority = ["-selfsign"] if signer == path else ["-cert", str(signer)]
            path.write_bytes(openssl(signing, *authority, folder=folder))

        issue(ROOT, "Example Test Root", Key.RSA, ROOT, CA_DATES, CA_EXTENSIONS)
        issue(ISSUER, "Example Test Issuer", Key.RSA, ROOT, CA_DATES, CA_EXTENSIONS)
        for host, key in servers.items():
            extensions = [
                "basicConstraints = critical, CA:false",
                "keyUsage = critical, digitalSignature" + (", keyEncipherment" if key is Key.RSA else ""),
                "extendedKeyUsage = serverAuth",
                f"subjectAltName = DNS:{host}",
                f"authorityInfoAccess = OCSP;URI:http://{OCSP_HOST}",
            ]
            issue(leaf(host), host, key, ISSUER, LEAF_DATES, "\n".join(extensions))


def openssl(words: str, *arguments: str | Path, folder: Path | None = None) -> bytes:
    result = subprocess.run(["openssl", *words.split(), *arguments], cwd=folder, capture_output=True, check=False)
    if result.returncode:
        raise SystemExit(f"openssl {words} failed: {result.stderr.decode()}")
    return result.stdout
