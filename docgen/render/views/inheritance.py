"""The members that a class has from its bases."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from docgen.index.code_index import CodeIndex
from docgen.model.symbols import Kind, Symbol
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
    heir: Symbol | None = None
    """The class that has it as a direct base."""
    certain: bool = True


def inherited_members(
    index: CodeIndex, record: Symbol, is_shown: Callable[[Symbol], bool]
) -> Iterator[tuple[Ancestor, Symbol, str]]:
    """Each base, a member that the class has from it, and that member's access in the class.

    A public member that the site leaves out hides none: readers are better served by the base's than by nothing.
    """
    overridden: set[str] = set()
    visible: dict[str, dict[str, _Lookup]] = {}
    names_so_far: dict[str, _Lookup] = {}
    for ancestor in _ancestors(index, record):
        members = [
            each for each in index.outlines.children(ancestor.symbol.id) if each.access != "public" or is_shown(each)
        ]
        # Python takes the first of a name in the order of resolution; in C++, only a derived class hides one.
        names = names_so_far if is_python(record) or ancestor.heir is None else visible[ancestor.heir.id]
        for member in members if ancestor.heir else ():
            if member.id not in overridden and (access := _access(ancestor, member, names)):
                yield ancestor, member, access
        visible[ancestor.symbol.id] = names_so_far = _with_members(names, ancestor, members)
        overridden.update(id for member in members for id in member.overrides)


class _Lookup(NamedTuple):
    """What the classes below a base do to its members of one name."""

    access: str = ""
    """That which a using-declaration gives them; empty where they are hidden."""
    declared: tuple[Symbol, ...] = ()
    """Beside the using-declaration. Each hides the overload that has its parameters."""


def _key(member: Symbol) -> str:
    return "()" if member.kind is Kind.CONSTRUCTOR and not is_python(member) else member.name.replace(" ", "")


def _with_members(names: dict[str, _Lookup], ancestor: Ancestor, members: Iterable[Symbol]) -> dict[str, _Lookup]:
    own: dict[str, list[Symbol]] = {} if is_python(ancestor.symbol) else {"()": [], "operator=": []}
    for member in members:
        if member.kind is not Kind.PROPERTY or is_python(member):
            own.setdefault(_key(member), []).append(member)
    result = dict(names)
    for key, namesakes in own.items():
        using = [_narrower(each.access, ancestor.access) for each in namesakes if "using" in each.labels]
        below = names.get(key, _Lookup(using[0] if using else ""))
        declared = (*below.declared, *(each for each in namesakes if "using" not in each.labels))
        result[key] = _Lookup(below.access, declared) if using else _Lookup()
    return result


def _access(ancestor: Ancestor, member: Symbol, names: dict[str, _Lookup]) -> str:
    """Empty if the class does not have the member."""
    is_own = member.kind is Kind.DESTRUCTOR or (member.access == "private" and "pure" not in member.labels)
    if not is_python(member) and (is_own or member.aliased or "deduction guide" in member.labels):
        return ""
    access = _narrower(member.access, ancestor.access)
    if (found := names.get(_key(member))) is None or (member.kind is Kind.PROPERTY and not is_python(member)):
        return access
    if not found.access or any(each.declaration.takes_same(member.declaration) for each in found.declared):
        return ""
    return member.access if member.kind is Kind.CONSTRUCTOR else found.access


def _narrower(one: str, other: str) -> str:
    return max(one, other, key=_ACCESS_ORDER.index)


def _ancestors(index: CodeIndex, record: Symbol) -> list[Ancestor]:
    """The class itself; then left to right, and each class before all its bases, as Python orders diamonds too."""
    finished: list[Ancestor] = []
    seen = {record.id}
    stack = [
        (Ancestor(record, "public", record.name), record, reversed(record.bound_bases.get(record.id, record.bases)))
    ]
    while stack:
        current, binder, bases = stack[-1]
        base = next(bases, None)
        if base is None:
            finished.append(stack.pop()[0])
        elif (target := class_behind(index, base.target)) and target.id not in seen:
            seen.add(target.id)
            arguments = "" if "<" in target.name else "".join(base.text.partition("<")[1:])
            access, certain = _narrower(current.access, base.access), current.certain and base.certain
            ancestor = Ancestor(target, access, display_name(target) + arguments, current.symbol, certain)
            binder = binder if target.declaration.template_parameters else target
            stack.append((ancestor, binder, reversed(binder.bound_bases.get(target.id, target.bases))))
    return finished[::-1]


def class_behind(index: CodeIndex, id: str | None) -> Symbol | None:
    """The class that a base names, through one alias if need be."""
    symbol = index.outlines.symbol(id) if id else None
    if symbol and symbol.kind is Kind.TYPEDEF:
        named = (index.outlines.symbol(piece.target) for piece in symbol.declaration.pieces if piece.target)
        return next((each for each in named if has_page(each) and each.kind is not Kind.NAMESPACE), None)
    return symbol if symbol and has_page(symbol) else None
