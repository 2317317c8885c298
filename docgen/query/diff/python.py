"""The differences between two versions of a Python symbol: whether each old call still binds the same way."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from docgen.export.records import Symbol
from docgen.query.diff.annotations import spelled_alike
from docgen.query.diff.reasons import Reason, value_change

_BREAKS_WHEN_GAINED = {"async", "abstract", "final", "frozen"}
_BREAKS_WHEN_LOST = {"async", "static", "staticmethod", "classmethod", "writable"}


class _Argument(NamedTuple):
    name: str
    position: int | None
    """None if it is keyword-only."""
    is_keyword: bool
    default: str | None
    annotation: str


class _Signature(NamedTuple):
    arguments: list[_Argument]
    takes_more: bool
    takes_keywords: bool
    returns: str


def differences(old: Symbol, new: Symbol) -> Iterator[Reason]:
    """Annotations and values are reported, and break nothing."""
    for label in sorted(set(old.labels) ^ set(new.labels)):
        if label in _BREAKS_WHEN_GAINED | _BREAKS_WHEN_LOST:
            is_gained = label in new.labels
            breaks = label in (_BREAKS_WHEN_GAINED if is_gained else _BREAKS_WHEN_LOST)
            yield Reason(f"{'now' if is_gained else 'no longer'} `{label}`", breaks)
    if old.kind in {"function", "method", "constructor"}:
        yield from _calls(_signature(old), _signature(new))
    elif old.value != new.value:
        yield Reason(value_change(old.value, new.value), False)
    elif old.kind == new.kind and old.kind in {"variable", "field", "typedef"} and old.signature != new.signature:
        yield Reason("its annotation changed", False)


def _calls(old: _Signature, new: _Signature) -> Iterator[Reason]:
    left = {argument.name: argument for argument in new.arguments}
    old_names = {argument.name for argument in old.arguments}
    retyped = []
    for before in old.arguments:
        in_its_place = (each.name for each in left.values() if each.position == before.position is not None)
        name = before.name if before.name in left else next((n for n in in_its_place if n not in old_names), None)
        if name is not None:
            after = left.pop(name)
            yield from _argument(before, after)
            retyped += [f"`{before.name}`"] if before.annotation != after.annotation else []
        else:
            swallowed = (before.position is None or new.takes_more) and (not before.is_keyword or new.takes_keywords)
            yield Reason(f"parameter `{before.name}` was removed", not swallowed)
    for added in left.values():
        if added.default is None:
            yield Reason(f"parameter `{added.name}` was added without a default", True)
        else:
            yield Reason(f"optional parameter `{added.name}` was added", old.takes_more and added.position is not None)
    for had, has, what in (
        (old.takes_more, new.takes_more, "*args"),
        (old.takes_keywords, new.takes_keywords, "**kwargs"),
    ):
        if had != has:
            yield Reason(f"{'now' if has else 'no longer'} takes `{what}`", had)
    if retyped:
        yield Reason(f"the annotation of {', '.join(retyped)} changed", False)
    if old.returns != new.returns:
        yield Reason(f"the return annotation is now `{new.returns}`" if new.returns else "no return annotation", False)


def _argument(old: _Argument, new: _Argument) -> Iterator[Reason]:
    name = f"parameter `{old.name}`"
    if old.name != new.name:
        yield Reason(f"{name} was renamed to `{new.name}`", old.is_keyword and old.name not in {"self", "cls"})
    if old.position is not None and old.position != new.position:
        yield Reason(f"{name} is now keyword-only" if new.position is None else f"{name} moved", True)
    if old.is_keyword and not new.is_keyword:
        yield Reason(f"{name} is now positional-only", True)
    if old.default != new.default:
        text = f"{name} lost its default" if new.default is None else f"{name} now defaults to `{new.default}`"
        yield Reason(text, new.default is None)


def _signature(symbol: Symbol) -> _Signature:
    function = _parsed(symbol.signature)
    if function is None:  # As for a bound function, whose signature is in C++.
        named = [each for each in symbol.parameters if not each.name.startswith("*")]
        arguments = [
            _Argument(each.name or str(at), at, bool(each.name), each.default or None, each.type)
            for at, each in enumerate(named)
        ]
        stars = {len(each.name) - len(each.name.lstrip("*")) for each in symbol.parameters if each.name != "*"}
        return _Signature(arguments, 1 in stars, 2 in stars, "")
    args = function.args
    positional = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(positional) - len(args.defaults)) + list(args.defaults)
    arguments = [
        _Argument(each.arg, at, at >= len(args.posonlyargs), _text(default) or None, spelled_alike(each.annotation))
        for at, (each, default) in enumerate(zip(positional, defaults, strict=True))
    ] + [
        _Argument(each.arg, None, True, _text(default) or None, spelled_alike(each.annotation))
        for each, default in zip(args.kwonlyargs, args.kw_defaults, strict=True)
    ]
    if {"classmethod"} & set(symbol.labels) or (
        symbol.kind != "function" and arguments and arguments[0].name == "self"
    ):
        arguments = [each._replace(position=each.position and each.position - 1) for each in arguments[1:]]
    return _Signature(arguments, args.vararg is not None, args.kwarg is not None, spelled_alike(function.returns))


def _parsed(signature: str) -> ast.FunctionDef | None:
    found = re.search(r"\bdef\s+\w+\s*(?:\[.*?\])?(\(.*)", signature, re.DOTALL)
    try:
        function = ast.parse(f"def f{found[1].removesuffix(':')}: ...").body[0] if found else None
    except (SyntaxError, ValueError, RecursionError):
        return None
    return function if isinstance(function, ast.FunctionDef) else None


def _text(node: ast.expr | None) -> str:
    return ast.unparse(node) if node else ""
