"""Finds the links of a site that lead nowhere: `python -m tests.support.links SITE`."""

import html
import posixpath
import re
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

TAG = re.compile(r"<[a-zA-Z][^<>]*=[^<>]*>")
ATTRIBUTE = re.compile(r"""\s(id|href|src|data|xlink:href)=(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
SCRIPT = re.compile(r"(<script\b[^>]*>).*?</script>", re.DOTALL)


def broken_links(site):
    """One line for each internal link whose file or anchor is absent."""
    files = {path.relative_to(site).as_posix() for path in Path(site).rglob("*") if path.is_file()}
    anchors, links = {}, {}
    # The page for missing pages is served at any depth, so that its links start at the server's root.
    for name in sorted(name for name in files - {"404.html"} if name.endswith((".html", ".svg"))):
        anchors[name], links[name] = _scan(Path(site, name).read_text(encoding="utf-8"))
    return [
        f"{name}: {link}" for name in links for link in sorted(links[name]) if not _arrives(name, link, files, anchors)
    ]


def outside_requests(site):
    """The addresses on other hosts that a page loads unasked."""
    loads = re.compile(
        r"""<(?:link|script|img|iframe|object)\b[^>]*\b(?:href|src|data)=["']?((?:https?:)?//[^"' >]+)"""
    )
    return sorted({url for page in Path(site).rglob("*.html") for url in loads.findall(page.read_text("utf-8"))})


def _scan(text):
    anchors, links = {""}, set()
    for name, *spellings in ATTRIBUTE.findall("".join(TAG.findall(SCRIPT.sub(r"\1", text)))):
        (anchors if name == "id" else links).add(sys.intern(html.unescape("".join(spellings))))
    return anchors, links


def _arrives(page, link, files, anchors):
    parts = urlsplit(link)
    if parts.scheme or parts.netloc:
        return True
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(parts.path))) if parts.path else page
    if target not in files:
        target = posixpath.normpath(f"{target}/index.html")
    return target in files and (target not in anchors or unquote(parts.fragment) in anchors[target])


if __name__ == "__main__":
    broken = broken_links(Path(sys.argv[1]))
    print(*broken, f"{len(broken)} broken links", sep="\n")
    sys.exit(bool(broken))
