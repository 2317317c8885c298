"""What a link keeps of each file, to tell later which files an edit reaches."""

import re

from msgspec import Struct

from docgen.frontends.cpp.facts import FileFacts, Mention

MOST_FILES = 400
"""That a link of some files reads. Past that, it gains little on a link of all."""
RESTATED = "restated"
WORD = re.compile(r"\w+")


class LinkedFile(Struct, array_like=True):
    partners: set[str] = set()
    """The files that its symbols and their holders are made from. The list ends once it is past `MOST_FILES`."""
    adds_to: set[str] = set()
    """The homes of the symbols that it adds a place or a comment to."""
    imports: list[str] = []
    traits: dict[str, list[str]] = {}
    """By id, what look-ups know of a symbol beside what the symbol itself says."""
    styles: tuple[int, int] = (0, 0)
    """As `count_styles` gives them."""
    words: str = ""
    """Each name that it declares, uses or may look up, with spaces between."""


def words_of(facts: FileFacts, mentions: list[Mention]) -> set[str]:
    """Those of one parse."""
    texts = {target.name for target in facts.targets}
    for mention in mentions:
        texts.update((mention.name, mention.qualifier, mention.receiver_type))
    for each in facts.declarations:
        texts.update((each.name, each.scope, each.written.text, each.written.initializer))
        texts.update(base.text for base in each.bases)
    return set(WORD.findall(" ".join(texts)))
