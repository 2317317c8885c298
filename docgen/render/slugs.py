"""Names as parts of URLs. What this file returns is a promise: links to a published site depend on it."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from hashlib import sha256
from typing import TypeVar

_Key = TypeVar("_Key", bound=Hashable)

_LONGEST_BYTES = 100
_UNSAFE = re.compile(r"[^\w.+~-]+")
_LOSSY_ARGUMENTS = re.compile(r"<[\w<>,:\s]*+[^\w<>,:\s]")
_OPERATOR = re.compile(r"operator\s*(?=[^\w\s])")
_OPERATOR_SIGNS = re.compile(r'\(\s*\)|\[\s*\]|<=>|->|<<|>>|""|[^\w\s]')
_OPERATOR_WORDS = {
    "()": "call",
    "[]": "index",
    "<=>": "compare",
    "->": "arrow",
    "<<": "shl",
    ">>": "shr",
    '""': "literal",
    "=": "eq",
    "!": "not",
    "<": "lt",
    ">": "gt",
    "+": "plus",
    "-": "minus",
    "*": "star",
    "/": "div",
    "%": "mod",
    "&": "and",
    "|": "or",
    "^": "xor",
    "~": "compl",
    ",": "comma",
}
# Windows refuses its device names with any extension; MkDocs and web servers give the others a meaning.
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)|(index|readme)(\.html)?$", re.IGNORECASE)


def digest(text: str) -> str:
    """Four hexadecimal digits that tell namesakes apart."""
    return sha256(text.encode(errors="replace")).hexdigest()[:4]


def slug(name: str) -> str:
    """The name in characters that need no quoting in a URL, an attribute or a file name."""
    if name.isidentifier() and name.isascii() and len(name) <= _LONGEST_BYTES:
        return name
    text = unicodedata.normalize("NFC", name)
    if _OPERATOR.match(text):
        text = _OPERATOR_SIGNS.sub(lambda sign: f" {_OPERATOR_WORDS.get(''.join(sign[0].split()), '')} ", text)
    elif _LOSSY_ARGUMENTS.search(text):
        text += f" {digest(''.join(text.split()))}"  # Else `Box<int*>` and `Box<int>` would want one name.
    text = _UNSAFE.sub("-", text).strip("-") or "unnamed"
    if len(text.encode()) > _LONGEST_BYTES:
        text = f"{text.encode()[:_LONGEST_BYTES].decode(errors='ignore')}-{digest(name)}"
    return text


def segment(name: str) -> str:
    """A slug that every common file system takes as the name of a file or a folder."""
    text = slug(name)
    if text.startswith(".") or _RESERVED.match(text):
        text = f"_{text}"
    return f"{text}_" if text.endswith((".", ".html")) else text


def disambiguate(requests: Iterable[tuple[_Key, str, str]], *, fold_case: bool) -> dict[_Key, str]:
    """Give each key a name of its own, from requests of (key, wanted name, what sets it apart).

    The first to ask for a name keeps it. A later one's suffix depends on nothing but its own request.
    """
    taken: set[str] = set()
    names: dict[_Key, str] = {}
    for key, wanted, discriminator in requests:
        name, attempt = wanted, 0
        while (folded := name.casefold() if fold_case else name) in taken:
            attempt += 1
            name = f"{wanted}-{digest(discriminator)}" + (f"-{attempt}" if attempt > 1 else "")
        taken.add(folded)
        names[key] = name
    return names
