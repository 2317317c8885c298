"""The differences between two versions of a C-family declaration."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from docgen.export.records import Declaration, DeclaredParameter, Symbol
from docgen.frontends.cpp.text.types import as_value
from docgen.model.declarations import may_be_same
from docgen.query.diff.aliases import template_prefix
from docgen.query.diff.reasons import Reason, is_same_text, value_change
from docgen.query.names import declared

_FUNCTIONS = {"function", "method", "constructor", "destructor"}
_BREAKS_WHEN_GAINED = {"pure", "final", "delete", "explicit", "consteval", "scoped", "&", "&&"}
_BREAKS_WHEN_LOST = {"virtual", "static", "const", "volatile", "noexcept", "constexpr", "scoped"}
_ANY_TYPE = {"class", "typename"}
_UNCONDITIONAL = {*_ANY_TYPE, "bool", "int", "size_t", "std::size_t"}
_MOST_DEDUCED = 4
"""Each further template parameter multiplies the ways to match."""


def differences(old: Symbol, new: Symbol) -> Iterator[Reason]:
    """Nothing, where the two differ only in white space, attributes or place."""
    before, after = declared(old), declared(new)
    yield from _properties(old, new)
    yield from _template_heads(old, new)
    if before.linkage != after.linkage and old.language == new.language and not _is_inline(old):
        yield Reason(f'{"now" if after.linkage else "no longer"} `extern "C"`', True)
    if not may_be_same(before.constraint, after.constraint):
        how = "was removed" if not after.constraint else "changed" if before.constraint else "was added"
        yield Reason(f"its constraint {how}", bool(after.constraint))
    if old.kind in _FUNCTIONS:
        yield from _parameters(old, new)
    if old.kind == "macro":
        yield from _macro_parameters(before, after)
    elif not may_be_same(_type(old), _type(new)):
        what = "return type" if old.kind in _FUNCTIONS else "underlying type" if old.kind == "enum" else "type"
        yield Reason(f"the {what} changed from `{before.type}` to `{after.type}`", not _can_change_type(old, new))
    if old.kind != "typedef" and not is_same_text(old.value, new.value):
        yield Reason(value_change(old.value, new.value), old.kind == "enumerator")


def is_replaced_by(old: Symbol, overloads: list[Symbol]) -> bool:
    """Whether each number of arguments that a function took is still taken by one of these."""
    if old.kind not in _FUNCTIONS or "virtual" in properties(old):
        return False
    parameters = declared(old).parameters or ()
    required = tuple(replace(each, default="") for each in parameters)
    counts = range(sum(not each.default for each in parameters), len(parameters) + 1)
    calls = (replace(old, declaration=replace(declared(old), parameters=required[:count])) for count in counts)
    alike = [each for each in overloads if (each.kind, each.access) == (old.kind, old.access)]
    return all(any(not any(each.breaks for each in differences(call, new)) for new in alike) for call in calls)


def overload_key(symbol: Symbol) -> tuple[str, ...]:
    """What tells a function from the others of its name."""
    keys = [each.type_key for each in declared(symbol).parameters or ()]
    return *keys, *sorted(properties(symbol) & {"const", "volatile", "&", "&&"})


def properties(symbol: Symbol) -> set[str]:
    """What the compiler or the text says of a declaration."""
    declaration = declared(symbol)
    found = {*symbol.labels, *(word for word in declaration.qualifiers if word in ("volatile", "&", "&&"))}
    if "throw()" in "".join(declaration.qualifiers).replace(" ", ""):
        found.add("noexcept")
    if symbol.overrides or found & {"pure", "override"}:
        found.add("virtual")
    if symbol.kind == "enum" and declaration.keyword.endswith(("class", "struct")):
        found.add("scoped")
    return found if symbol.kind in _FUNCTIONS else found - {"const", "volatile"}


def _is_inline(symbol: Symbol) -> bool:
    """Whether no linker has to find it."""
    return symbol.kind not in ("function", "variable") or bool(properties(symbol) & {"static", "inline"})


def _type(symbol: Symbol) -> str:
    key = declared(symbol).type_key
    is_constant = "constexpr" in declared(symbol).specifiers and symbol.kind not in _FUNCTIONS
    return key if not is_constant or key.endswith("const") else key + " " * (key[-1:].isalnum()) + "const"


def _can_change_type(old: Symbol, new: Symbol) -> bool:
    before, after = _type(old), _type(new)
    if old.kind in _FUNCTIONS:
        return "virtual" not in properties(old) and (before == "void" or _plain(before) == after)
    return old.kind == "enum" and not before


def _plain(key: str) -> str:
    """Without a `const` on the value itself."""
    return key.removesuffix("const").rstrip()


def _properties(old: Symbol, new: Symbol) -> Iterator[Reason]:
    before, after = properties(old), properties(new)
    for word in sorted((after - before) & (_BREAKS_WHEN_GAINED | _BREAKS_WHEN_LOST)):
        # An override stops overriding, or stops compiling, when its base gains one of these.
        unhooks_overrides = (
            word in {"const", "noexcept", "volatile"} and "virtual" in before and old.kind != "destructor"
        )
        yield Reason(f"now `{word}`", word in _BREAKS_WHEN_GAINED or unhooks_overrides)
    for word in sorted((before - after) & (_BREAKS_WHEN_GAINED | _BREAKS_WHEN_LOST)):
        is_linkage = word == "static" and old.kind in {"function", "variable"}
        is_implied = (word == "noexcept" and old.kind == "destructor") or (word == "const" and "static" in after)
        is_override = word in {"&", "&&"} and "virtual" in before
        yield Reason(
            f"no longer `{word}`", (word in _BREAKS_WHEN_LOST and not (is_linkage or is_implied)) or is_override
        )


def _parameters(old: Symbol, new: Symbol) -> Iterator[Reason]:
    is_virtual = "virtual" in properties(old)
    were, are = declared(old).parameters or (), declared(new).parameters or ()
    if not is_virtual and _deduces_old_types(old, new):
        yield Reason("now a template that deduces the old types", False)
        were = tuple(replace(before, type_key=after.type_key) for before, after in zip(were, are, strict=True))
    keeps_names = {each.name for each in were} <= {each.name for each in are}
    for position, (before, after) in enumerate(zip_longest(were, are), 1):
        name = f"`{known}`" if (known := (before or after).name) else str(position)
        if after is None:
            yield Reason(f"parameter {name} was removed", True)
        elif before is None and not _is_optional(after):
            yield Reason(f"parameter {name} was added without a default", True)
        elif before is None:
            yield Reason(f"optional parameter {name} was added" + ", which overrides lack" * is_virtual, is_virtual)
        elif before.name and before.name != after.name and keeps_names:
            yield Reason(f"parameter {name} moved", True)
        else:
            yield from _parameter(name, before, after, is_virtual=is_virtual)


def _parameter(name: str, old: DeclaredParameter, new: DeclaredParameter, *, is_virtual: bool) -> Iterator[Reason]:
    if not may_be_same(old.type_key, new.type_key):
        breaks = is_virtual or not _takes_the_same(old.type_key, new.type_key)
        yield Reason(f"parameter {name} changed from `{old.type}` to `{new.type}`", breaks)
    elif old.name and new.name and old.name != new.name:
        yield Reason(f"parameter {name} was renamed to `{new.name}`", False)
    if old.default and not new.default:
        yield Reason(f"parameter {name} lost its default", True)
    elif not is_same_text(old.default, new.default):
        yield Reason(f"parameter {name} now defaults to `{new.default}`", False)


def _deduces_old_types(old: Symbol, new: Symbol) -> bool:
    """Whether a function has become a template without conditions, one of whose instances it is."""
    heads, prefix = declared(new).template_parameters, template_prefix(new)
    if (
        declared(old).template_parameters is not None
        or not heads
        or any(each.type not in _UNCONDITIONAL for each in heads)
    ):
        return False
    were, are = (";".join(as_value(each.type_key) for each in declared(side).parameters or ()) for side in (old, new))
    pattern = re.escape(are)
    for name in (f"{prefix}{at}" for at in range(len(heads))):
        first, *rest = re.split(rf"\b{name}\b", pattern)
        if not rest:
            return False
        pattern = f"{first}(?P<{name}>[^;]+)" + f"(?P={name})".join(rest)
    return were.count(";") == are.count(";") and len(heads) <= _MOST_DEDUCED and bool(re.fullmatch(pattern, were))


def _takes_the_same(old: str, new: str) -> bool:
    """Whether a pointer or reference only gains `const`, or a value becomes a reference to a constant."""
    if not new.endswith(("const*", "const&")):
        return False
    target = _plain(new[:-1])
    return may_be_same(old, target + new[-1]) or (new.endswith("&") and may_be_same(old, target))


def _is_optional(parameter: DeclaredParameter) -> bool:
    return bool(parameter.default) or "..." in parameter.type + parameter.name


def _macro_parameters(old: Declaration, new: Declaration) -> Iterator[Reason]:
    if (old.parameters is None) != (new.parameters is None):
        yield Reason("no longer takes arguments" if new.parameters is None else "now takes arguments", True)
        return
    before, after = ([_is_optional(each) for each in side.parameters or ()] for side in (old, new))
    if before != after:
        takes_all = any(after) and after.count(False) <= before.count(False)
        yield Reason(f"takes {_arguments(after)} arguments, not {_arguments(before)}", not takes_all)


def _arguments(are_optional: list[bool]) -> str:
    return f"{are_optional.count(False)}{' or more' * any(are_optional)}"


def _template_heads(old: Symbol, new: Symbol) -> Iterator[Reason]:
    before, after = declared(old).template_parameters or (), declared(new).template_parameters or ()
    if len(before) != len(after):
        added = after[len(before) :]
        is_optional = bool(before and added) and all(map(_is_optional, added))
        is_deduced = old.kind in _FUNCTIONS and not before
        yield Reason(f"has {len(after)} template parameters, not {len(before)}", not (is_optional or is_deduced))
    for position, (was, now) in enumerate(zip(before, after, strict=False), 1):
        name = f"template parameter `{was.name}`" if was.name else f"template parameter {position}"
        if was.default and not now.default:
            yield Reason(f"{name} lost its default", True)
        if not may_be_same(was.type_key, now.type_key):
            was_concept = was.type_key.startswith(("concept ", "std::")) and not was.type_key.endswith("_t")
            is_widened = was_concept and now.type.strip(". ") in _ANY_TYPE
            yield Reason(f"{name} changed from `{was.type}` to `{now.type}`", not is_widened)
