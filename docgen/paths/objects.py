"""Which classes of some hierarchies each function has objects of, as bit masks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_

from docgen.model.relations import inverted, reachable
from docgen.model.symbols import RECORD_KINDS
from docgen.paths.protocols import SymbolLike

HOLDING_KINDS = frozenset({*RECORD_KINDS, "typedef", "field"})
"""A function that names one of these may have an object by it."""


class Objects:
    """`named` has each symbol's uses of `HOLDING_KINDS`, and `roots` the classes at the top of the hierarchies."""

    def __init__(
        self,
        symbols: Mapping[str, SymbolLike],
        bases: Mapping[str, Sequence[str]],
        roots: list[str],
        named: Mapping[str, set[str]],
        calls: Mapping[str, Collection[str]],
    ) -> None:
        self._symbols, self._derived, self._named = symbols, inverted(bases), named
        self._bits = {id: 1 << number for number, id in enumerate(sorted(self._with_heirs(roots)))}
        self._heirs: dict[str, int] = {}
        self._inherited: dict[str, int] = defaultdict(int)
        """What a class puts in the fields of its bases, whose methods then work on it."""
        self._of_members: dict[str, int] = defaultdict(int)
        self._masks: dict[str, int] = {}
        self._field_types: dict[str, set[str]] = {}
        self.held: dict[str, int] = {}
        """Of each function without its callees."""
        self.held_for_heirs: dict[str, int] = defaultdict(int)
        """What subclasses put in the fields that a method of their base uses."""
        if self._bits:
            self._solve(calls)

    def _solve(self, calls: Mapping[str, Collection[str]]) -> None:
        callers = inverted(calls)
        records = {id: self._used(id, calls.get(id, ())) for id in {*self._named, *calls}}
        fields = {id: self._of_kind(own, ("field",)) for id, own in self._named.items()}
        self.held = {id: self._mask(own) for id, own in records.items()}
        made = _spread(self.held, callers)
        for id, mask in made.items():
            for record in self._classes_around(id):
                self._of_members[record] |= mask
        users = inverted(fields)
        types = self._field_types = {field: self._types(field) for field in users}
        contents, possible = self._fill_fields(users, types, made)
        direct = {id: _union(map(self._object, own)) for id, own in records.items()}
        for field, own in users.items():
            found, declared = _union(map(self._object, types[field])) | contents[field], self._mask(types[field])
            for id in own:
                direct[id] |= found
                stored = self._inherited.get(parent := self._symbols[id].parent or "", 0) & possible[field]
                self.held[id] |= declared | stored | possible[field] & contents[field]
                if parent == self._symbols[field].parent:
                    self.held_for_heirs[id] |= possible[field]
        self._masks = _spread(direct, callers)

    def _fill_fields(
        self, users: Mapping[str, list[str]], types: Mapping[str, set[str]], made: Mapping[str, int]
    ) -> tuple[dict[str, int], dict[str, int]]:
        """What each field holds in every object, and what it holds in any. Whoever uses a field may fill it."""
        contents, possible, given = defaultdict[str, int](int), defaultdict[str, int](int), defaultdict[str, int](int)

        def fill(field: str, wanted: int) -> None:
            if not wanted:
                return
            owner = self._symbols[field].parent or ""
            heirs = self._with_heirs([owner]) - {owner}
            making = {self._symbols[id].parent for id in users[field] if self.held[id] & wanted}
            for id in users[field]:
                # Where no method of a class makes such an object itself, it is one that their callees make.
                mask = (self.held if self._symbols[id].parent in making else made).get(id, 0) & wanted
                possible[field] |= mask
                if heir := next(filter(heirs.__contains__, self._classes_around(id)), None):
                    for each in self._with_heirs([heir]) if mask else ():
                        self._inherited[each] |= mask
                else:
                    contents[field] |= mask

        for field, own in types.items():
            fill(field, wanted := _union(map(self.heirs, own)))
            if wanted and not possible[field]:  # Its class is given the object by whoever holds it.
                for record in self._with_heirs([self._symbols[field].parent or ""]):
                    given[record] |= wanted
        for field, own in types.items():
            fill(field, _union(given[record] for record in own))
        return {field: self._with_inner(contents[field]) for field in users}, possible

    def _object(self, record: str) -> int:
        return self._bits.get(record, 0) | self._with_inner(self._inherited.get(record, 0))

    def _with_inner(self, mask: int) -> int:
        """An object brings those that it has put in its bases' fields."""
        before = 0
        while mask != before:
            before = mask
            mask |= _union(inner for record, inner in self._inherited.items() if before & self._bits.get(record, 0))
        return mask

    def _types(self, field: str) -> set[str]:
        aliases = reachable([field], lambda id: self._of_kind(self._named.get(id, ()), ("typedef",)))
        return {record for id in aliases for record in self._of_kind(self._named.get(id, ()), RECORD_KINDS)}

    def _used(self, id: str, callees: Collection[str]) -> set[str]:
        """To name a class only for its static methods makes no object."""
        members = [self._symbols[each] for each in callees]
        with_object = {each.parent or "" for each in members if "static" not in each.labels}
        named = set(self._of_kind(self._named.get(id, ()), RECORD_KINDS))
        return (named - {each.parent for each in members}) | with_object

    def _of_kind(self, ids: Iterable[str], kinds: Collection[str]) -> list[str]:
        return [id for id in ids if self._symbols[id].kind in kinds]

    def _classes_around(self, id: str) -> Iterator[str]:
        parent = self._symbols[id].parent
        while parent and self._symbols[parent].kind in RECORD_KINDS:
            yield parent
            parent = self._symbols[parent].parent

    def _mask(self, records: Iterable[str]) -> int:
        return _union(self._bits.get(record, 0) for record in records)

    def _with_heirs(self, records: list[str]) -> set[str]:
        return set(reachable(records, lambda id: self._derived.get(id, ())))

    def at(self, symbol: SymbolLike) -> int:
        """Python's attributes have no types, so there a method has all that the other members of its class make."""
        own = "" if "static" in symbol.labels else symbol.parent or ""
        made = self._of_members.get(own, 0) if symbol.language == "python" else 0
        return self._masks.get(symbol.id, 0) | self._object(own) | made

    def dispatches(self, caller: SymbolLike, method: str, overriders: Mapping[str, list[str]]) -> bool:
        """Whether a call of a virtual method can run an override: no reference tells its receiver's type."""
        if method not in overriders:
            return True
        record, named = self._symbols[method].parent, self._named.get(caller.id, ())
        of_fields = {each for id in named for each in self._field_types.get(id, ())}
        if record in of_fields or "pure" in self._symbols[method].labels:
            return True
        if method in caller.overrides:  # It names its base's version outright.
            return False
        inheriting = self.running(method, overriders)
        receivers = [each for each in (*named, *of_fields) if self._bits.get(each, 0) & inheriting]
        return not receivers or any(map(self.heirs, receivers))

    def heirs(self, record: str) -> int:
        if record not in self._heirs:
            self._heirs[record] = self._mask(self._with_heirs([record]) - {record})
        return self._heirs[record]

    def running(self, method: str, overriders: Mapping[str, list[str]]) -> int:
        """Its class, and the subclasses that inherit it."""
        mask = self._family(method)
        for further in overriders.get(method, ()):
            mask &= ~self._family(further)
        return mask

    def _family(self, method: str) -> int:
        record = self._symbols[method].parent or ""
        return self._bits.get(record, 0) | self.heirs(record)


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _spread(own: Mapping[str, int], callers: Mapping[str, list[str]]) -> dict[str, int]:
    """Each function's mask, joined with those of all that it calls."""
    masks = {id: mask for id, mask in own.items() if mask}
    waiting = dict.fromkeys(masks)
    while waiting:
        mask = masks[id := waiting.popitem()[0]]
        for caller in callers.get(id, ()):
            if mask & ~masks.get(caller, 0):
                masks[caller] = masks.get(caller, 0) | mask
                waiting[caller] = None
    return masks
