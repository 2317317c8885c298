"""What a comment needs to know of the page that shows it."""

from typing import Protocol
from urllib.parse import quote

from docgen.model.doc import Ref, Target


class PageLinks(Protocol):
    """Both methods give URLs as the page must spell them."""

    def link(self, target: Target) -> str | None:
        """The target's URL, without `target.anchor`; None if the site does not show it."""

    def asset(self, name: str, content: bytes) -> str:
        """Publish a picture and give its URL. Equal names have equal content and are safe as file names."""


def url_of(ref: Ref, links: PageLinks) -> str | None:
    """Where a name leads, if anywhere."""
    url = links.link(ref.target) if ref.target else None
    if url is not None and ref.target and ref.target.anchor:
        return f"{url.partition('#')[0]}#{quote(ref.target.anchor)}"
    return url
