"""Which symbol of the new index is which symbol of the old one."""

from collections.abc import Callable, Hashable, Iterable
from difflib import SequenceMatcher

from docgen.export.records import Symbol
from docgen.model.relations import grouped
from docgen.project.file_roles import is_header_for_users
from docgen.query.diff.native import overload_key
from docgen.query.names import display_name

Pairs = list[tuple[Symbol, Symbol]]


def match(old: Iterable[Symbol], new: Iterable[Symbol]) -> tuple[Pairs, list[Symbol], list[Symbol]]:
    """The pairs, what only `old` has, and what only `new` has. Surer ways to tell go first."""
    left_old, left_new = {each.id: each for each in old}, {each.id: each for each in new}
    pairs: Pairs = []
    keys: list[Callable[[Symbol], Hashable]] = [
        lambda symbol: (symbol.id, symbol.qualified_name, symbol.condition),
        _overload,
        _name,
        lambda symbol: (symbol.language == "python", symbol.qualified_name),
    ]
    for key in keys:
        candidates = grouped((key(symbol), symbol) for symbol in left_new.values())
        groups = grouped((key(symbol), symbol) for symbol in left_old.values())
        for name, group in groups.items():
            for before, after in _most_alike(group, candidates.get(name, [])):
                pairs.append((left_old.pop(before.id), left_new.pop(after.id)))
    # Where one branch of an `#if` or one header's copy goes and another stays, the name is still there.
    stays = {_overload(after): after for _, after in pairs if after.public}
    gone = [before for before in left_old.values() if _overload(before) in stays and _may_be_a_copy(before)]
    pairs += [(left_old.pop(before.id), stays[_overload(before)]) for before in gone]
    return pairs, list(left_old.values()), list(left_new.values())


def _name(symbol: Symbol) -> tuple[bool, str]:
    return symbol.language == "python", display_name(symbol)


def _overload(symbol: Symbol) -> Hashable:
    return _name(symbol), symbol.kind == "typedef", overload_key(symbol)


def _may_be_a_copy(symbol: Symbol) -> bool:
    return bool(symbol.condition) or any(is_header_for_users(place.file) for place in symbol.locations)


def _most_alike(old: list[Symbol], new: list[Symbol]) -> Pairs:
    if len(old) == len(new) == 1:
        return [(old[0], new[0])]
    ranked = sorted(((before, after) for before in old for after in new), key=_likeness, reverse=True)
    pairs: Pairs = []
    for before, after in ranked:
        if not any(before is taken[0] or after is taken[1] for taken in pairs):
            pairs.append((before, after))
    return pairs


def _likeness(pair: tuple[Symbol, Symbol]) -> tuple[bool, bool, bool, float]:
    old, new = pair
    ratio = SequenceMatcher(None, old.signature, new.signature).ratio()
    return old.public == new.public, old.kind == new.kind, old.condition == new.condition, ratio
