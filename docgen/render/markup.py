"""Escaping, and links that do not depend on the page until the last step."""

ROOT = "\0"
"""Stands for the site's root at the start of a link. No escaped text holds it."""


def escape(text: str) -> str:
    """Text for an element's content. Not for attributes: quotes stay."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace(ROOT, "\ufffd")


def make_relative(html: str, page_url: str) -> str:
    """Turn each link from `ROOT` into the shortest one that works from the page."""
    html = html.replace(f'"{ROOT}{page_url}#', '"#')
    folders = page_url.split("/")[:-1]
    if not page_url.endswith(".html"):
        html = html.replace(f'"{ROOT}{page_url}"', '"./"')
    for shared in range(len(folders), -1, -1):
        if ROOT not in html:
            break
        prefix = "".join(f"{folder}/" for folder in folders[:shared])
        html = html.replace(ROOT + prefix, "../" * (len(folders) - shared))
    return html


def clip(text: str, limit: int) -> str:
    """At most `limit` characters, with a mark where some were cut."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
