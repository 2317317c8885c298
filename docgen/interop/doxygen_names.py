"""How Doxygen spells declarations, and the names of pages that it makes from them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import md5
from urllib.parse import quote

from docgen.config import DoxygenPages, Settings
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language
from docgen.project.tree import Tree

_LONGEST_NAME = 128
_ESCAPES = (
    {"_": "__"}
    | {sign: f"_{number}" for number, sign in enumerate(":/<>*&|.!", 1)}
    | {sign: f"_0{digit}" for digit, sign in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)}
)
_LITERAL = r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_NEEDLESS_SPACE = re.compile(rf"{_LITERAL}|(?<!\w) +| +(?!\w)")
_WANTED_SPACE = re.compile(
    rf"(?:(?<=[^<-])(?=>)|(?<=,)(?![-.])|(?<=[\w>)])(?=[*&])|(?<=<)(?![>*&.(])|(?=->)|(?<=->)|(?<=[>)])(?=\w)"
    rf"|(?<=\.\.\.)(?=\w)|(?=\?)|(?<=\?)|(?<!:)(?=:(?!:)))()|{_LITERAL}"
)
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
    return spaced(qualified_name) if "<" in qualified_name else qualified_name


def page_name(name: str, style: DoxygenPages, *, prefix: str = "", keep_underscores: bool = False) -> str:
    """The path of the page for a name such as `classns::Foo` or `foo.h`, without its extension."""
    escaped = prefix + "".join("_" if keep_underscores and each == "_" else _escaped(each, style) for each in name)
    if len(escaped) >= _LONGEST_NAME:
        escaped = escaped[: _LONGEST_NAME - 32] + digest(escaped)
    if style.subfolder_level is None:
        return escaped
    code = bytes.fromhex(digest(escaped))
    return f"d{code[14] & 0xF:x}/d{code[15] & (1 << style.subfolder_level) - 1:02x}/{escaped}"


def directory_page_name(path: str) -> str:
    """`path` is as Doxygen shows it."""
    return f"dir_{digest(f'{path}/')}"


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


def spaced(code: str) -> str:
    """`const std::map<K,V>&x = y` as `const std::map< K, V > &x=y`."""
    tight = _NEEDLESS_SPACE.sub(r"\1", " ".join(code.split()))
    return _WANTED_SPACE.sub(lambda found: found[2] or " ", tight)


def _escaped(character: str, style: DoxygenPages) -> str:
    if not character.isascii():
        return quote(character, errors="replace").replace("%", "_x")
    if character.isupper() and not style.case_sensitive:
        return f"_{character.lower()}"
    return _ESCAPES.get(character, character)


def digest(text: str) -> str:
    """As Doxygen makes one for a name."""
    return md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
