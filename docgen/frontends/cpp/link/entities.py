"""Deciding which declarations, across all files, are one thing."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from docgen.frontends.cpp.facts import NONE, DeclarationFact, FileFacts
from docgen.frontends.cpp.infer.folders import shared_parts
from docgen.frontends.cpp.link.places import Places, defines_class, table_in_memory
from docgen.frontends.cpp.text.types import without_scopes
from docgen.model.declarations import Declaration, Role, text_of
from docgen.model.relations import grouped
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind
from docgen.project.file_types import is_header

_USR_PLACE = re.compile(r"^c:[^@]*(?:@\d+)?")


@dataclass(slots=True, eq=False)
class Redeclaration:
    """One declaration, and the entity that it has joined so far."""

    facts: FileFacts
    declaration: DeclarationFact
    entity: "DeclarationChain"


@dataclass(slots=True, eq=False)
class DeclarationChain:
    entries: list[Redeclaration] = field(default_factory=list)
    id: str = ""

    @property
    def is_defined(self) -> bool:
        return any(entry.declaration.is_definition for entry in self.entries)

    def absorb(self, other: "DeclarationChain") -> None:
        if other is not self:
            for entry in other.entries:
                entry.entity = self
            self.entries += other.entries
            other.entries = []


def family(kind: Kind, labels: list[str]) -> str:
    """Kinds that two declarations of one thing may differ in."""
    if labels and labels[0] in ("using", "deduction guide"):
        return labels[0]
    return "function" if kind in CALLABLE_KINDS else "record" if kind in RECORD_KINDS else kind.value


def is_file_local(declaration: DeclarationFact) -> bool:
    """Whether another file could declare a different thing of the same name."""
    if declaration.owner != NONE or declaration.kind is Kind.NAMESPACE:
        return False
    return (
        "static" in declaration.labels
        or (bool(declaration.usr) and not declaration.usr.startswith("c:@"))
        or (declaration.usr.startswith("c:@aN") or "@aN@" in declaration.usr.partition("@F@")[0])
    )


def overload_key(kind: Kind, declaration: Declaration) -> str:
    """What tells a function from its overloads, whether or not the names in it were resolved."""
    if kind not in CALLABLE_KINDS:
        return ""
    return f"({without_scopes(','.join([each.key for each in declaration.parameters]))}){declaration.object_qualifiers}"


def constraints(declaration: DeclarationFact) -> str:
    """No USR holds them. Only the first declaration of a template has its default arguments."""
    written = declaration.written
    if declaration.kind not in CALLABLE_KINDS:
        return ""
    head = [text_of(each.pieces, Role.TYPE) for each in written.template_parameters]
    return "".join("".join([*head, without_scopes(written.key) if head else "", written.constraint]).split())


class DeclarationChains:
    """Joins by Clang's word where it has seen both declarations, then by USR, then by the text."""

    def __init__(self, parts: Sequence[FileFacts]) -> None:
        self.entries = [
            Redeclaration(facts, each, DeclarationChain()) for facts in parts for each in facts.declarations
        ]
        declared = [(entry.facts, entry.declaration, entry) for entry in self.entries]
        self._places = Places(parts, declared, Redeclaration, table_in_memory)
        self._classes: dict[str, Redeclaration] = {}
        for entry in self.entries:
            self._add(entry)
        for entry in self.entries:
            declaration = entry.declaration
            first = None if declaration.invalid else self.of(entry, declaration.first)
            if first and family(first.declaration.kind, []) == family(declaration.kind, []):
                first.entity.absorb(entry.entity)
        for level in self._by_depth():
            self._join_by_name(level)

    def _add(self, entry: Redeclaration) -> None:
        declaration, target = entry.declaration, entry.facts.targets[entry.declaration.target]
        entry.entity.entries.append(entry)
        if defines_class(declaration):
            self._classes.setdefault(f"{declaration.scope}::{declaration.name}".removeprefix("::"), entry)
        if not target.file:
            self._places.namespaces[target.name][0].entity.absorb(entry.entity)

    def of(self, entry: Redeclaration, index: int) -> Redeclaration | None:
        """What one of the entry's numbers names."""
        return None if index == NONE else self._places.find(entry.facts.targets[index])

    def owner(self, entry: Redeclaration) -> Redeclaration | None:
        """The class or enum of a member. Where Clang did not see the definition, its qualifier names the class."""
        declaration = entry.declaration
        if declaration.owner == NONE and not declaration.usr and declaration.kind is not Kind.NAMESPACE:
            return self._classes.get(declaration.scope)
        return self.of(entry, declaration.owner)

    def namespace(self, name: str) -> Redeclaration | None:
        return next(iter(self._places.namespaces[name]), None)

    def _by_depth(self) -> list[list[tuple[Redeclaration, Redeclaration | None]]]:
        """Each entry with its owner; a class before its members."""
        owners = {entry: self.owner(entry) for entry in self.entries}
        levels: list[list[tuple[Redeclaration, Redeclaration | None]]] = []
        for entry, owner in owners.items():
            depth, outer = 0, owner
            while outer and depth < len(owners):
                depth, outer = depth + 1, owners[outer]
            levels += [[] for _ in range(depth + 1 - len(levels))]
            levels[depth].append((entry, owner))
        return levels

    def _join_by_name(self, level: list[tuple[Redeclaration, Redeclaration | None]]) -> None:
        namesakes: dict[Hashable, list[Redeclaration]] = {}
        for entry, owner in level:
            declaration = entry.declaration
            home = entry.facts.path if is_file_local(declaration) else ""
            key = (
                owner.entity if owner else declaration.scope,
                declaration.name,
                family(declaration.kind, declaration.labels),
                home,
            )
            namesakes.setdefault(key, []).append(entry)
        for entries in namesakes.values():
            if len(entries) > 1 and any(entry.entity is not entries[0].entity for entry in entries):
                _join(entries)


