"""Times the search box of a built site in Chromium, and counts the bytes that it loads.

    python benchmarks/search.py SITE QUERY...

Each query gets a new browser context, so that nothing is cached. The site is one that opens from disk.
"""

import argparse
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, sync_playwright

_TYPE_AND_WAIT = """query => new Promise(resolve => {
    const box = document.querySelector(".dg-search"), input = box.querySelector("input");
    const start = performance.now();
    let first = null;
    new MutationObserver(() => {
        const top = box.querySelector("a[role=option]");
        first ??= top && performance.now() - start;
        if (!box.hasAttribute("aria-busy")) resolve([first, performance.now() - start, top?.innerText ?? ""]);
    }).observe(box, {childList: true, subtree: true, attributeFilter: ["aria-busy"]});
    input.focus();
    input.value = query;
    input.dispatchEvent(new Event("input"));
})"""


def measure(browser: Browser, site: Path, query: str) -> str:
    """One row of the table."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri(), wait_until="networkidle")
        page.get_by_role("combobox").wait_for()
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(request.url))
        first, whole, top = page.evaluate(_TYPE_AND_WAIT, query)
    size = sum(Path(url2pathname(urlsplit(url).path)).stat().st_size for url in loaded)
    return f"{query:28} {first or whole:8.0f} {whole:8.0f} {size / 1000:6.0f}  {' '.join(top.split())[:80]}"


def main() -> None:
    """Print a row for each query."""
    parser = argparse.ArgumentParser(description="Time the search box of a built site.")
    parser.add_argument("site", type=Path)
    parser.add_argument("queries", nargs="+")
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"{'query':28} first ms   all ms     kB  first result")
        for query in arguments.queries:
            print(measure(browser, arguments.site.resolve(), query))


if __name__ == "__main__":
    main()
