"""Naming what a cursor stands for, in a way that holds from one unit to the next."""

import re
from collections.abc import Callable
from typing import NamedTuple

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import IN_MACRO, Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import DeclarationKey

HIDDEN_PREFIX = "__docgen"
"""Names that docgen's own stand-ins declare."""

_TAG_WORDS = {kinds.UNION: "union", kinds.ENUM: "enum", kinds.CLASS: "class"}
_NEVER_SYMBOLS = frozenset({kinds.PARAMETER, *kinds.TEMPLATE_PARAMETERS, *kinds.INVALID})
_TYPES = kinds.RECORDS | {kinds.ENUM, kinds.TYPEDEF, kinds.TYPE_ALIAS, kinds.ALIAS_TEMPLATE}
TEMPLATE_USR = re.compile(r"@[SU][TP]>")
_WRITTEN_NAME = re.compile(r"operator|[^<]*")


class EnclosingScope(NamedTuple):
    """What holds a declaration."""

    name: str
    owner: DeclarationKey | None = None
    """The class or enum; None in a namespace."""
    in_function: bool = False


class Named(NamedTuple):
    """A declaration as its uses see it."""

    target: DeclarationKey | None
    """None if it is local or outside the tree."""
    spelling: bytes
    length: int
    kind: int
    doubtful: bool = False
    """A function with an unknown type: Clang may have taken it for one of its overloads."""
    qualified_name: str = ""
    """Of a type."""


class CursorNames:
    """Answers are kept by the declaration's address, which makes most look-ups one dictionary access."""

    def __init__(self, unit: Unit, tree_path: Callable[[int], str | None]) -> None:
        self._unit, self._library, self._tree_path = unit, unit.library, tree_path
        self.known: dict[int, Named] = {}
        self._scopes: dict[int, EnclosingScope] = {}

    def of(self, cursor: Cursor) -> Named:
        """The name and target of a declaration."""
        named = self.known.get(cursor.node)
        if named is None:
            named = self.known[cursor.node] = self._name(cursor)
        return named

    def _name(self, cursor: Cursor) -> Named:
        kind = cursor.kind
        if kind in _NEVER_SYMBOLS or (kind == kinds.VARIABLE and self.scope_of(cursor).in_function):
            return Named(None, b"", 0, kind)
        if kind == kinds.NAMESPACE:
            name = self._unit.spelling(cursor)
            return Named(DeclarationKey("", 0, self.inside(cursor).name), name.encode(), len(name), kind)
        location = self._library.clang_getCursorLocation(cursor)
        file, offset = self._unit.place(location)
        if (path := self._tree_path(file)) is None:
            return Named(None, b"", 0, kind)
        name = self._unit.spelling(cursor)
        if kind in kinds.FUNCTIONS and not name.startswith("operator"):
            name = name.partition("<")[0]
        elif "(" in name and kind not in kinds.FUNCTIONS:
            name = ""
        usr = self._unit.usr(cursor) if location.raw & IN_MACRO or kind in kinds.RECORDS else ""
        match = _WRITTEN_NAME.match(name)
        written = name if match is None or match[0] != "operator" or name.isidentifier() else "operator"
        doubtful = (
            (kind in kinds.FUNCTIONS or kind == kinds.VARIABLE) and name.isidentifier() and kind != kinds.CONSTRUCTOR
        )
        doubtful = doubtful and bool(self._library.clang_isInvalidDeclaration(cursor))
        scope = self.scope_of(cursor) if kind in _TYPES else None
        # A template's member alias is another type in each instantiation, so its scope says nothing.
        is_dependent = scope and scope.owner and kind not in kinds.RECORDS and TEMPLATE_USR.search(scope.owner.usr)
        is_plain = scope and not scope.in_function and not is_dependent and re.fullmatch(r"[\w:]*", scope.name)
        qualified_name = join(scope.name, written) if scope and is_plain else ""
        return Named(
            DeclarationKey(path, offset, name, usr), written.encode(), len(written), kind, doubtful, qualified_name
        )

    def scope_of(self, cursor: Cursor) -> EnclosingScope:
        """The scope that a declaration is a member of."""
        return self.inside(self._library.clang_getCursorSemanticParent(cursor))

    def inside(self, cursor: Cursor) -> EnclosingScope:
        """The scope that a namespace, a type or a function opens."""
        scope = self._scopes.get(cursor.node)
        if scope is None:
            scope = self._scopes[cursor.node] = self._open(cursor)
        return scope

    def _open(self, cursor: Cursor) -> EnclosingScope:
        kind = cursor.kind
        if kind in kinds.FUNCTIONS:
            return EnclosingScope("", in_function=True)
        is_type = kind in kinds.RECORDS or kind == kinds.ENUM
        if not is_type and kind not in (kinds.NAMESPACE, kinds.LINKAGE, kinds.UNEXPOSED_DECL):
            return EnclosingScope("")
        outer = self.scope_of(cursor)
        if kind == kinds.NAMESPACE:
            name = self._unit.spelling(cursor)
            return EnclosingScope(join(outer.name, name)) if name and not name.startswith(HIDDEN_PREFIX) else outer
        if not is_type or outer.in_function or self._library.clang_Cursor_isAnonymousRecordDecl(cursor):
            return outer
        transparent = kind == kinds.ENUM and not self._library.clang_EnumDecl_isScoped(cursor)
        return EnclosingScope(
            outer.name if transparent else join(outer.name, self.type_name(cursor)), self.of(cursor).target
        )

    def type_name(self, cursor: Cursor) -> str:
        """With the arguments of a specialisation."""
        name = self._unit.spelling(cursor) if cursor.kind == kinds.CLASS_TEMPLATE else self._unit.display_name(cursor)
        if not name or re.match(r"[\w: ]*\((?:unnamed|anonymous)", name):
            return f"(anonymous {_TAG_WORDS.get(cursor.kind, 'struct')})"
        return name


def join(scope: str, name: str) -> str:
    """The qualified name."""
    return f"{scope}::{name}" if scope else name
