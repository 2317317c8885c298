"""How Doxygen spells declarations, and the names of pages and anchors that it makes from them."""

import re
from collections.abc import Iterator
from hashlib import md5
from urllib.parse import quote

from docgen.config import DoxygenPages
from docgen.interop.entries import Entry
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language

ANCHOR_DIGITS = 8
"""Enough of an anchor's 32 digits to tell the members of one page apart."""

_LONGEST_NAME = 128
_ESCAPES = (
    {"_": "__"}
    | {sign: f"_{number}" for number, sign in enumerate(":/<>*&|.!", 1)}
    | {sign: f"_0{digit}" for digit, sign in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)}
)
_TOKEN = re.compile(r"""\w+|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|::|->|\.\.\.|\S""")
_ONLY_IN_DECLARATIONS = re.compile(r"\b(?:static|virtual)\b ?|^[A-Z][A-Z0-9_]+ (?=\w)")
_LEFT_OUT = re.compile(r"\b(?:inline|explicit|friend|extern|mutable)\b|\[\[.*?\]\]")


def doxygen_name(qualified_name: str, language: Language) -> str:
    """With `::` in Python too, and with Doxygen's spaces in template arguments."""
    if language is Language.PYTHON:
        return qualified_name.replace(".", "::")
    return _spaced(qualified_name) if "<" in qualified_name else qualified_name


def page_name(name: str, style: DoxygenPages, *, prefix: str = "", keep_underscores: bool = False) -> str:
    """The path of the page for a name such as `classns::Foo` or `foo.h`, without its extension."""
    escaped = prefix + "".join("_" if keep_underscores and each == "_" else _escaped(each, style) for each in name)
    if len(escaped) >= _LONGEST_NAME:
        escaped = escaped[: _LONGEST_NAME - 32] + _digest(escaped)
    if style.subfolder_level is None:
        return escaped
    digest = bytes.fromhex(_digest(escaped))
    return f"d{digest[14] & 0xF:x}/d{digest[15] & (1 << style.subfolder_level) - 1:02x}/{escaped}"


def directory_page_name(path: str) -> str:
    """`path` is as Doxygen shows it."""
    return f"dir_{_digest(f'{path}/')}"


def anchors(entry: Entry, scope: str) -> set[str]:
    """The start of each anchor that Doxygen may have given a member: a digest of the declaration as it prints it.

    `scope` is the qualified name of what holds the member, with the parameters of each class template.
    """
    name = entry.qualified_name
    if entry.language is not Language.PYTHON and scope and entry.kind is not Kind.ENUM:
        name = f"{_spaced(scope)}::{entry.name}"
    template = f"{len(entry.template_parameters)}:" if entry.template_parameters else ""
    return {
        _digest(f"{template}{definition}{entry.name}{arguments}")[:ANCHOR_DIGITS]
        for arguments in _arguments(entry)
        for definition in _definitions(entry, name, arguments)
    }


def _arguments(entry: Entry) -> set[str]:
    if entry.language is Language.PYTHON:
        return {_spaced(entry.after.rpartition("->")[0] or entry.after) if entry.kind in CALLABLE_KINDS else ""}
    text = _spaced(entry.after) if entry.after.startswith(("(", "[")) else ""
    return {text, text.replace("const=", "const =")}


def _definitions(entry: Entry, name: str, arguments: str) -> Iterator[str]:
    """Which specifiers Doxygen keeps depends on its release, and on whether it met a definition."""
    if entry.language is Language.PYTHON:
        yield from (name, f" {name}", f"def {name}")
    elif entry.kind is Kind.ENUM:
        yield name
    elif entry.kind is Kind.MACRO:
        yield f"#define {name}"
    elif entry.kind is Kind.TYPEDEF and entry.before == "using":
        aliased = _spaced(entry.after.removeprefix("="))
        yield from (f"using {name} = {each}" for each in (aliased, f" {aliased}", f"typedef {aliased}"))
    else:
        written = _spaced(_LEFT_OUT.sub("", entry.before))
        for type in {written, _ONLY_IN_DECLARATIONS.sub("", written), written.removeprefix("static ")}:
            for spelling in {type, re.sub(r" ([*&]+)$", r"\1", type)}:
                yield f"{spelling} {name}".lstrip() + (arguments if entry.kind not in CALLABLE_KINDS else "")


def _spaced(code: str) -> str:
    """`const std::map<K,V>&x = y` as `const std::map< K, V > &x=y`."""
    text = previous = ""
    for token in _TOKEN.findall(code):
        text += " " * _takes_space(previous, token) + token
        previous = token
    return text


def _takes_space(left: str, right: str) -> bool:
    if not left:
        return False
    left_is_word, right_is_word = (token[0].isalnum() or token[0] == "_" for token in (left, right))
    if right == ">":
        return left != "<"
    if left == ",":
        return right != "-"
    if right in "*&":
        return left_is_word or left in ">)"
    return left in ("<", "->") or right == "->" or (right_is_word and (left_is_word or left in (">", ")", "...")))


def _escaped(character: str, style: DoxygenPages) -> str:
    if not character.isascii():
        return quote(character, errors="replace").replace("%", "_x")
    if character.isupper() and not style.case_sensitive:
        return f"_{character.lower()}"
    return _ESCAPES.get(character, character)


def _digest(text: str) -> str:
    return md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
