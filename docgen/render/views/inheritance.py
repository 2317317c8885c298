"""The members that a class has from its bases."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.index.code_index import CodeIndex
from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol
from docgen.render.naming import display_name, is_python
from docgen.render.placement import has_page

_ACCESS_ORDER = ("public", "protected", "private")


class Ancestor(NamedTuple):
    """A base, direct or not."""

    symbol: Symbol
    access: str
    """The most that the derived class lets through of it."""
    name: str
    """In full, with the template arguments that the derived class gives it."""


def inherited_members(index: CodeIndex, record: Symbol) -> Iterator[tuple[Ancestor, Symbol, str]]:
    """Each base, a member that the class has from it, and that member's access in the class."""
    hiding = {_identity(member) for member in index.children(record.id)}
    overridden = {id for member in index.children(record.id) for id in member.overrides}
    for base in _ancestors(index, record):
        members = index.children(base.symbol.id)
        for member in members:
            if member.id not in overridden and _identity(member) not in hiding and _is_inherited(member):
                yield base, member, max(member.access, base.access, key=_ACCESS_ORDER.index)
        hiding.update(map(_identity, members))
        overridden.update(id for member in members for id in member.overrides)


def _ancestors(index: CodeIndex, record: Symbol) -> list[Ancestor]:
    """Left to right, and each class before all its bases, which is Python's order for diamonds too."""
    finished: list[Ancestor] = []
    seen = {record.id}
    stack = [(Ancestor(record, "public", record.name), reversed(record.bases))]
    while stack:
        current, bases = stack[-1]
        base = next(bases, None)
        if base is None:
            finished.append(stack.pop()[0])
        elif (target := class_behind(index, base.target)) and target.id not in seen:
            seen.add(target.id)
            access = max(current.access, base.access, key=_ACCESS_ORDER.index)
            arguments = "" if "<" in target.name else "".join(base.text.partition("<")[1:])
            stack.append((Ancestor(target, access, display_name(target) + arguments), reversed(target.bases)))
    return finished[-2::-1]


def class_behind(index: CodeIndex, id: str | None) -> Symbol | None:
    """The class that a base names, through one alias if need be."""
    symbol = index.symbol(id) if id else None
    if symbol and symbol.kind is Kind.TYPEDEF:
        return next(
            (
                named
                for link in symbol.links
                if has_page(named := index.symbol(link.target)) and named.kind != "namespace"
            ),
            None,
        )
    return symbol if symbol and has_page(symbol) else None


def _identity(member: Symbol) -> tuple[object, ...]:
    """A member hides those of its bases with the same identity."""
    if is_python(member) or member.kind not in CALLABLE_KINDS:
        return (member.name,)
    return member.name, "const" in member.labels, *("".join(parameter.type.split()) for parameter in member.parameters)


def _is_inherited(member: Symbol) -> bool:
    if is_python(member):
        return True
    is_special = member.kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR) or member.name.replace(" ", "") == "operator="
    return not is_special and (member.access != "private" or "pure" in member.labels)
