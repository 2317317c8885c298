"""Links into other projects' sites, from their Doxygen tag files and Sphinx inventories."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from docgen.config import Settings
from docgen.interop.inventory import read_inventory
from docgen.interop.tag_reader import read_tag_file
from docgen.model.diagnostics import InputError

MAX_BYTES = 256 << 20

_NAME = re.compile(r"""(?P<literal>"[^"]*"|'[^']*')|(?<![\w.:])(?:::)?[^\W\d]\w*(?:(?:::|\.)[^\W\d]\w*)*""")


class ExternalLinks:
    """Where other projects document their names. `::` and `.` are the same separator."""

    def __init__(self, urls: dict[str, str] | None = None) -> None:
        self._urls = urls or {}

    def __bool__(self) -> bool:
        return bool(self._urls)

    def url(self, qualified_name: str, scope: str = "") -> str | None:
        """The address of a name as seen from `scope`. A relative one starts at this site's root."""
        if not self._urls:
            return None
        enclosing = [] if qualified_name.startswith("::") or not scope else _key(scope).split(".")
        for depth in range(len(enclosing), -1, -1):
            if url := self._urls.get(".".join([*enclosing[:depth], _key(qualified_name)])):
                return url
        return None

    def links_in(self, text: str, scope: str = "") -> list[tuple[int, int, str]]:
        """Start, end and address of each external name in a type or an expression."""
        if not self._urls:
            return []
        used = (found for found in _NAME.finditer(text) if not found["literal"])
        return [(found.start(), found.end(), url) for found in used if (url := self.url(found[0], scope))]


def load_external_links(settings: Settings, base: Path) -> ExternalLinks:
    """Read the files of the `inventories` setting. Where two have a name, the first wins."""
    urls: dict[str, str] = {}
    for name, site in settings.inventories.items():
        prefix = site.rstrip("/") + "/" if site else ""
        for qualified_name, page in _entries(base / name, name):
            url = page if "://" in page else prefix + page
            if _is_web_address(url):
                urls.setdefault(_key(qualified_name), url)
    return ExternalLinks(urls)


def _entries(path: Path, name: str) -> Iterator[tuple[str, str]]:
    if "://" in name:
        raise InputError(
            f"inventories: {name} is an address, and docgen fetches nothing; download it and name the file"
        )
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{name}: larger than {MAX_BYTES >> 20} MB, the limit for a tag file or an inventory")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{name}: cannot read this file of the `inventories` setting: {error.strerror}") from error
    is_inventory = path.suffix.lower() == ".inv" or data.startswith(b"# Sphinx")
    return read_inventory(data, name) if is_inventory else read_tag_file(data, name)


def _is_web_address(url: str) -> bool:
    try:
        return urlsplit(url).scheme in {"", "http", "https", "file"}
    except ValueError:
        return False


def _key(name: str) -> str:
    return name.removeprefix("::").replace("::", ".")
