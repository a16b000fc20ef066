"""The sample app's property lists and binaries, and the configuration that its team would write."""

import json
import plistlib

from . import macho, pki

IDFA = "6D92078A-8246-4BA4-AE5B-76104861E7DC"
EMAIL = "qa.tester@example.com"

CONFIGURATION = {
    "firstPartyDomains": ["example.com"],
    "sdks": [
        {"name": "OopsKit", "category": "crash-reporting", "domains": ["oopskit.example"]},
        {"name": "PromoKit", "category": "advertising", "domains": ["promokit.example"], "classes": ["PMKBannerView"]},
        {"name": "TallySDK", "category": "analytics", "domains": ["metrics.example"], "userAgentMarks": ["TallySDK"]},
    ],
    "knownValues": {"idfa": IDFA, "email": EMAIL},
}


def files() -> dict[str, bytes]:
    widget = {"NSExtension": {"NSExtensionPointIdentifier": "com.apple.widgetkit-extension"}}
    lists = {
        "Info.plist": info("ShopDemo", "com.example.shopdemo", "APPL", "4.1") | {"NSAppTransportSecurity": policy()},
        "PlugIns/ShopWidget.appex/Info.plist": info("ShopWidget", "com.example.shopdemo.widget", "XPC!", "4.1")
        | widget,
        "Frameworks/OopsKit.framework/Info.plist": info("OopsKit", "example.oopskit.sdk", "FMWK", "5.0.3"),
        "Frameworks/OopsKit.framework/PrivacyInfo.xcprivacy": manifest("CrashData", "AppFunctionality", []),
        "Frameworks/TallySDK.framework/Info.plist": info("TallySDK", "example.metrics.tally", "FMWK", "2.2"),
        "Frameworks/TallySDK.framework/PrivacyInfo.xcprivacy": manifest("DeviceID", "Analytics", ["metrics.example"]),
    }
    contents = {path: plistlib.dumps(value, sort_keys=False) for path, value in lists.items()} | binaries()
    bundle = {f"ShopDemo.app/{path}": content for path, content in contents.items()}
    return bundle | {"atscap.json": (json.dumps(CONFIGURATION, indent=2) + "\n").encode()}


def binaries() -> dict[str, bytes]:
    """PromoKit is linked into the app. Neither run shows a banner, or opens the returns form."""
    app_strings = [
        "https://api.example.com/v2",
        "http://video.example.com/%@.m3u8",
        "http://returns.example.com/label?order=%@&key=4f9c2e71",
        "http://banners.promokit.example/v1/next",
        "http://www.w3.org/2000/svg",
    ]
    return {
        "ShopDemo": macho.image(macho.EXECUTABLE, app_strings, ["AppDelegate", "PMKBannerView"]),
        "PlugIns/ShopWidget.appex/ShopWidget": macho.image(macho.EXECUTABLE, ["https://widget.example.com/today"]),
        "Frameworks/OopsKit.framework/OopsKit": macho.image(
            macho.LIBRARY, ["crash.oopskit.example"], ["OOPSReporter"], ["_connect"]
        ),
        "Frameworks/TallySDK.framework/TallySDK": macho.image(
            macho.LIBRARY, ["http://in.metrics.example/v2/events"], ["TLYTracker"]
        ),
    }


def policy() -> dict[str, object]:
    return {
        "NSExceptionDomains": {
            "video.example.com": {"NSExceptionAllowsInsecureHTTPLoads": True},
            "stock.example.com": {"NSExceptionRequiresForwardSecrecy": False},
            # Stale: neither run goes there.
            "legacy.example.com": {"NSExceptionAllowsInsecureHTTPLoads": True},
        },
        "NSPinnedDomains": {"api.example.com": {"NSPinnedCAIdentities": [{"SPKI-SHA256-BASE64": pki.root_pin()}]}},
    }


def info(name: str, identifier: str, package_type: str, version: str) -> dict[str, object]:
    return {
        "CFBundleExecutable": name,
        "CFBundleIdentifier": identifier,
        "CFBundleName": name,
        "CFBundlePackageType": package_type,
        "CFBundleShortVersionString": version,
        "DTPlatformName": "iphoneos",
        "DTSDKName": "iphoneos26.0",
        "MinimumOSVersion": "17.0",
    }


def manifest(data_type: str, purpose: str, tracking_domains: list[str]) -> dict[str, object]:
    tracks = bool(tracking_domains)
    return {
        "NSPrivacyTracking": tracks,
        "NSPrivacyTrackingDomains": tracking_domains,
        "NSPrivacyCollectedDataTypes": [
            {
                "NSPrivacyCollectedDataType": f"NSPrivacyCollectedDataType{data_type}",
                "NSPrivacyCollectedDataTypeLinked": tracks,
                "NSPrivacyCollectedDataTypeTracking": tracks,
                "NSPrivacyCollectedDataTypePurposes": [f"NSPrivacyCollectedDataTypePurpose{purpose}"],
            }
        ],
    }
