"""The files to which both the host site and the reference add entries."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterable
from html import escape

from docgen.incremental.state import HostSite
from docgen.output.manifest import SITEMAPS

INVENTORY = "objects.inv"
SEARCH_INDEX = "search/search_index.json"
INVENTORY_HEADER_LINES = 4


def sitemap_files(host: HostSite, urls: Iterable[str]) -> dict[str, bytes]:
    """MkDocs's sitemap with the pages at `urls`. As in MkDocs, a site that has no `site_url` lists nothing."""
    root = host.site_url.rstrip("/") + "/"
    listed = sorted(urls) if host.site_url else []
    entries = "".join(f"<url><loc>{escape(root + url)}</loc></url>\n" for url in listed)
    content = host.sitemap.replace("</urlset>", entries + "</urlset>").encode()
    plain, packed = SITEMAPS
    return {plain: content, packed: gzip.compress(content, compresslevel=4, mtime=0)}


def _merge_inventories(hosts: bytes, ours: bytes) -> bytes:
    """Of two entries for one name Sphinx takes the last, so that the host's links stay as they were."""
    *header, body = hosts.split(b"\n", INVENTORY_HEADER_LINES)
    try:
        lines = zlib.decompress(ours.split(b"\n", INVENTORY_HEADER_LINES)[-1]) + zlib.decompress(body)
    except zlib.error:  # The user's own file, in another format.
        return hosts
    return b"\n".join([*header, zlib.compress(lines)])


def _merge_search_indexes(hosts: bytes, ours: bytes) -> bytes:
    index = json.loads(hosts)
    index["docs"] += json.loads(ours)
    index.pop("index", None)  # Without one that was built beforehand, the browser builds it.
    return json.dumps(index, separators=(",", ":")).encode()


MERGERS: dict[str, Callable[[bytes, bytes], bytes]] = {
    INVENTORY: _merge_inventories,
    SEARCH_INDEX: _merge_search_indexes,
}
"""Each takes the host's file and the reference's."""