def _join(entries: list[Redeclaration]) -> None:
    if entries[0].declaration.kind is Kind.TYPEDEF or "using" in entries[0].declaration.labels:
        # Headers may repeat an alias, and it is chance which of them one unit sees together.
        for same in _grouped([entry for entry in entries if is_header(entry.facts.path)], attrgetter("written.text")):
            for entry in same[1:]:
                same[0].entity.absorb(entry.entity)
    if entries[0].declaration.kind not in CALLABLE_KINDS or "using" in entries[0].declaration.labels:
        _pair_up(entries)
        return
    valid = [entry for entry in entries if not entry.declaration.invalid]
    for alike in _grouped(valid, lambda each: (_USR_PLACE.sub("", each.usr), constraints(each))):
        _pair_up(alike)
    if len(valid) == len(entries):
        return
    for alike in _grouped(entries, lambda each: overload_key(each.kind, each.written)):
        if any(entry.declaration.invalid for entry in alike):
            while alike:
                first, rest = alike[0].declaration.written, alike
                _pair_up([entry for entry in rest if first.takes_same(entry.declaration.written)])
                alike = [entry for entry in rest if not first.takes_same(entry.declaration.written)]
    for alike in _grouped(entries, lambda each: len(each.written.parameters)):
        # A member's definition has a declaration, even if the two spell their unknown types differently.
        lone = [entry for entry in alike if len(entry.entity.entries) == 1]
        outside = [entry for entry in lone if entry.declaration.invalid and _is_out_of_line(entry.declaration)]
        declared = [entry for entry in lone if not entry.declaration.is_definition]
        if len(outside) == len(declared) == 1:
            declared[0].entity.absorb(outside[0].entity)


def _is_out_of_line(declaration: DeclarationFact) -> bool:
    return declaration.is_definition and bool(declaration.written.scope)


def _grouped(entries: list[Redeclaration], key: Callable[[DeclarationFact], Hashable]) -> Iterator[list[Redeclaration]]:
    groups = grouped((key(entry.declaration), entry) for entry in entries)
    return (group for group in groups.values() if len(group) > 1)


def _pair_up(entries: list[Redeclaration]) -> None:
    """Declarations join the nearest definition. Definitions that share no declaration stay apart, as two `main`s do."""
    entities = list(dict.fromkeys(entry.entity for entry in entries))
    defined = [entity for entity in entities if entity.is_defined] or entities[:1]
    for entity in entities:
        if entity not in defined:
            max(defined, key=lambda other: _closeness(entity.entries[0], other.entries[0])).absorb(entity)


def _closeness(one: Redeclaration, other: Redeclaration) -> tuple[int, int]:
    distance = abs(one.declaration.line - other.declaration.line) if one.facts.path == other.facts.path else 0
    return shared_parts(one.facts.path, other.facts.path), -distance
