"""What happens in the two QA runs. Both record a debug build with ATS off, so every load reaches the wire."""

import base64
from urllib.parse import quote

from . import cleartext, pki, tls
from .app import IDFA
from .device import CELLULAR, WIFI, Conversation, Device

APP = "ShopDemo"
URL_LOADING = "CFNetwork/3860.100.1 Darwin/25.0.0"
MEDIA_AGENT = "AppleCoreMedia/1.0.0.23A341 (iPhone; U; CPU OS 26_0 like Mac OS X; en_us)"
PLAYLIST = b"#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6.0,\nboots-0.ts\n#EXT-X-ENDLIST\n"
OCSP_TRY_LATER = bytes.fromhex("30030a0103")

# The servers that show their certificate: version, suite and key.
SERVERS = {
    "api.example.com": (tls.TLS_1_2, tls.ECDHE_ECDSA_AES_256_GCM, pki.Key.P256),
    "help.example.com": (tls.TLS_1_2, tls.ECDHE_ECDSA_AES_256_GCM, pki.Key.P256),
    "crash.oopskit.example": (tls.TLS_1_2, tls.ECDHE_ECDSA_AES_256_GCM, pki.Key.P256),
    "stock.example.com": (tls.TLS_1_2, tls.RSA_AES_256_GCM, pki.Key.RSA),
    "coupons.example.net": (tls.TLS_1_0, tls.ECDHE_RSA_AES_128_CBC, pki.Key.RSA),
}
SERVER_KEYS = {host: key for host, (_, _, key) in SERVERS.items()}


def first_run() -> bytes:
    phone = Device("2026-10-05T09:30:00Z")
    background(phone)
    shopping(phone)
    phone.connect(64, "ShopWidget", tls.modern(phone.random, "widget.example.com", 900))
    return phone.capture()


def second_run() -> bytes:
    """The same test a week later, with a new SDK and a new partner. Nobody looks at the widget."""
    phone = Device("2026-10-12T14:05:00Z")
    background(phone)
    shopping(phone)
    for second, event in (6, "app_open"), (27, "view_item"), (58, "add_to_cart"):
        phone.connect(second, APP, tally_event(event))
    phone.connect(52, APP, handshake(phone, "coupons.example.net"))
    return phone.capture()


def shopping(phone: Device) -> None:
    """Browse, watch a product video, read the help and print a receipt, then leave the Wi-Fi."""
    video = cleartext.get("http://video.example.com/boots.m3u8", MEDIA_AGENT, "application/vnd.apple.mpegurl", PLAYLIST)
    printer = cleartext.get(
        "http://192.168.1.40/status", f"{APP}/410 {URL_LOADING}", "application/json", b'{"paper":"ok"}'
    )
    phone.connect(4, APP, handshake(phone, "api.example.com"))
    phone.connect(5, APP, handshake(phone, "crash.oopskit.example"))
    phone.connect(9, APP, tls.modern(phone.random, "images.example.com", 4200))
    phone.connect(21, APP, tls.modern(phone.random, "images.example.com", 3100))
    phone.connect(25, APP, handshake(phone, "stock.example.com"))
    phone.connect(33, "mediaplaybackd", video, on_behalf_of=APP)
    phone.connect(45, "com.apple.WebKit.Networking", handshake(phone, "help.example.com"), on_behalf_of=APP)
    phone.connect(56, APP, handshake(phone, "api.example.com"))
    phone.connect(71, APP, printer)
    phone.network = CELLULAR
    phone.connect(88, APP, handshake(phone, "api.example.com"))
    phone.connect(93, APP, tls.modern(phone.random, "images.example.com", 2600))
    phone.network = WIFI


def background(phone: Device) -> None:
    """Cleartext that is not the app's doing, and must not count against it."""
    success = b"<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
    probe = cleartext.get(
        "http://captive.apple.com/hotspot-detect.html", "CaptiveNetworkSupport-491 wispr", "text/html", success
    )
    question = quote(base64.b64encode(pki.ocsp_request("api.example.com")), safe="")
    ocsp = cleartext.get(
        f"http://{pki.OCSP_HOST}/{question}", "com.apple.trustd/3.0", "application/ocsp-response", OCSP_TRY_LATER
    )
    news = cleartext.get(
        "http://feeds.example.org/top.json", f"NewsDemo/7 {URL_LOADING}", "application/json", b'{"items":[]}'
    )
    phone.connect(0, "captiveagent", probe)
    phone.connect(5, "trustd", ocsp, on_behalf_of=APP)
    phone.connect(39, "NewsDemo", news)


def handshake(phone: Device, host: str) -> Conversation:
    version, suite, _ = SERVERS[host]
    return tls.classic(phone.random, host, version, suite)


def tally_event(name: str) -> Conversation:
    event = {
        "event": name,
        "app": "com.example.shopdemo",
        "device": {"idfa": IDFA, "os": "iOS 26.0"},
        "location": {"lat": 51.477928, "lon": -0.001545},
    }
    return cleartext.post_gzipped_json("http://in.metrics.example/v2/events", f"TallySDK/2.2 {URL_LOADING}", event)
