"""The templates' smallest parts. They are no macros, because a large site has a million of them."""

import html
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from docgen.render.markup import escape

_LONGEST_CONDITION = 36
CANDIDATE = ' <span class="dg-label dg-candidate">candidate</span>'


class Link(NamedTuple):
    """Plain text where `href` is empty."""

    text: str
    href: str = ""
    note: str = ""
    exact: bool = True
    mark: str = ""
    """Such as `internal`."""


def links(items: Iterable[Link]) -> Markup:
    """Links with commas between them. Those that follow each other with one mark stand behind it together."""
    runs = []
    for mark, run in groupby(items, attrgetter("mark")):
        markup = ", ".join(map(_link, run))
        runs.append(f'<span class="dg-nonpublic">{_label(mark)}\xa0{markup}</span>' if mark else markup)
    return Markup(" ".join(runs))


def labels(words: Iterable[str]) -> Markup:
    """Badges, each after a space."""
    return Markup("".join(map(_label, words)))


def _link(item: Link) -> str:
    text, href, note, exact, _ = item
    markup = escape(text)
    if href:
        style = "" if exact else ' class="dg-maybe"'
        markup = f'<a{style} href="{html.escape(href)}">{markup}</a>'
    return markup + (_label(note) if note else "") + ("" if exact else CANDIDATE)


@lru_cache(maxsize=1024)
def _label(word: str) -> str:
    if word.startswith(("#if ", "if ")):
        if len(word) > _LONGEST_CONDITION:  # The style sheet cuts it, and a click opens it.
            return f' <button class="dg-label dg-condition" aria-expanded="false">{escape(word)}</button>'
        return f' <span class="dg-label dg-condition">{escape(word)}</span>'
    style = " dg-deprecated" if word == "deprecated" else ""
    return f' <span class="dg-label{style}">{escape(word)}</span>'


FILTERS: dict[str, Callable[..., Markup]] = {"link": lambda item: Markup(_link(item)), "links": links, "labels": labels}
