"""Calls: their arguments, and what the standard library's functions do with those."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.narrowing import spelled_name
from docgen.frontends.python.scan.operations import add_item, name_place
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.terms import UNKNOWN

_ADDING_METHODS = {"append": 1, "appendleft": 1, "add": 1, "insert": 2, "setdefault": 2}
_TAKE_A_KEY = frozenset({"sorted", "min", "max", "groupby"})
_APPLY_A_FUNCTION = frozenset({"map", "filter", "takewhile", "dropwhile"})


class Readers(NamedTuple):
    """How to read an argument: as a value, as an annotation, or as a lambda whose first parameter is known."""

    value: Callable[[Scope, ast.expr], int]
    annotation: Callable[[Scope, ast.expr], int]
    function: Callable[[Scope, ast.Lambda, int], int]


def read_call(scope: Scope, node: ast.Call, callee: int, readers: Readers) -> int:
    """The term of a call whose callee is read."""
    builder = scope.builder
    name = spelled_name(builder, node.func, callee)
    arguments, is_open = _read_arguments(scope, node, name, readers)
    called = builder.terms[callee]
    receiver = called.owner if isinstance(called, t.Attribute) else UNKNOWN
    keyed = receiver if name == "sort" else arguments[0] if name in _TAKE_A_KEY and len(arguments) == 1 else UNKNOWN
    keywords = _read_keywords(scope, node, name, keyed, readers)
    if callee == UNKNOWN:
        return UNKNOWN
    if name[:1].isupper() or name == "cls":
        _note_keywords(scope, node, callee)
    if name == "super" and not arguments and scope.receiver is not None and scope.enclosing_class is not None:
        arguments = [builder.term(t.Defined(scope.enclosing_class)), scope.receiver]
    if receiver:
        _note_additions(scope, receiver, name, arguments, keywords)
    if name.endswith("Extension"):
        _note_extension(scope, [*arguments[:1], *(value for key, value in keywords if key == "name")])
    term = builder.term(
        t.Call(callee, tuple(arguments), tuple(keywords), is_open or len(keywords) < len(node.keywords))
    )
    builder.use(term, scope.owner, *name_place(scope, node.func))
    return term


def _read_arguments(scope: Scope, node: ast.Call, name: str, readers: Readers) -> tuple[list[int], bool]:
    match node.args:
        case [ast.Lambda() as function, items] if name in _APPLY_A_FUNCTION and not isinstance(items, ast.Starred):
            iterable = readers.value(scope, items)
            return [readers.function(scope, function, _element(scope, iterable)), iterable], False
    arguments, is_open = [], False
    for position, argument in enumerate(node.args):
        is_type = (name == "cast" and position == 0) or (name in ("TypeVar", "NewType") and position > 0)
        term = (readers.annotation if is_type else readers.value)(scope, argument)
        is_open = is_open or isinstance(argument, ast.Starred)
        if not is_open:
            arguments.append(term)
    return arguments, is_open


def _read_keywords(scope: Scope, node: ast.Call, name: str, keyed: int, readers: Readers) -> list[tuple[str, int]]:
    """`keyed` is the iterable whose elements a `key` function gets."""
    keywords = []
    for keyword in node.keywords:
        if keyword.arg == "key" and isinstance(keyword.value, ast.Lambda):
            term = readers.function(scope, keyword.value, _element(scope, keyed))
        else:
            term = (readers.annotation if name == "TypeVar" else readers.value)(scope, keyword.value)
        if keyword.arg:
            keywords.append((keyword.arg, term))
    return keywords


def _element(scope: Scope, iterable: int) -> int:
    return iterable and scope.builder.term(t.Operator("__iter__", iterable))


def _note_keywords(scope: Scope, node: ast.Call, callee: int) -> None:
    builder = scope.builder
    for keyword in node.keywords:
        if keyword.arg:
            builder.use(
                builder.term(t.Keyword(callee, keyword.arg)), scope.owner, builder.start(keyword), len(keyword.arg)
            )


def _note_additions(
    scope: Scope, container: int, method: str, arguments: list[int], keywords: list[tuple[str, int]]
) -> None:
    if len(arguments) == _ADDING_METHODS.get(method):
        add_item(scope, container, arguments[-1], arguments[0] if method == "setdefault" else None)
    elif method == "extend" and arguments:
        add_item(scope, container, _element(scope, arguments[0]))
    elif method == "update":
        # The items of a mapping, and the elements of any other container.
        items = [other and scope.builder.term(t.Subscript(other, (UNKNOWN,))) for other in arguments]
        for item in [*items, *(value for _, value in keywords)] or [UNKNOWN]:
            add_item(scope, container, item, UNKNOWN)


def _note_extension(scope: Scope, names: list[int]) -> None:
    for name in names:
        if isinstance(constant := scope.builder.terms[name], t.Constant) and "." in constant.text:
            scope.builder.summary.extension_names.append(constant.text)
