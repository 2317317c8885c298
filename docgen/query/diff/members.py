"""The changes that show only among a symbol's fellow members: what an addition demands, and implied values."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from docgen.export.records import Declaration, Symbol
from docgen.model.relations import reachable
from docgen.paths.call_graph import is_constructor
from docgen.query.diff import python
from docgen.query.diff.native import overload_key
from docgen.query.diff.reasons import Reason
from docgen.query.index import Index
from docgen.query.names import declared, own_name

_INTEGER = re.compile(r"(-?(?:0x[0-9a-f]+|0b[01]+|[1-9]\d*|0))[ul]*", re.IGNORECASE)
_TYPE_VARIABLE = re.compile(r"(\w+\.)?(TypeVar|ParamSpec|TypeVarTuple)\(")
_OF_OBJECT = {"__del__", "__repr__", "__str__", "__dir__", "__slots__", "__post_init__", "__getattr__"}


def demands(member: Symbol, new: Index, owner: Symbol, old: Index) -> Iterator[Reason]:
    """What a new member asks of the code that uses its class, whose old version is `owner`."""
    if {"pure", "abstract"} & set(member.labels) and not member.overrides:
        yield Reason("each derived class must implement it", True)
    elif "delete" in member.labels:
        # Making it private was the old way to forbid a copy.
        is_new = not any(overload_key(each) == overload_key(member) for each in _namesakes(old, owner, member))
        is_copy = [own_name(owner) in each.type for each in member.parameters] == [True]
        if is_new and is_copy and (is_constructor(member) or own_name(member) == "operator="):
            yield Reason("the compiler no longer supplies it", True)
    elif member.language == "python" and is_constructor(member):
        inherited = (each for base in ancestors(old, owner) for each in old.members(base) if is_constructor(each))
        before = next(inherited, None)
        # A base from outside the project, or a decorator, may have supplied the same parameters.
        if before or not (declared(owner).bases or "dataclass" in owner.labels):
            yield from python.differences(before or replace(member, declaration=Declaration(), overloads=()), member)
    elif is_constructor(member) and not any(map(is_constructor, old.members(owner))):
        constructors = filter(is_constructor, new.members(new.symbol(member.parent or "")))
        if not any(all(parameter.default for parameter in each.parameters) for each in constructors):
            yield Reason("the class no longer has its implicit default constructor", True)
    elif "dataclass" in owner.labels and member.kind == "field" and not member.value and declared(member).type:
        yield Reason("the constructor now requires it", "ClassVar" not in declared(member).type)


def is_missed(symbol: Symbol) -> bool:
    """Whether users miss it if it goes. The language supplies some members, and nothing can call a deleted one."""
    if symbol.language == "python":
        is_implicit = own_name(symbol) in _OF_OBJECT or (is_constructor(symbol) and len(symbol.parameters) < 2)
        return not (is_implicit or _TYPE_VARIABLE.match(symbol.value))
    return symbol.kind != "destructor" and "delete" not in symbol.labels


def _namesakes(index: Index, owner: Symbol, member: Symbol) -> Iterator[Symbol]:
    return (each for each in index.members(owner) if own_name(each) == own_name(member))


def enumerator_values(index: Index) -> dict[str, str]:
    """By id, for the C family. One without a value of its own is the one before it plus 1."""
    values = {}
    for enum in (symbol for symbol in index.symbols if symbol.kind == "enum" and symbol.language != "python"):
        start, offset = "", -1
        for enumerator in index.members(enum):
            if number := _INTEGER.fullmatch(enumerator.value):
                start, offset = "", int(number[1], 0)
            else:
                start, offset = (enumerator.value, 0) if enumerator.value else (start, offset + 1)
            values[enumerator.id] = (f"{start} + {offset}" if offset else start) if start else str(offset)
    return values


def ancestors(index: Index, symbol: Symbol) -> list[Symbol]:
    """The bases of a class, the nearest first."""
    return [index.symbol(id) for id in reachable(symbol.bases, lambda id: index.symbol(id).bases)]


def with_members(index: Index, symbol: Symbol) -> list[Symbol]:
    """The symbol and all that is inside it."""
    found = [symbol]
    for each in found:
        found.extend(member for member in index.members(each) if member is not symbol)
    return found
