"""The templates' smallest parts. They are no macros, because a large site has a million of them."""

import html
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from docgen.render.markup import escape

CANDIDATE = ' <span class="dg-label dg-candidate">candidate</span>'


class Link(NamedTuple):
    """Plain text where `href` is empty."""

    text: str
    href: str = ""
    note: str = ""
    exact: bool = True


def links(items: Iterable[Link]) -> Markup:
    """Links with commas between them."""
    return Markup(", ".join(map(_link, items)))


def labels(words: Iterable[str]) -> Markup:
    """Badges, each after a space."""
    return Markup("".join(map(_label, words)))


def _link(item: Link) -> str:
    text, href, note, exact = item
    markup = escape(text)
    if href:
        style = "" if exact else ' class="dg-maybe"'
        markup = f'<a{style} href="{html.escape(href)}">{markup}</a>'
    return markup + (_label(note) if note else "") + ("" if exact else CANDIDATE)


@lru_cache(maxsize=1024)
def _label(word: str) -> str:
    style = " dg-deprecated" if word == "deprecated" else " dg-condition" if word.startswith(("#if ", "if ")) else ""
    return f' <span class="dg-label{style}">{escape(word)}</span>'


FILTERS: dict[str, Callable[..., Markup]] = {"link": lambda item: Markup(_link(item)), "links": links, "labels": labels}
