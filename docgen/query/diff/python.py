"""The differences between two versions of a Python symbol: whether each old call still binds the same way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from docgen.export.records import Declaration, DeclaredParameter, Symbol
from docgen.query.diff.annotations import options_of
from docgen.query.diff.reasons import Reason, is_same_text, value_change
from docgen.query.names import declared, own_name

_BREAKS_WHEN_GAINED = {"async", "abstract", "final", "frozen"}
_BREAKS_WHEN_LOST = {"async", "static", "staticmethod", "classmethod", "writable"}
_CONVERTED = {"int": ("bool",), "float": ("int", "bool"), "complex": ("float", "int", "bool")}
_SPECIAL = re.compile(r"__\w+__")
"""Python itself calls these, by position."""
_CALLED_WITH_KEYWORDS = {
    "__init__",
    "__new__",
    "__call__",
    "__init_subclass__",
    "__array__",
    "__array_namespace__",
    "__dlpack__",
}


class _Argument(NamedTuple):
    name: str
    position: int | None
    """None if it is keyword-only."""
    is_keyword: bool
    default: str
    annotation: str


class _Signature(NamedTuple):
    arguments: list[_Argument]
    takes_more: bool
    takes_keywords: bool
    returns: str


def differences(old: Symbol, new: Symbol) -> Iterator[Reason]:
    """Values and annotations break nothing, but for the types that a binding holds its arguments to."""
    for label in sorted(set(old.labels) ^ set(new.labels)):
        if label in _BREAKS_WHEN_GAINED | _BREAKS_WHEN_LOST:
            is_gained = label in new.labels
            breaks = label in (_BREAKS_WHEN_GAINED if is_gained else _BREAKS_WHEN_LOST)
            yield Reason(f"{'now' if is_gained else 'no longer'} `{label}`", breaks)
    if old.kind in {"function", "method", "constructor"}:
        yield from _overloads(old, new)
    elif not is_same_text(old.value, new.value):
        yield Reason(value_change(old.value, new.value), False)
    elif old.kind == new.kind and options_of(declared(old).type) != options_of(declared(new).type):
        yield Reason("its annotation changed", False)


def _overloads(old: Symbol, new: Symbol) -> Iterator[Reason]:
    """A call of a binding goes to whichever overload takes it. Python's own `@overload` only annotates."""
    is_bound = "bound" in new.labels
    were, are = (
        [_signature(each, one) for one in (declared(each), *each.overloads * ("bound" in each.labels))]
        for each in (old, new)
    )
    for number, before in enumerate(were, 1):
        outcomes = (list(_calls(before, after, checks_types=is_bound)) for after in are)
        nearest = min(outcomes, key=lambda reasons: (sum(each.breaks for each in reasons), len(reasons)))
        yield from (Reason(f"in overload {number}, " * (len(were) > 1) + text, breaks) for text, breaks in nearest)
    if len(are) > len(were):
        yield Reason("an overload was added", False)


def _accepts(new: str, old: str) -> bool:
    """Whether each value of the old annotation is one of the new."""
    options = options_of(new)
    accepted = options | {narrow for wide in options for narrow in _CONVERTED.get(wide, ())}
    return not options or not options.isdisjoint({"object", "Any"}) or options_of(old) <= accepted


def _calls(old: _Signature, new: _Signature, *, checks_types: bool) -> Iterator[Reason]:
    left = {argument.name: argument for argument in new.arguments}
    old_names = {argument.name for argument in old.arguments}
    retyped = []
    for before in old.arguments:
        in_its_place = (each.name for each in left.values() if each.position == before.position is not None)
        name = before.name if before.name in left else next((n for n in in_its_place if n not in old_names), None)
        if name is not None:
            after = left.pop(name)
            yield from _argument(before, after)
            if checks_types and not _accepts(after.annotation, before.annotation):
                yield Reason(
                    f"parameter `{before.name}` now takes `{after.annotation}`, not `{before.annotation}`", True
                )
            elif options_of(before.annotation) != options_of(after.annotation):
                retyped.append(f"`{before.name}`")
        else:
            swallowed = (before.position is None or new.takes_more) and (not before.is_keyword or new.takes_keywords)
            yield Reason(f"parameter `{before.name}` was removed", not swallowed)
    for added in left.values():
        if not added.default:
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
    if options_of(old.returns) != options_of(new.returns):
        yield Reason(f"the return annotation is now `{new.returns}`" if new.returns else "no return annotation", False)


def _argument(old: _Argument, new: _Argument) -> Iterator[Reason]:
    name = f"parameter `{old.name}`"
    if old.name != new.name:
        yield Reason(f"{name} was renamed to `{new.name}`", old.is_keyword)
    if old.position is not None and old.position != new.position:
        yield Reason(f"{name} is now keyword-only" if new.position is None else f"{name} moved", True)
    if old.is_keyword and not new.is_keyword:
        yield Reason(f"{name} is now positional-only", True)
    if not is_same_text(old.default, new.default):
        text = f"{name} lost its default" if not new.default else f"{name} now defaults to `{new.default}`"
        yield Reason(text, not new.default)


def _signature(symbol: Symbol, declaration: Declaration) -> _Signature:
    parameters = declaration.parameters or ()
    named = [each for each in parameters if not each.name.startswith("*")]
    named = named[1:] if symbol.kind != "function" and not {"staticmethod", "static"} & {*symbol.labels} else named
    is_special = own_name(symbol) not in _CALLED_WITH_KEYWORDS and _SPECIAL.fullmatch(own_name(symbol))
    named = [replace(each, passing="position") if is_special and each.passing == "any" else each for each in named]
    arguments = [
        _Argument(each.name, None if each.passing == "keyword" else at, _is_keyword(each), each.default, each.type)
        for at, each in enumerate(named)
    ]
    stars = {each.name.count("*") for each in parameters}
    return _Signature(arguments, 1 in stars, 2 in stars, declaration.type)


def _is_keyword(parameter: DeclaredParameter) -> bool:
    """Two underscores in front were the way to say `/` before Python had it."""
    is_by_position = parameter.name.startswith("__") and not parameter.name.endswith("__")
    return parameter.passing == "keyword" or (parameter.passing == "any" and not is_by_position)
