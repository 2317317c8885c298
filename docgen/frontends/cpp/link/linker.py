"""The order of the steps from facts to symbols and references."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import astuple

from docgen.frontends.cpp.facts import FileFacts
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.bases import find_bases
from docgen.frontends.cpp.link.documentation_config import DocumentationConfig
from docgen.frontends.cpp.link.documented_api import DocumentedApi, join_stand_ins
from docgen.frontends.cpp.link.entities import DeclarationChains
from docgen.frontends.cpp.link.ids import Ids
from docgen.frontends.cpp.link.lookup import Lookup, LookupContext
from docgen.frontends.cpp.link.macros import MacroTable
from docgen.frontends.cpp.link.member_files import MemberFiles
from docgen.frontends.cpp.link.recovery import Recovery
from docgen.frontends.cpp.link.repairs import find_overrides, find_variants
from docgen.frontends.cpp.link.symbols import SymbolTable
from docgen.frontends.cpp.link.templates import Templates
from docgen.frontends.cpp.link.using import resolve_using
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.text.directives import BodyWord
from docgen.model.references import NO_OWNER, Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Language, Symbol

_KINDS = (ReferenceKind.CALL, ReferenceKind.USE, ReferenceKind.MACRO)
_KINDS_OF_VALUES = (ReferenceKind.USE, ReferenceKind.USE, ReferenceKind.MACRO)


class Linker:
    """`symbols` and `references` are in source order, file by file."""

    def __init__(self, project: NativeSources, files: dict[str, FileCoverage], languages: dict[str, Language]) -> None:
        self._project, self._files = project, files
        parts, ids = [facts for file in files.values() for facts in file.parts], Ids()
        self._macros = MacroTable(project, files, languages, ids)
        entities, self.documentation = DeclarationChains(parts), DocumentationConfig(project, files)
        join_stand_ins(entities, self.documentation)
        self._linked = SymbolTable(entities, self._macros, files, languages, ids, self.documentation)
        self.symbols = [*self._linked.all, *(symbol for symbol, _ in self._macros.defined)]
        self.member_files = MemberFiles(project, files, self.symbols, self._linked.scopes)
        self.symbols += self.member_files.copies(ids)
        self.symbols.sort(key=_place)
        self._by_id = {symbol.id: symbol for symbol in self.symbols}
        self._records = frozenset(symbol.id for symbol in self.symbols if symbol.kind in RECORD_KINDS)
        self._functions = frozenset(symbol.id for symbol in self.symbols if symbol.kind in CALLABLE_KINDS)
        imports: dict[str, list[str]] = {}
        for facts in parts:
            if facts.imports:
                table = self._linked.table(facts)
                imports.setdefault(facts.path, []).extend(filter(None, (table[index] for index in facts.imports)))
        self._lookup = Lookup(self._by_id, self._linked.scopes, self._reach, imports)
        DocumentedApi(project, files, self.documentation, self._lookup).apply(self._by_id)
        templates = Templates(self._by_id, self._lookup, self._linked.defaults)
        find_bases(self._by_id, self._lookup, templates)
        self.symbols += resolve_using(self._by_id, self._lookup, templates, ids)
        self.symbols.sort(key=_place)
        find_overrides(self._by_id, self._lookup)
        self.diagnostics = list(find_variants(self.symbols))
        self.references = self._references(parts)
        self.diagnostics += self._lookup.diagnostics.values()

    def _reach(self, path: str) -> frozenset[str]:
        first_parse = self._files[path].first_parse
        return (self._project.closures(first_parse.profile.search) if first_parse else self._project.common).reach(path)

    def _references(self, parts: list[FileFacts]) -> list[Reference]:
        by_file: dict[str, list[Reference]] = {path: [] for path in self._files}
        recovery = Recovery(self._by_id, self._lookup, self._macros, self._linked.invalid)
        for facts in parts:
            table, path = self._linked.table(facts), facts.path
            resolved = self._resolved(facts, table)
            by_file[path] += resolved
            by_file[path] += recovery.references(facts, table, resolved, self._reach(path))
        for path in (path for path, file in self._files.items() if file.parts[1:]):
            # Two heads of one function share a body, which two parses have read.
            by_file[path] = list({astuple(each): each for each in by_file[path]}.values())
        for entry in self._linked.forward_declarations:
            each, path = entry.declaration, entry.facts.path
            place = (path, each.line, each.column, len(each.name.partition("<")[0]))
            by_file[path].append(Reference(NO_OWNER, entry.entity.id, ReferenceKind.USE, True, *place))
        for macro, define in self._macros.defined:
            for word in define.words:
                by_file[macro.locations[0].file] += self._in_macro(macro, word)
        order = attrgetter("line", "column")
        return [each for references in by_file.values() for each in sorted(references, key=order)]

    def _resolved(self, facts: FileFacts, table: list[str]) -> list[Reference]:
        path = facts.path
        kinds = [_KINDS if target in self._functions else _KINDS_OF_VALUES for target in table]
        return [
            Reference(
                table[use.owner], target, kinds[use.target][use.kind], True, path, use.line, use.column, use.length
            )
            for use in facts.uses()
            # A constructor that nobody wrote has its class's place.
            if (target := table[use.target]) and (use.length or target not in self._records)
        ]

    def _in_macro(self, macro: Symbol, word: BodyWord) -> Iterator[Reference]:
        """Only a macro's expansion gives its other names a meaning, so they are candidates."""
        home = macro.locations[0]
        place = (home.file, word.line, word.column, len(word.name))
        if word.name in self._macros.named and word.name != macro.name:
            found = self._macros.visible(word.name, self._reach(home.file), home)
            exact = len(found) == 1 or len(self._macros.named[word.name]) == 1
            for other in found or self._macros.named[word.name]:
                if word.called or not other.declaration.has_parameter_list:
                    yield Reference(macro.id, other.id, ReferenceKind.MACRO, exact, *place)
        elif word.name in self._lookup.names and not word.qualifier.startswith(".") and (word.called or word.qualifier):
            for other in self._lookup.name(word.qualifier + word.name, LookupContext(home.file, "")).symbols:
                is_call = word.called and other.kind in CALLABLE_KINDS
                if other.kind is not Kind.NAMESPACE:
                    kind = ReferenceKind.CALL if is_call else ReferenceKind.USE
                    yield Reference(macro.id, other.id, kind, False, *place)


def _place(symbol: Symbol) -> tuple[str, int]:
    return symbol.locations[0].file, symbol.locations[0].line
