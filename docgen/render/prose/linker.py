"""What a comment needs to know of the page that shows it."""

from typing import Protocol

from docgen.model.doc import Target


class Linker(Protocol):
    """Both methods give URLs as the page must spell them."""

    def link(self, target: Target) -> str | None:
        """The target's URL, without `target.anchor`; None if the site does not show it."""

    def asset(self, name: str, content: bytes) -> str:
        """Publish a picture and give its URL. Equal names have equal content and are safe as file names."""
