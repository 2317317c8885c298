"""The list of changes, and whom each one affects."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from docgen.export.records import Reference, Symbol
from docgen.paths.call_graph import is_constructor
from docgen.query.diff import native, python
from docgen.query.diff.aliases import TypeAliases
from docgen.query.diff.headers import HeaderChanges
from docgen.query.diff.matching import match
from docgen.query.diff.members import ancestors, demands, enumerator_values, is_missed, with_members
from docgen.query.diff.migration import has_declarations, migrated
from docgen.query.diff.public_names import with_public_names
from docgen.query.diff.reasons import Reason
from docgen.query.index import Index
from docgen.query.names import display_name, own_name

ChangeKind = Literal["added", "removed", "changed", "deprecated"]

_INTERCHANGEABLE = [{"class", "struct"}, {"field", "property", "variable"}, {"function", "method"}]
_BRANCHES = (None, 0, 1, 2, 3)
"""A type may become an alias that still stands for it in one branch, as `cudaStream_t` does when HIP is added."""
_OTHER_OVERLOAD = Reason("an overload still takes each of its calls", False)


class Change(Struct, frozen=True, kw_only=True):
    """One public symbol that differs. The members of what was added or removed are not listed on their own."""

    kind: ChangeKind
    name: str
    breaking: bool
    """Code written against the old version may fail, or mean something else."""
    reasons: tuple[str, ...]
    """Those that break come first."""
    old: Symbol | None
    new: Symbol | None
    callers: tuple[Reference, ...]
    """For a breaking change, the uses that it affects, with the ids and places of the old index."""


def compare(old: Index, new: Index) -> list[Change]:
    """What changed in the public interface, by name."""
    is_migrated = not (has_declarations(old) and has_declarations(new))
    sides = (migrated(old, new), migrated(new, old)) if is_migrated else (old, new)
    changes = []
    comparison = _Comparison(with_public_names(*sides), with_public_names(*sides[::-1]), is_migrated=is_migrated)
    for change in comparison.changes():
        before, after = change.old and old.symbol(change.old.id), change.new and new.symbol(change.new.id)
        subject = before or after
        assert subject is not None
        changes.append(replace(change, name=display_name(subject), old=before, new=after))
    return sorted(changes, key=lambda change: (change.name, change.kind, change.reasons))


class _Comparison:
    def __init__(self, old: Index, new: Index, *, is_migrated: bool) -> None:
        self._old, self._new, self._is_migrated = old, new, is_migrated
        self._headers = HeaderChanges(old, new)
        self._pairs, self._removed, self._added = match(old.symbols, new.symbols)
        self._old_values, self._new_values = enumerator_values(old), enumerator_values(new)
        self._old_aliases, self._new_aliases = TypeAliases(old), [TypeAliases(new, branch) for branch in _BRANCHES]
        self._supplied = {
            f"{each.qualified_name.rpartition('.')[0]}.{name}" for each in new.symbols for name in each.supplies
        }
        self._namesakes: defaultdict[str, list[Symbol]] = defaultdict(list)
        for each in new.symbols:
            if each.public and each.language != "python":
                self._namesakes[display_name(each)].append(each)
        kept = [(before, after) for before, after in self._pairs if before.public and after.public]
        self._successors = {before.id: after for before, after in kept}
        self._predecessors = {after.id: before for before, after in kept}

    def changes(self) -> Iterator[Change]:
        for before, after in self._pairs:
            if before.public and after.public:
                yield from self._altered(before, after)
            elif self._is_migrated and (before.access, before.locations[:1]) == (after.access, after.locations[:1]):
                continue  # The rules for what is public differ, and the code does not.
            elif before.public:
                yield from self._removal(before, "now private" if after.access == "private" else "no longer public")
            elif after.public:
                yield from self._addition(after)
        for before in self._removed:
            yield from self._removal(before) if before.public else ()
        for after in self._added:
            yield from self._addition(after) if after.public else ()

    def _altered(self, old: Symbol, new: Symbol) -> Iterator[Change]:
        reasons = list(self._differences(old, new))
        if any(reason.breaks for reason in reasons) and self._has_stand_ins(old):
            reasons = [*(Reason(reason.text, False) for reason in reasons), _OTHER_OVERLOAD]
        if old.language != "python" and old.kind != "namespace" and _is_free(self._old, old):
            reasons += self._headers.differences(old, new)
        if reasons:
            yield self._change("changed", old, new, reasons)
        if new.deprecated and not old.deprecated:
            yield self._change("deprecated", old, new, [])

    def _differences(self, old: Symbol, new: Symbol) -> Iterator[Reason]:
        if old.kind != new.kind:
            is_alike = any({old.kind, new.kind} <= kinds for kinds in _INTERCHANGEABLE)
            yield Reason(f"its kind changed from {old.kind} to {new.kind}", not is_alike)
            if not is_alike:
                return
        if old.public_name and old.public_name != display_name(new) and not self._moved_with_parent(old):
            yield Reason(f"no longer exported as `{old.public_name}`", True)
        if old.access != new.access and old.language != "python":
            yield Reason(f"now {new.access}", new.access != "public" and old.access != "private")
        inherited = {display_name(base) for base in ancestors(self._new, new)}
        for base in map(self._old.symbol, old.bases):
            if display_name(self._successors.get(base.id, base)) not in inherited:
                yield Reason(
                    f"no longer derives from `{display_name(base)}`", base.public and not self._is_supplied(base)
                )
        yield from python.differences(old, new) if old.language == "python" else self._native_differences(old, new)

    def _native_differences(self, old: Symbol, new: Symbol) -> list[Reason]:
        if old.id in self._old_values and new.id in self._new_values:
            old, new = replace(old, value=self._old_values[old.id]), replace(new, value=self._new_values[new.id])

        def differences(types: TypeAliases, *, aliases: bool) -> list[Reason]:
            sides = self._old_aliases.expanded(old, aliases=aliases), types.expanded(new, aliases=aliases)
            return list(native.differences(*sides))

        if not any(native.differences(old, new)):
            return []
        breaking = set.intersection(
            *({each.text for each in differences(types, aliases=True) if each.breaks} for types in self._new_aliases)
        )
        return [
            Reason(text + ", which is the same type", False)
            if breaks and text not in breaking
            else Reason(text, breaks)
            for text, breaks in differences(self._new_aliases[0], aliases=False)
        ]

    def _moved_with_parent(self, symbol: Symbol) -> bool:
        return symbol.parent is not None and self._old.symbol(symbol.parent).kind not in ("module", "namespace")

    def _removal(self, old: Symbol, *why: str) -> Iterator[Change]:
        if old.kind == "namespace" or _is_told_by_parent(self._old, old, self._successors):
            return
        owner = self._successors.get(old.parent or "")
        if owner and (found := self._inherited(old, owner)):
            heir, reasons = found
            moved = Reason(f"now inherited as `{display_name(heir)}`", False)
            yield self._change("changed", old, heir, [moved, *reasons])
        elif self._has_stand_ins(old):
            yield self._change("removed", old, None, [_OTHER_OVERLOAD])
        elif self._is_supplied(old):
            yield self._change("removed", old, None, [Reason("its module's `__getattr__` still knows the name", False)])
        else:
            yield self._change("removed", old, None, [Reason(text, is_missed(old)) for text in why or [""]])

    def _has_stand_ins(self, old: Symbol) -> bool:
        """As when a default argument becomes an overload, or the other way round."""
        if old.language == "python":
            return False
        overloads = self._namesakes.get(display_name(old), [])
        overloads = [each for each in overloads if each.condition in (old.condition, None)]
        if _is_free(self._old, old):
            overloads = [each for each in overloads if not any(self._headers.differences(old, each))]
        expanded = [types.expanded(each, aliases=True) for each in overloads for types in self._new_aliases]
        return native.is_replaced_by(self._old_aliases.expanded(old, aliases=True), expanded)

    def _is_supplied(self, old: Symbol) -> bool:
        return display_name(old) in self._supplied

    def _inherited(self, old: Symbol, owner: Symbol) -> tuple[Symbol, list[Reason]] | None:
        """The member of a base that stands in for it, and what breaks. In Python that is the first of its name."""
        for base in ancestors(self._new, owner):
            for member in (each for each in self._new.members(base) if own_name(each) == own_name(old)):
                breaks = [each for each in self._differences(old, member) if each.breaks and "pure" not in each.text]
                if not breaks or old.language == "python":
                    return member, breaks
        return None

    def _addition(self, new: Symbol) -> Iterator[Change]:
        if new.kind == "namespace" or _is_told_by_parent(self._new, new, self._predecessors):
            return
        owner = self._predecessors.get(new.parent or "")
        yield self._change("added", None, new, list(demands(new, self._new, owner, self._old)) if owner else [])

    def _change(self, kind: ChangeKind, old: Symbol | None, new: Symbol | None, reasons: list[Reason]) -> Change:
        symbol = old or new
        assert symbol is not None
        is_breaking = any(reason.breaks for reason in reasons)
        return Change(
            kind=kind,
            name=display_name(symbol),
            breaking=is_breaking,
            reasons=tuple(reason.text for reason in sorted(reasons, key=lambda each: not each.breaks) if reason.text),
            old=old,
            new=new,
            callers=tuple(dict.fromkeys(self._affected(kind, symbol))) if is_breaking else (),
        )

    def _affected(self, kind: ChangeKind, symbol: Symbol) -> Iterator[Reference]:
        """Uses, followed through bindings into Python, and the overrides and heirs that must follow suit."""
        index = self._old
        is_construction = is_constructor(symbol) or (kind == "added" and symbol.kind == "field")
        if kind == "added":
            symbol, used = self._predecessors[symbol.parent or ""], []
        else:
            used = with_members(index, symbol) if kind == "removed" else [symbol]
        inside = {each.id for each in used}
        uses = [use for each in used for use in index.references_to(each) if use.source not in inside]
        if is_construction:
            owner = symbol if kind == "added" else index.symbol(symbol.parent or symbol.id)
            uses += [use for use in index.references_to(owner) if use.kind == "call"]
        for use in uses:
            yield use
            yield from index.references_to(index.symbol(use.source)) if use.kind == "binding" else ()
        for heir in index.derived(symbol):
            for place in heir.locations[:1]:
                yield Reference(heir.id, symbol.id, "use", True, place.file, place.line)


def _is_free(index: Index, symbol: Symbol) -> bool:
    return symbol.parent is None or index.symbol(symbol.parent).kind == "namespace"


def _is_told_by_parent(index: Index, symbol: Symbol, kept: dict[str, Symbol]) -> bool:
    """Whether the class or module around the symbol came or went with it."""
    parent = index.symbol(symbol.parent) if symbol.parent else None
    if parent is None or parent.kind == "namespace" or (symbol.public_name and parent.kind == "module"):
        return False
    return parent.public and parent.id not in kept
