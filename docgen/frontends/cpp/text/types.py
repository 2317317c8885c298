"""The key that says whether two types are the same, and what look-up reads from a key."""

import re
from functools import lru_cache

from msgspec import Struct

from docgen.frontends.cpp.text.brackets import angle_end, split_list
from docgen.libraries import conventions


class _Templates(Struct, forbid_unknown_fields=True):
    pointers: tuple[str, ...]
    """Their objects have the members of their first argument."""
    sequences: tuple[str, ...]
    """Their elements have."""
    factories: tuple[str, ...]
    """They construct their first argument."""


TEMPLATES = conventions("templates", _Templates)
RESOLVED = "\0"
"""Stands before a name in full. The scopes that the author wrote before it no longer count."""

_WITHOUT_MEANING = re.compile(
    r"\b(?:struct|class|enum|union|typename|template|restrict|__restrict(?:__)?)\b|(?<!\w)(?:\w*\s*::\s*)*\0"
)
_INTEGER = re.compile(r"\b(?:(?:unsigned|signed|short|long|int)\b\s*)+(?:char\b|double\b)?")
_TOKEN = re.compile(r"\w+|::|\S")
_SCOPE = re.compile(r"\w*::")
_INNERMOST_ARGUMENTS = re.compile(r"<[^<>]*>")
_NAME = re.compile(r"(?!const\b|volatile\b)(?<![\w:])(?:\w*::)*\w+")
_OWN_QUALIFIERS = re.compile(r"(?: ?\b(?:const|volatile))+$")
_PARAMETER_NAME = r"(?:(?<=[*&>])| )(?!(?:const|volatile|char|short|int|long|double)\b)\w+"
_INNER_PARAMETER_NAME = re.compile(rf"{_PARAMETER_NAME}(?=[,)])")
_INNER_ARRAY = re.compile(rf"(?:{_PARAMETER_NAME})?(?<![\])])\[[^\[\]]*\](?=[,)])")
_ONE_DIMENSION = re.compile(r"(?<![\])])\[[^\[\]]*\]$")


@lru_cache(maxsize=1 << 16)
def type_key(text: str) -> str:
    """One spelling for all the ways to write a type with the same names: `const` goes behind what it qualifies."""
    key, is_new, held = "", True, [""]
    for token in [*_TOKEN.findall(_INTEGER.sub(_integer, _WITHOUT_MEANING.sub(" ", text))), ""]:
        is_word = token[:1].isalnum() or token.startswith("_")
        if token in ("const", "volatile") and is_new:
            held[-1] += f" {token}"
            continue
        if token == "<":
            held.append("")
        elif not is_word and token != "::":
            key += held[-1].lstrip() if key.endswith(">") else held[-1]
            held[-1:] = [] if token == ">" and len(held) > 1 else [""]
        key += f" {token}" if is_word and (key[-1:].isalnum() or key.endswith("_")) else token
        is_new = token in ("<", ",", "(")
    return _INNER_PARAMETER_NAME.sub("", key) if ")(" in key else key


def _integer(match: re.Match[str]) -> str:
    words = match[0].split()
    size = sorted((word for word in words if word not in ("unsigned", "signed", "int")), reverse=True) or ["int"]
    sign = ["unsigned"] if "unsigned" in words else ["signed"] if "signed" in words and "char" in words else []
    return " ".join([*sign, *size, ""])


@lru_cache(maxsize=1 << 16)
def parameter_key(text: str) -> str:
    """As overloading sees a parameter of that type."""
    return _ONE_DIMENSION.sub("*", _OWN_QUALIFIERS.sub("", type_key(text)))


def with_inner_pointers(key: str) -> str:
    """In a function's type, each parameter that is written as an array as the pointer that it is."""
    return _INNER_ARRAY.sub("*", key) if "(" in key else key


@lru_cache(maxsize=1 << 16)
def without_scopes(key: str) -> str:
    """The same for any keys that `may_be_same`."""
    return _SCOPE.sub("", key)


def as_value(key: str) -> str:
    """What an argument of this type, or a parameter that takes one, comes to."""
    return _OWN_QUALIFIERS.sub("", key.rstrip("&"))


def without_arguments(text: str) -> str:
    """`a<b>::c<d>` as `a::c`."""
    while (shorter := _INNERMOST_ARGUMENTS.sub("", text)) != text:
        text = shorter
    return text


@lru_cache(maxsize=1 << 16)
def named_type(key: str) -> tuple[str, tuple[str, ...]]:
    """The qualified name at the heart of a type, and its first list of template arguments."""
    names, code = _NAME.findall(without_arguments(key).partition("[")[0].partition("(")[0]), key.encode()
    closer = angle_end(code, opener) if (opener := code.find(b"<")) >= 0 else None
    spans = split_list(code, opener + 1, closer - 1) if closer else []
    return names[-1] if names else "", tuple(code[start:end].decode() for start, end in spans)
