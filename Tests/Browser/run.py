#!/usr/bin/env python3
"""Opens HTML reports in headless Chromium, and uses them as a reader would."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from chromium import Chromium, at
from pages import HOSTILE, MANY, Pages, make_pages

HOSTS = "#matrix th .host"
BLOCKED = ["coupons.example.net", "in.metrics.example"]
FOCUSED = "document.activeElement.textContent"


def expect(actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"got {actual!r:.300}, expected {expected!r:.300}")


def expect_within(texts: list[str], *parts: str) -> None:
    expect([part for part in parts if part not in "".join(texts)], [])


def complaints(browser: Chromium) -> list[object]:
    kinds = ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
    return [event for kind in kinds for event in browser.seen(kind)]


def sort_by(browser: Chromium, column: int) -> None:
    browser.focus(f"#matrix th:nth-child({column}) button")
    browser.press("Enter")


def loads_nothing_and_logs_nothing(browser: Chromium, pages: Pages) -> None:
    for page in pages:
        browser.open(page)
        browser.settle()
        requests = browser.seen("Network.requestWillBeSent")
        expect([at(request, "request", "url") for request in requests], [page.as_uri()])
        expect(complaints(browser), [])


def filters_by_text(browser: Chromium, pages: Pages) -> None:
    for text, hosts in [("COUPONS", BLOCKED[:1]), ("idfa post", BLOCKED[1:]), ("zzz", [])]:
        browser.open(pages.sample)
        browser.press("/", *text)
        expect(browser.texts(HOSTS), hosts)
        expect(browser.texts("#count"), [f"Showing {len(hosts)} of 9"])


def filters_by_verdict_and_sdk(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample)
    browser.press("/", "Tab", "b")
    expect(browser.texts(HOSTS), BLOCKED)
    browser.press("Tab", "T")
    expect(browser.texts(HOSTS), ["in.metrics.example"])


def sorts_by_each_kind_of_column(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample)
    worst_first = browser.texts(HOSTS)
    sort_by(browser, 1)
    expect(browser.texts(HOSTS), sorted(worst_first))
    sort_by(browser, 1)
    expect(browser.texts(HOSTS), sorted(worst_first, reverse=True))
    expect(browser.texts("[aria-sort=descending]"), ["Host"])
    sort_by(browser, 3)
    expect(browser.texts(HOSTS)[:3], ["in.metrics.example", "video.example.com", "192.168.1.40"])
    sort_by(browser, 11)
    expect(browser.texts("#matrix td[data-key]:last-child"), ["1"] * 6 + ["3"] * 3)
    sort_by(browser, 2)
    expect(browser.texts(HOSTS), worst_first)


def works_by_keyboard(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample)
    expect(browser.texts(".evidence"), [])
    browser.press("/", *["Tab"] * 14, "ArrowDown", "ArrowDown", "ArrowUp", "Enter")
    browser.settle()
    expect_within(browser.texts(".evidence"), "POST /v2/events", "ip.addr ==", "<true/>")
    browser.press("Tab")
    expect(browser.evaluate(FOCUSED), "Copy")
    browser.press("Enter")
    expect_within([str(browser.evaluate("String(getSelection())"))], "<key>in.metrics.example")
    expect(complaints(browser), [])


def follows_a_link_to_a_hidden_host(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample)
    for _ in range(2):
        browser.press("/", *"zzz")
        browser.focus("#changes a")
        browser.press("Enter")
        browser.settle()
        expect_within(browser.texts(".evidence"), "Example Test Issuer", "nscurl --ats-diagnostics")
        expect_within([str(browser.evaluate(FOCUSED))], BLOCKED[0])


def reads_without_javascript(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample, scripts=False)
    expect(browser.texts("#filters, button"), [])
    expect(len(browser.texts(HOSTS)), 9)
    expect_within(browser.texts("main"), "Changes since", "TallySDK 2.2 posts", "captive.apple.com")
    browser.focus("#host-1 summary")
    browser.press("Enter")
    expect_within(browser.texts(".evidence"), "TLSv1.0", "NSExceptionMinimumTLSVersion")


def hostile_text_stays_text(browser: Chromium, pages: Pages) -> None:
    # The escaping has to hold on its own.
    browser.call("Page.setBypassCSP", enabled=True)
    try:
        browser.open(pages.hostile)
        browser.settle()
        expect(browser.evaluate("window.ran"), None)
        expect(browser.evaluate("[document.scripts.length, document.images.length]"), [1, 0])
        expect_within(browser.texts("#sdks"), HOSTILE)
        browser.press("/", "Tab", "Tab", "ArrowDown")
        expect(browser.evaluate("document.activeElement.value"), HOSTILE)
        expect(browser.texts(HOSTS), ["text.example.org"])
    finally:
        browser.call("Page.setBypassCSP", enabled=False)


def security_policy_refuses_another_script(browser: Chromium, pages: Pages) -> None:
    altered = pages.sample.with_name("altered.html")
    text = pages.sample.read_text().replace("<main>", "<main><script>window.ran=1</script>")
    altered.write_text(text)
    browser.open(altered)
    expect(browser.evaluate("[document.scripts.length, window.ran ?? 0]"), [2, 0])


def each_status_has_its_own_sign(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample)
    legend = "[...document.querySelectorAll('.legend .sign')]"
    signs = f"{legend}.map((sign) => getComputedStyle(sign, '::before').content)"
    expect(browser.evaluate(f"new Set({signs}).size"), 6)


def follows_the_colour_scheme(browser: Chromium, pages: Pages) -> None:
    red = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    for scheme, media, is_dark in [
        ("light", "screen", False),
        ("dark", "screen", True),
        ("dark", "print", False),
    ]:
        browser.open(pages.sample, scheme=scheme, media=media)
        expect(browser.evaluate(f"{red} < 128"), is_dark)


def fits_a_phone(browser: Chromium, pages: Pages) -> None:
    for page in (pages.sample, pages.lint, pages.inconclusive, pages.hostile):
        browser.open(page, width=390)
        expect(browser.evaluate("document.documentElement.scrollWidth"), 390)


def prints_the_evidence_of_findings(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.sample, media="print")
    expect(browser.texts("nav, input, select"), [])
    expect(len(browser.texts(".evidence")), len(BLOCKED))


def handles_many_hosts(browser: Chromium, pages: Pages) -> None:
    browser.open(pages.large)
    expect(len(browser.texts(HOSTS)), MANY)
    sort_by(browser, 1)
    expect(browser.texts(HOSTS), [f"h{n}.example.org" for n in range(MANY)])
    browser.press("/", *"h1996.")
    expect(browser.texts(HOSTS), ["h1996.example.org"])
    expect(complaints(browser), [])


TESTS: list[Callable[[Chromium, Pages], None]] = [
    loads_nothing_and_logs_nothing,
    filters_by_text,
    filters_by_verdict_and_sdk,
    sorts_by_each_kind_of_column,
    works_by_keyboard,
    follows_a_link_to_a_hidden_host,
    reads_without_javascript,
    hostile_text_stays_text,
    security_policy_refuses_another_script,
    each_status_has_its_own_sign,
    follows_the_colour_scheme,
    fits_a_phone,
    prints_the_evidence_of_findings,
    handles_many_hosts,
]


def save_screenshots(browser: Chromium, pages: Pages, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in [
        ("light", pages.sample),
        ("lint", pages.lint),
        ("inconclusive", pages.inconclusive),
    ]:
        browser.open(page)
        browser.save_picture(folder / f"{name}.png")
    for name, scheme, width in [("dark", "dark", 1200), ("narrow", "light", 390)]:
        browser.open(pages.sample, scheme=scheme, width=width)
        browser.focus("#host-1 summary")
        browser.press("Enter", "ArrowDown", "Enter")
        browser.settle()
        browser.save_picture(folder / f"{name}.png")
    browser.open(pages.sample, media="print")
    browser.save_pdf(folder / "print.pdf")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("atscap", type=Path, help="the built command")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save pictures here")
    options = parser.parse_args()
    failed = 0
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Chromium(Path(folder, "profile"))) as browser,
    ):
        pages = make_pages(options.atscap.resolve(), Path(folder))
        for test in TESTS:
            try:
                test(browser, pages)
                print(f"ok    {test.__name__}")
            except (AssertionError, RuntimeError) as error:
                failed += 1
                print(f"FAIL  {test.__name__}: {error}")
        if options.screenshots:
            save_screenshots(browser, pages, options.screenshots)
    print(f"{len(TESTS) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
