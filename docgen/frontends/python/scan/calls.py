"""Calls: their arguments, and what the standard library's functions do with those."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON, REGISTRATION_NAMES
from docgen.frontends.python.scan import docstrings
from docgen.frontends.python.scan.narrowing import dotted_path, spelled_name
from docgen.frontends.python.scan.operations import add_item, name_place
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.terms import UNKNOWN

_ADDING_METHODS = {"append": 1, "appendleft": 1, "add": 1, "insert": 2, "setdefault": 2}
_CONTAINERS = {name.rpartition(".")[2]: family for name, family in PYTHON.containers.items()}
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
    arguments, unpacked = _read_arguments(scope, node, name, readers)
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
    if name == "getattr" and len(node.args) > 1 and arguments:
        _note_forwarding(scope, arguments[0], node.args[1])
    if name in _CONTAINERS and not node.args:
        arguments = [builder.reserve(t.Display(_CONTAINERS[name]))]
    is_open = bool(unpacked) or len(keywords) < len(node.keywords)
    term = builder.term(t.Call(callee, tuple(arguments), tuple(keywords), is_open, tuple(unpacked)))
    named = node.func.value if isinstance(node.func, ast.Subscript) else node.func
    builder.use(term, scope.owner, *name_place(scope, named))
    if name in REGISTRATION_NAMES and scope.kind == "function":
        _note_relay(scope, node, term)
    if name in PYTHON.docstring_setters and len(arguments) == 2:
        note_docstring(scope, arguments[0], node.args[1])
        return arguments[0]
    return term


def _read_arguments(scope: Scope, node: ast.Call, name: str, readers: Readers) -> tuple[list[int], list[int]]:
    """Those before the first `*`, and the rest."""
    match node.args:
        case [ast.Lambda() as function, items] if name in _APPLY_A_FUNCTION and not isinstance(items, ast.Starred):
            iterable = readers.value(scope, items)
            return [readers.function(scope, function, _element(scope, iterable)), iterable], []
    arguments: list[int] = []
    unpacked: list[int] = []
    for position, argument in enumerate(node.args):
        is_type = (name == "cast" and position == 0) or (name in ("TypeVar", "NewType") and position > 0)
        term = (readers.annotation if is_type else readers.value)(scope, argument)
        (unpacked if unpacked or isinstance(argument, ast.Starred) else arguments).append(term)
    return arguments, unpacked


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


def note_docstring(scope: Scope, target: int, text: ast.expr) -> None:
    """Note that code gives an object a docstring. In a function, that may never happen."""
    if scope.running.kind != "function" and (comment := docstrings.string_comment(scope.builder, text)):
        scope.builder.summary.docstrings.append((target, comment))


def _note_forwarding(scope: Scope, holder: int, attribute: ast.expr) -> None:
    method = scope.builder.definitions[scope.definition] if scope.kind == "function" else None
    if method and method.name == "__getattr__" and [dotted_path(attribute)] == [f.name for f in method.formals[1:]]:
        method.forwards.append(holder)


def _note_relay(scope: Scope, node: ast.Call, call: int) -> None:
    function = scope.builder.definitions[scope.definition]
    parameters = {formal.name for formal in function.formals}
    given = [*enumerate(node.args), *((keyword.arg, keyword.value) for keyword in node.keywords)]
    if any(isinstance(part, ast.Name) and part.id in parameters for _, value in given for part in ast.walk(value)):
        passed = {str(key): value.id for key, value in given if isinstance(value, ast.Name) and value.id in parameters}
        function.relays.append((call, passed))


def _note_extension(scope: Scope, names: list[int]) -> None:
    for name in names:
        if isinstance(constant := scope.builder.terms[name], t.Constant) and "." in constant.text:
            scope.builder.summary.extension_names.append(constant.text)
