"""One symbol for each entity."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec.structs import replace

from docgen.frontends.cpp.facts import FileFacts
from docgen.frontends.cpp.link.documentation_config import DocumentationConfig, Side
from docgen.frontends.cpp.link.entities import (
    DeclarationChain,
    DeclarationChains,
    Redeclaration,
    constraints,
    family,
    is_file_local,
    overload_key,
)
from docgen.frontends.cpp.link.ids import Ids
from docgen.frontends.cpp.link.macros import MacroTable
from docgen.frontends.cpp.link.places import Places
from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.text.conditions import negation
from docgen.model.symbols import (
    CALLABLE_KINDS,
    CPP_LANGUAGES,
    TAG_KINDS,
    Base,
    Kind,
    Language,
    Location,
    Symbol,
)
from docgen.project.file_types import is_header


class SymbolTable:
    """Also turns the numbers in a file's facts into ids."""

    def __init__(
        self,
        entities: DeclarationChains,
        macros: MacroTable,
        files: dict[str, FileCoverage],
        languages: Mapping[str, Language],
        ids: Ids,
        documentation: DocumentationConfig,
        tables: LinkTables,
    ) -> None:
        self._documentation = documentation
        self._entities, self._macros, self._files, self._languages, self._ids = entities, macros, files, languages, ids
        self._tables: dict[int, list[str]] = {}
        self._is_header = cache(is_header)
        self.defaults: dict[str, list[str]] = {}
        """Of each template's parameters. They may stand in any one of its declarations."""
        self.forward_declarations: list[Redeclaration] = []
        self.sources: dict[str, set[str]] = {}
        """The files whose declarations make each symbol what it is."""
        for entity in dict.fromkeys(entry.entity for entry in entities.entries):
            if len(entity.entries) > 1:
                entity.entries.sort(key=self._rank)
        # In an order that no other file's declarations have a say in.
        ordered = [entry.entity for entry in entities.entries if entry is entry.entity.entries[0]]
        for entity in ordered:
            self._name(entity)
        named = (
            each
            for each in entities.entries
            if each.declaration.kind is not Kind.NAMESPACE or each is each.entity.entries[0]
        )
        parts = [facts for file in files.values() for facts in file.parts]
        self._places = Places(
            parts, [(each.facts, each.declaration, each.entity.id) for each in named], str, tables.add
        )
        self.invalid = {entry.entity.id for entry in entities.entries if entry.declaration.invalid}
        self.all = [self._symbol(entity) for entity in ordered]

    def _rank(self, entry: Redeclaration) -> tuple[bool, bool, bool, bool, bool, str, int]:
        declaration, path = entry.declaration, entry.facts.path
        wants_definition = declaration.kind in TAG_KINDS
        side = self._documentation.side(path, declaration.line)
        is_friend = "friend" in declaration.labels and side is not Side.DOCUMENTATION
        is_aside = is_friend or (wants_definition and not declaration.is_definition)
        is_outside = bool(declaration.written.scope)
        comes_later = not declaration.comments if declaration.kind is Kind.NAMESPACE else declaration.is_definition
        is_hidden = side is Side.COMPILER
        return is_aside, is_outside, is_hidden, not self._is_header(path), comes_later, path, declaration.line

    def parent(self, entry: Redeclaration) -> Redeclaration | None:
        declaration = entry.declaration
        return self._entities.owner(entry) or self._entities.namespace(declaration.scope)

    def _name(self, entity: DeclarationChain) -> str:
        if not entity.id:
            entry = entity.entries[0]
            declaration, path = entry.declaration, entry.facts.path
            owner = self._entities.owner(entry)
            holder = self._name(owner.entity) if owner and owner.entity is not entity else declaration.scope
            is_bound_to_file = is_file_local(declaration) or declaration.name.startswith("(")
            parts = (
                holder,
                declaration.name,
                family(declaration.kind, declaration.labels),
                overload_key(declaration.kind, declaration.written),
            )
            entity.id = self._ids.new("\0".join((*parts, constraints(declaration), path * is_bound_to_file)), path)
        return entity.id

    def table(self, facts: FileFacts) -> list[str]:
        """The id for each of the facts' numbers; empty where it names nothing documented, and for `NONE`."""
        if (table := self._tables.get(id(facts))) is None:
            find, macro_at = self._places.find, self._macros.at
            table = self._tables[id(facts)] = [find(target) or macro_at(target) for target in facts.targets]
            table.append("")
        return table

    def _symbol(self, entity: DeclarationChain) -> Symbol:
        entries, first = entity.entries, entity.entries[0]
        declaration, table, parent = first.declaration, self.table(first.facts), self.parent(first)
        if declaration.written.template_parameters and declaration.kind not in CALLABLE_KINDS:
            columns = zip(*(entry.declaration.written.template_parameters for entry in entries), strict=False)
            self.defaults[entity.id] = [max(each.default for each in column) for column in columns]
        if declaration.kind in TAG_KINDS and declaration.is_definition:
            self.forward_declarations += (entry for entry in entries if not entry.declaration.is_definition)
            entries = [entry for entry in entries if entry.declaration.is_definition or entry.declaration.comments]
        locations = [self._location(entry) for entry in entries]
        self.sources[entity.id] = _sources(entity, entries)
        primary = table[declaration.primary]
        symbol = Symbol(
            id=entity.id,
            name=declaration.name,
            qualified_name=f"{declaration.scope}::{declaration.name}" if declaration.scope else declaration.name,
            kind=declaration.kind,
            language=self._languages[first.facts.path],
            parent=parent.entity.id if parent else None,
            declaration=declaration.written.retargeted(lambda number: table[int(number)]),
            access=declaration.access,
            labels=declaration.labels,
            condition=_condition(locations),
            locations=locations,
            bases=[
                Base(base.text, table[base.target] or None, base.access, base.virtual) for base in declaration.bases
            ],
            overrides=_distinct(table[index] for index in declaration.overrides),
            aliased=_distinct(table[index] for index in declaration.aliased),
            friends=_distinct(table[index] for index in declaration.friends),
            primary=primary if primary and primary != entity.id else None,
            declared_by=table[declaration.declared_by] or None,
            comments=declaration.comments,
        )
        self._add_others(symbol, entries)
        return symbol

    def _add_others(self, symbol: Symbol, entries: list[Redeclaration]) -> None:
        first = entries[0]
        for entry in entries[1:]:
            other = entry.declaration
            symbol.comments = symbol.comments + other.comments
            if other.friends:
                symbol.friends = _distinct([*symbol.friends, *(self.table(entry.facts)[at] for at in other.friends)])
            if other.is_definition and other.kind in CALLABLE_KINDS and not first.declaration.is_definition:
                symbol.defined_as = symbol.defined_as or other.written.text
            symbol.labels = symbol.labels + [label for label in other.labels if label != "friend"]
            if other.written.initializer and not symbol.declaration.initializer:
                symbol.declaration = replace(symbol.declaration, initializer=other.written.initializer)
        is_local = symbol.kind is not Kind.TYPEDEF and is_file_local(first.declaration)
        if is_local and not self._is_header(first.facts.path):
            symbol.labels = [*symbol.labels, "local"]
        # The USR of a function with C linkage has no parameter types.
        has_c_name = symbol.kind is Kind.FUNCTION and "#" not in first.declaration.usr and symbol.name != "main"
        if has_c_name and symbol.language in CPP_LANGUAGES and first.declaration.usr:
            symbol.labels = [*symbol.labels, 'extern "C"']
            symbol.declaration = replace(symbol.declaration, linkage="C")
        if len(symbol.labels) > 1:
            symbol.labels = _distinct(symbol.labels)

    def _location(self, entry: Redeclaration) -> Location:
        declaration, path = entry.declaration, entry.facts.path
        return Location(
            path,
            declaration.line,
            declaration.column,
            "definition" if declaration.is_definition else "declaration",
            declaration.first_line,
            declaration.last_line,
            self._files[path].condition_at(declaration.line),
        )


def _sources(entity: DeclarationChain, shown: list[Redeclaration]) -> set[str]:
    """A class has no need of its bare forward declarations, nor a namespace of most of the files that open it."""
    if shown[0].declaration.kind is Kind.NAMESPACE:
        comments = [comment for entry in shown for comment in entry.declaration.comments]
        return {
            shown[0].facts.path,
            *(each.file for at, each in enumerate(comments) if not at or each.style != "plain"),
        }
    defaulting = (
        entry for entry in entity.entries if any(each.default for each in entry.declaration.written.template_parameters)
    )
    return {entry.facts.path for entry in (*shown, *defaulting)}


def _distinct(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text]


def _condition(locations: list[Location]) -> str | None:
    """Under which the symbol is declared at all."""
    conditions = [location.condition for location in locations]
    if None in conditions:
        return None
    known = _distinct(condition or "" for condition in conditions)
    return " || ".join(known) if set(known).isdisjoint(map(negation, known)) else None
