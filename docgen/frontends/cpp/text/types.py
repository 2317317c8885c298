"""Types as text, for code in which Clang could not tell them."""

import re
from functools import lru_cache

_SPECIFIERS = re.compile(
    r"\[\[.*?\]\]|\b(?:const|volatile|struct|class|enum|union|typename|static|inline|virtual|explicit|constexpr|extern"
    r"|mutable|friend|typedef|thread_local|restrict|__restrict(?:__)?)\b"
)
_QUALIFIER = re.compile(r"(?:\w+)?::")
_INNERMOST_ARGUMENTS = re.compile(r"<[^<>]*>")


@lru_cache(maxsize=1 << 16)
def comparable(text: str) -> str:
    """The same for two ways of writing one parameter's type, as long as they use the same names."""
    words = re.findall(r"\w+|\S", _QUALIFIER.sub("", re.sub(r"\b(?:struct|class|enum|typename)\b", "", text)))
    is_indirect = "*" in words or "&" in words
    if words[-1:] == ["const"]:
        words.pop()
    return ("const " if is_indirect and "const" in words else "") + " ".join(word for word in words if word != "const")


def as_value(text: str) -> str:
    """What an argument of this type, or a parameter that takes one, comes to."""
    return comparable(text).replace(" &", "").removeprefix("const ")


def without_arguments(text: str) -> str:
    """`a<b>::c<d>` as `a::c`."""
    while (shorter := _INNERMOST_ARGUMENTS.sub("", text)) != text:
        text = shorter
    return text


@lru_cache(maxsize=1 << 16)
def named_type(text: str) -> tuple[str, str]:
    """The qualified name at the heart of a type, and the first of its template arguments."""
    bare = _SPECIFIERS.sub(" ", text)
    names = re.findall(r"(?:::)?\w+(?:::\w+)*", re.sub(r"\s*::\s*", "::", without_arguments(bare)))
    inside = bare.partition("<")[2].rpartition(">")[0]
    depth = 0
    for at, mark in enumerate(inside):
        depth += (mark == "<") - (mark == ">")
        if mark == "," and not depth:
            inside = inside[:at]
            break
    return names[-1] if names else "", inside
