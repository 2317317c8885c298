"""The list of changes, and whom each one affects."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from docgen.export.records import Reference, Symbol
from docgen.query.diff import native, python
from docgen.query.diff.matching import match
from docgen.query.diff.reasons import Reason
from docgen.query.index import Index
from docgen.query.names import display_name, own_name

ChangeKind = Literal["added", "removed", "changed", "deprecated"]

_INTERCHANGEABLE = [{"class", "struct"}, {"field", "property", "variable"}, {"function", "method"}]


class Change(Struct, frozen=True, kw_only=True):
    """One public symbol that differs. The members of what was added or removed are not listed on their own."""

    kind: ChangeKind
    name: str
    breaking: bool
    """Code written against the old version may fail, or mean something else."""
    reasons: tuple[str, ...]
    old: Symbol | None
    new: Symbol | None
    callers: tuple[Reference, ...]
    """For a breaking change, the uses that it affects, with the ids and places of the old index."""


def compare(old: Index, new: Index) -> list[Change]:
    """What changed in the public interface, by name."""
    changes = list(_Comparison(old, new).changes())
    return sorted(changes, key=lambda change: (change.name, change.kind, change.reasons))


class _Comparison:
    def __init__(self, old: Index, new: Index) -> None:
        self._old, self._new = old, new
        self._pairs, self._removed, self._added = match(old.symbols, new.symbols)
        kept = [(before, after) for before, after in self._pairs if before.public and after.public]
        self._successors = {before.id: after for before, after in kept}
        self._predecessors = {after.id: before for before, after in kept}

    def changes(self) -> Iterator[Change]:
        for before, after in self._pairs:
            if before.public and after.public:
                yield from self._altered(before, after)
            elif before.public:
                yield from self._removal(before, "now private" if after.access == "private" else "no longer public")
            elif after.public:
                yield from self._addition(after)
        for before in self._removed:
            yield from self._removal(before) if before.public else ()
        for after in self._added:
            yield from self._addition(after) if after.public else ()

    def _altered(self, old: Symbol, new: Symbol) -> Iterator[Change]:
        if reasons := list(self._differences(old, new)):
            yield self._change("changed", old, new, reasons)
        if new.deprecated and not old.deprecated:
            yield self._change("deprecated", old, new, [])

    def _differences(self, old: Symbol, new: Symbol) -> Iterator[Reason]:
        if old.kind != new.kind:
            is_alike = any({old.kind, new.kind} <= kinds for kinds in _INTERCHANGEABLE)
            yield Reason(f"was a {old.kind}, is now a {new.kind}", not is_alike)
            if not is_alike:
                return
        if old.public_name and old.public_name != display_name(new) and not self._moved_with_parent(old):
            yield Reason(f"no longer exported as `{old.public_name}`", True)
        if old.access != new.access and old.language != "python":
            yield Reason(f"now {new.access}", new.access != "public" and old.access != "private")
        ancestors = {display_name(base) for base in _ancestors(self._new, new)}
        for base in map(self._old.symbol, old.bases):
            if display_name(self._successors.get(base.id, base)) not in ancestors:
                yield Reason(f"no longer derives from `{display_name(base)}`", base.public)
        yield from (python if old.language == "python" else native).differences(old, new)

    def _moved_with_parent(self, symbol: Symbol) -> bool:
        return symbol.parent is not None and self._old.symbol(symbol.parent).kind != "module"

    def _removal(self, old: Symbol, *why: str) -> Iterator[Change]:
        if old.kind == "namespace" or _is_told_by_parent(self._old, old, self._successors):
            return
        owner = self._successors.get(old.parent or "")
        if owner and (heir := self._inherited(old, owner)):
            yield self._change("changed", old, heir, [Reason(f"now inherited as `{display_name(heir)}`", False)])
        else:
            # The compiler writes these again, and nothing could call what was deleted.
            is_implicit = old.kind == "destructor" or "delete" in old.labels
            yield self._change("removed", old, None, [Reason(text, not is_implicit) for text in why or [""]])

    def _inherited(self, old: Symbol, owner: Symbol) -> Symbol | None:
        for base in _ancestors(self._new, owner):
            for member in self._new.members(base):
                if own_name(member) == own_name(old) and not any(
                    reason.breaks and "pure" not in reason.text for reason in self._differences(old, member)
                ):
                    return member
        return None

    def _addition(self, new: Symbol) -> Iterator[Change]:
        if new.kind == "namespace" or _is_told_by_parent(self._new, new, self._predecessors):
            return
        is_demanded = bool({"pure", "abstract"} & set(new.labels)) and new.parent in self._predecessors
        reasons = [Reason("each derived class must implement it", True)] if is_demanded and not new.overrides else []
        yield self._change("added", None, new, reasons)

    def _change(self, kind: ChangeKind, old: Symbol | None, new: Symbol | None, reasons: list[Reason]) -> Change:
        symbol = old or new
        assert symbol is not None
        is_breaking = any(reason.breaks for reason in reasons)
        return Change(
            kind=kind,
            name=display_name(symbol),
            breaking=is_breaking,
            reasons=tuple(reason.text for reason in reasons if reason.text),
            old=old,
            new=new,
            callers=tuple(dict.fromkeys(self._affected(kind, symbol))) if is_breaking else (),
        )

    def _affected(self, kind: ChangeKind, symbol: Symbol) -> Iterator[Reference]:
        """Uses, followed through bindings into Python, and the overrides and heirs that must follow suit."""
        index = self._old
        if kind == "added":
            symbol, gone = self._predecessors[symbol.parent or ""], []
        else:
            gone = list(_with_members(index, symbol)) if kind == "removed" else [symbol]
        inside = {each.id for each in gone}
        for use in (use for each in gone for use in index.references_to(each) if use.source not in inside):
            yield use
            yield from index.references_to(index.symbol(use.source)) if use.kind == "binding" else ()
        for heir in index.derived(symbol):
            for place in heir.locations[:1]:
                yield Reference(heir.id, symbol.id, "use", True, place.file, place.line)


def _is_told_by_parent(index: Index, symbol: Symbol, kept: dict[str, Symbol]) -> bool:
    """Whether the class or module around the symbol came or went with it."""
    parent = index.symbol(symbol.parent) if symbol.parent else None
    if parent is None or parent.kind == "namespace" or (symbol.public_name and parent.kind == "module"):
        return False
    return parent.public and parent.id not in kept


def _with_members(index: Index, symbol: Symbol) -> Iterator[Symbol]:
    found = {symbol.id: symbol}
    stack = [symbol]
    while stack:
        members = [member for member in index.members(stack.pop()) if member.id not in found]
        found |= {member.id: member for member in members}
        stack += members
    return iter(found.values())


def _ancestors(index: Index, symbol: Symbol) -> list[Symbol]:
    ids = list(symbol.bases)
    for id in ids:
        ids.extend(base for base in index.symbol(id).bases if base not in ids)
    return [index.symbol(id) for id in ids]
