"""How Doxygen spells declarations, and the names of pages and anchors that it makes from them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import md5
from urllib.parse import quote

from docgen.config import DoxygenPages, Settings
from docgen.index.code_index import CodeIndex
from docgen.model.declarations import Piece, Role, text_of
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language, Symbol
from docgen.project.tree import Tree

ANCHOR_DIGITS = 8
"""Enough of an anchor's 32 digits to tell the members of one page apart."""

_LONGEST_NAME = 128
_ESCAPES = (
    {"_": "__"}
    | {sign: f"_{number}" for number, sign in enumerate(":/<>*&|.!", 1)}
    | {sign: f"_0{digit}" for digit, sign in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)}
)
_LITERAL = r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_NEEDLESS_SPACE = re.compile(rf"{_LITERAL}|(?<!\w) +| +(?!\w)")
_WANTED_SPACE = re.compile(
    rf"(?:(?<=[^<-])(?=>)|(?<=,)(?!-)|(?<=[\w>)])(?=[*&])|(?<=<)(?![>*&])|(?=->)|(?<=->)|(?<=[>)])(?=\w)"
    rf"|(?<=\.\.\.)(?=\w))()|{_LITERAL}"
)
_NEVER_PRINTED = ("inline", "explicit", "friend", "extern", "mutable", "[[")
_COMPOUND_KINDS = {Kind.MODULE: "namespace", Kind.ENUM: "class"}
_MEMBER_KINDS = dict.fromkeys(CALLABLE_KINDS, "function") | {
    Kind.MACRO: "define",
    Kind.TYPEDEF: "typedef",
    Kind.ENUM: "enum",
    Kind.ENUMERATOR: "enumvalue",
}


def compound_kind(kind: Kind) -> str:
    """Doxygen's word for a symbol that has a page. A Python enum is a class."""
    return _COMPOUND_KINDS.get(kind, kind.value)


def member_kind(kind: Kind) -> str:
    """Doxygen's word for any other symbol."""
    return _MEMBER_KINDS.get(kind, "variable")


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


def file_names(paths: Iterable[str], style: DoxygenPages) -> Iterator[tuple[str, str]]:
    """Each path with its name. Files of one name are told apart by as much of their paths as they do not share."""
    namesakes = defaultdict(list)
    for path in paths:
        name = posixpath.basename(path)
        namesakes[name if style.case_sensitive else name.lower()].append(path)
    for alike in namesakes.values():
        shared = posixpath.commonpath([posixpath.dirname(path) for path in alike])
        yield from ((path, path.removeprefix(shared).lstrip("/")) for path in alike)


def shown_paths(path: str, tree: Tree, settings: Settings) -> list[str]:
    """The ways in which Doxygen may show a path: as STRIP_FROM_PATH cuts it, or else from its working folder."""
    stripped = sorted((tree.base / start).resolve() for start in settings.strip_paths)
    whole = tree.root / path
    starts = [start for start in (*reversed(stripped), tree.base, tree.root) if start in whole.parents]
    return list(dict.fromkeys(whole.relative_to(start).as_posix() for start in starts))


def anchors(symbol: Symbol, index: CodeIndex) -> list[str]:
    """The anchors that Doxygen may give a member, the likeliest first: digests of how it prints the declaration."""
    name = symbol.qualified_name
    if symbol.language is not Language.PYTHON and symbol.parent and symbol.kind is not Kind.ENUM:
        name = f"{_spaced(_scope(index.symbol(symbol.parent), index))}::{symbol.name}"
    count = len(symbol.declaration.template_parameters)
    digests = (
        _digest(f"{f'{count}:' if count else ''}{definition}{symbol.name}{arguments}")
        for arguments in _arguments(symbol)
        for definition in _definitions(symbol, name, arguments)
    )
    return list(dict.fromkeys(digests))


def _scope(symbol: Symbol, index: CodeIndex) -> str:
    """A qualified name, with the parameters of each class template."""
    parameters = [] if "<" in symbol.name else [each.name for each in symbol.declaration.template_parameters]
    name = f"{symbol.name}<{','.join(parameters)}>" if parameters else symbol.name
    return f"{_scope(index.symbol(symbol.parent), index)}::{name}" if symbol.parent else name


def _arguments(symbol: Symbol) -> list[str]:
    after = symbol.declaration.around_name()[2]
    if symbol.language is Language.PYTHON:
        end = max((at + 1 for at, piece in enumerate(after) if piece.role is Role.LIST), default=0)
        return [_spaced(text_of(after[:end]))]
    text = _spaced(text_of(after))
    return [text.replace("const=", "const ="), text] if text.startswith(("(", "[")) else [""]


def _definitions(symbol: Symbol, name: str, arguments: str) -> Iterator[str]:
    if symbol.language is Language.PYTHON:
        yield from (name, f" {name}", f"def {name}")
    elif symbol.kind is Kind.ENUM:
        yield name
    elif symbol.kind is Kind.MACRO:
        yield f"#define {name}"
    elif symbol.declaration.keyword == "using":
        aliased = _spaced(symbol.declaration.type.text)
        yield from (f"using {name} = {each}" for each in (aliased, f" {aliased}", f"typedef {aliased}"))
    else:
        for type in _types(symbol.declaration.around_name()[1]):
            for spelling in (type, re.sub(r" ([*&]+)$", r"\1", type)):
                yield f"{spelling} {name}".lstrip() + (arguments if symbol.kind not in CALLABLE_KINDS else "")


def _types(before: list[Piece]) -> Iterator[str]:
    """What Doxygen keeps of them depends on its release and settings, and on whether it met a definition."""
    for roles in ((Role.SCOPE, Role.ATTRIBUTE), (Role.SCOPE,)):
        for words in ((), ("static",), ("static", "virtual")):
            marks = (Role.SPECIFIER, Role.ATTRIBUTE)
            left_out = [each for each in before if each.role in marks and each.text.startswith(_NEVER_PRINTED + words)]
            yield _spaced(text_of(each for each in before if each.role not in roles and each not in left_out))


def _spaced(code: str) -> str:
    """`const std::map<K,V>&x = y` as `const std::map< K, V > &x=y`."""
    tight = _NEEDLESS_SPACE.sub(r"\1", " ".join(code.split()))
    return _WANTED_SPACE.sub(lambda found: found[2] or " ", tight)


def _escaped(character: str, style: DoxygenPages) -> str:
    if not character.isascii():
        return quote(character, errors="replace").replace("%", "_x")
    if character.isupper() and not style.case_sensitive:
        return f"_{character.lower()}"
    return _ESCAPES.get(character, character)


def _digest(text: str) -> str:
    return md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
