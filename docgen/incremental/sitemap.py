"""Completes MkDocs's sitemap with the pages that MkDocs does not know."""

import gzip
from collections.abc import Iterable
from html import escape

from docgen.incremental.state import HostSite
from docgen.output.manifest import SITEMAPS


def sitemap_files(host: HostSite, urls: Iterable[str]) -> dict[str, bytes]:
    """As in MkDocs, a site that has no `site_url` lists nothing."""
    root = host.site_url.rstrip("/") + "/"
    listed = sorted(urls) if host.site_url else []
    entries = "".join(f"<url><loc>{escape(root + url)}</loc></url>\n" for url in listed)
    content = host.sitemap.replace("</urlset>", entries + "</urlset>").encode()
    plain, packed = SITEMAPS
    return {plain: content, packed: gzip.compress(content, compresslevel=4, mtime=0)}
