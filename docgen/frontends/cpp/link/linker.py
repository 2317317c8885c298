"""The order of the steps from facts to symbols and references."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter

from msgspec.structs import astuple

from docgen.frontends.cpp.facts import FileFacts
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.bases import find_bases
from docgen.frontends.cpp.link.comments import Macros, count_styles, place_comments
from docgen.frontends.cpp.link.documentation_config import DocumentationConfig
from docgen.frontends.cpp.link.documented_api import DocumentedApi, join_stand_ins
from docgen.frontends.cpp.link.entities import DeclarationChains
from docgen.frontends.cpp.link.ids import Ids
from docgen.frontends.cpp.link.linked_files import MOST_FILES, RESTATED, LinkedFile, words_of
from docgen.frontends.cpp.link.lookup import Lookup, LookupContext
from docgen.frontends.cpp.link.macros import MacroTable
from docgen.frontends.cpp.link.member_files import MemberFiles
from docgen.frontends.cpp.link.recovery import Recovery
from docgen.frontends.cpp.link.repairs import find_overrides, find_variants
from docgen.frontends.cpp.link.symbols import SymbolTable
from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.link.templates import Templates
from docgen.frontends.cpp.link.using import resolve_using
from docgen.frontends.cpp.plan.coverage import Parsed
from docgen.frontends.cpp.report import describe_files, diagnose
from docgen.frontends.cpp.text.directives import BodyWord
from docgen.layers.views import home
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.references import NO_OWNER, Reference, ReferenceKind
from docgen.model.relations import grouped
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Language, Symbol

_KINDS = (ReferenceKind.CALL, ReferenceKind.USE, ReferenceKind.MACRO)
_KINDS_OF_VALUES = (ReferenceKind.USE, ReferenceKind.USE, ReferenceKind.MACRO)


class Linker:
    """Links the files that `tables` is for. The others are as it has them.

    `languages` lists those files, and others whose declarations may be of the same things.
    """

    def __init__(
        self,
        project: NativeSources,
        parsed: Parsed,
        languages: Mapping[str, Language],
        tables: LinkTables,
        config: DocumentationConfig,
    ) -> None:
        """This joins the declarations, and `finish` does the rest."""
        self._project, self._parsed, self._languages = project, parsed, languages
        self._tables, self._config, self._by_id = tables, config, tables.symbols
        read = self._read = {path: parsed.files[path] for path in languages}
        self._files = {path: file for path, file in read.items() if tables.is_for(path)}
        self._ids = Ids()
        self._macros = MacroTable(project, read, languages, self._ids, tables)
        self._entities = DeclarationChains([facts for file in read.values() for facts in file.parts])
        join_stand_ins(self._entities, config)
        self._linked = SymbolTable(self._entities, self._macros, read, languages, self._ids, config, tables)
        self._all = [*self._linked.all, *(symbol for symbol, _ in self._macros.defined)]
        self._member_files = MemberFiles(project, read, self._all)
        self._all += self._member_files.copies(self._ids)
        self._all.sort(key=_place)
        self._by_id.update((symbol.id, symbol) for symbol in self._all if home(symbol) in self._files)
        self.files = {path: LinkedFile() for path in self._files}
        self._entries = [entry for entry in self._entities.entries if entry.facts.path in self._files]
        self._describe_files()
        self._lookup = Lookup(
            tables, self._reach, {path: own.imports for path, own in self.files.items() if own.imports}
        )
        self.bound_together = set(self._member_files.involved)
        """The files whose results hang together in ways that only a link of all files can follow."""
        self.idle_macros: set[str] = set()
        """The ways in which macros could carry a comment to another file, and do not."""

    def homes(self) -> dict[str, str]:
        """By id, of all that the files being linked declare, and of what holds that."""
        entries = (each for entry in self._entries for each in (entry, self._linked.parent(entry)) if each)
        return {each.entity.id: each.entity.entries[0].facts.path for each in entries}

    def missing_holders(self) -> set[str]:
        """The files that were not read, of the classes and namespaces that hold a declaration of those being linked."""
        scopes = {entry.declaration.scope for entry in self._entries if not self._linked.parent(entry)}
        return {home(holder) for scope in scopes for holder in self._lookup.scopes_named(scope)} - self._read.keys()

    def finish(self, keeps_plain: Callable[[], bool]) -> Extraction:
        """`keeps_plain` says, once `files` has the styles, whether ordinary comments count as documentation."""
        project, (symbols, diagnostics) = self._project, self._complete_symbols()
        for path, own in grouped((home(symbol), symbol) for symbol in symbols).items():
            self.files[path].styles = count_styles(own)
        references = self._references()
        files = describe_files(project, self._files, self._languages)
        declared = sorted([*symbols, *(symbol for symbol in self._all if home(symbol) not in self._files)], key=_place)
        macros = Macros(self._by_id, self._macros.named)
        free, traffic = place_comments(project, self._read, declared, macros, keeps_plain=keeps_plain())
        for file in files:
            file.comments = self._config.disable(free[file.path])
        self._member_files.share_comments()
        limited = {symbol.id: (symbol, reason) for symbol, reason in reversed(self._lookup.limits_met)}.values()
        self.bound_together.update(traffic.files, (home(symbol) for symbol, _ in limited))
        self.idle_macros = traffic.ends - traffic.joined
        diagnostics += [*self._member_files.diagnostics, *(_limit_note(symbol, reason) for symbol, reason in limited)]
        diagnostics += [each for path, file in self._files.items() for each in diagnose(project, path, file)]
        return Extraction(symbols, references, files, sorted(set(diagnostics)))

    def _complete_symbols(self) -> tuple[list[Symbol], list[Diagnostic]]:
        """In source order, file by file."""
        by_id, lookup, linked = self._by_id, self._lookup, self._linked
        documented = DocumentedApi(self._project, self._read, self._config, lookup)
        documented.apply(by_id)
        documented.choose_comments(symbol for symbol in self._all if home(symbol) not in self._files)
        templates = Templates(self._tables, lookup, linked.defaults)
        for symbol in by_id.values():
            traits = [
                *linked.defaults.get(symbol.id, ()),
                *symbol.aliased,
                *["invalid"] * (symbol.id in linked.invalid),
                *["empty"] * (symbol.kind in RECORD_KINDS and not templates.members[symbol.id]),
                *(each.style for each in symbol.comments[:1] if symbol.kind is Kind.NAMESPACE),
                *[RESTATED] * (symbol.id in documented.restated),
            ]
            if traits:
                self.files[home(symbol)].traits[symbol.id] = traits
        find_bases(by_id, lookup, templates)
        symbols = sorted([*by_id.values(), *resolve_using(by_id, lookup, templates, self._ids)], key=_place)
        find_overrides(by_id, lookup)
        return symbols, [*documented.diagnostics, *find_variants(symbols)]

    def _describe_files(self) -> None:
        linked = self._linked
        for entry in self._entries:
            path, file, parent = entry.facts.path, self.files[entry.facts.path], linked.parent(entry)
            sources = linked.sources[entry.entity.id]
            if path in sources or entry.declaration.kind is Kind.NAMESPACE:
                file.adds_to.add(entry.entity.entries[0].facts.path)
            if len(file.partners) <= MOST_FILES:
                file.partners.update(sources, linked.sources[parent.entity.id] if parent else ())
        for facts in (facts for file in self._files.values() for facts in file.parts):
            self.files[facts.path].imports += filter(None, (linked.table(facts)[at] for at in facts.imports))

    def _reach(self, path: str) -> frozenset[str]:
        first_parse = self._parsed.first_parse(path)
        return (self._project.closures(first_parse.profile.search) if first_parse else self._project.common).reach(path)

    def _references(self) -> list[Reference]:
        by_file: dict[str, list[Reference]] = {path: [] for path in self._files}
        words: dict[str, set[str]] = {path: set() for path in self._files}
        recovery, limits = (
            Recovery(self._tables, self._lookup, self._macros, self._linked.invalid),
            self._lookup.limits_met,
        )

        def add(path: str, references: Iterable[Reference]) -> None:
            limits_before = len(limits)
            by_file[path] += references
            self.bound_together.update([path] * (len(limits) > limits_before))

        for facts in (facts for file in self._files.values() for facts in file.parts):
            table, path, mentions = self._linked.table(facts), facts.path, facts.mentions()
            add(path, resolved := self._resolved(facts, table))
            add(path, recovery.references(facts, mentions, table, resolved, self._reach(path)) if mentions else ())
            words[path] |= words_of(facts, mentions)
        for path in (path for path, file in self._files.items() if file.parts[1:]):
            # Two heads of one function share a body, which two parses have read.
            by_file[path] = list({astuple(each): each for each in by_file[path]}.values())
        for entry in (each for each in self._linked.forward_declarations if each.facts.path in by_file):
            each, path = entry.declaration, entry.facts.path
            place = (path, each.line, each.column, len(each.name.partition("<")[0]))
            by_file[path].append(Reference(NO_OWNER, entry.entity.id, ReferenceKind.USE, True, *place))
        for macro, define in (each for each in self._macros.defined if home(each[0]) in by_file):
            add(home(macro), (each for word in define.words for each in self._in_macro(macro, word)))
            words[home(macro)].update(
                each for word in define.words for each in (word.name, *word.qualifier.split("::"))
            )
        for path, own in words.items():
            self.files[path].words = " ".join(sorted(own))
        order = attrgetter("line", "column")
        return [each for references in by_file.values() for each in sorted(references, key=order)]

    def _resolved(self, facts: FileFacts, table: list[str]) -> list[Reference]:
        path, named = facts.path, [self._by_id[target].kind if target else None for target in table]
        kinds = [_KINDS if kind in CALLABLE_KINDS else _KINDS_OF_VALUES for kind in named]
        return [
            Reference(
                table[use.owner], target, kinds[use.target][use.kind], True, path, use.line, use.column, use.length
            )
            for use in facts.uses()
            # A constructor that nobody wrote has its class's place.
            if (target := table[use.target]) and (use.length or named[use.target] not in RECORD_KINDS)
        ]

    def _in_macro(self, macro: Symbol, word: BodyWord) -> Iterator[Reference]:
        """Only a macro's expansion gives its other names a meaning, so they are candidates."""
        defined = macro.locations[0]
        place = (defined.file, word.line, word.column, len(word.name))
        if self._macros.named[word.name] and word.name != macro.name:
            found = self._macros.visible(word.name, self._reach(defined.file), defined)
            exact = len(found) == 1 or len(self._macros.named[word.name]) == 1
            for other in found or self._macros.named[word.name]:
                if word.called or not other.declaration.has_parameter_list:
                    yield Reference(macro.id, other.id, ReferenceKind.MACRO, exact, *place)
        elif self._lookup.knows(word.name) and not word.qualifier.startswith(".") and (word.called or word.qualifier):
            for other in self._lookup.name(word.qualifier + word.name, LookupContext(defined.file, "")).symbols:
                is_call = word.called and other.kind in CALLABLE_KINDS
                if other.kind is not Kind.NAMESPACE:
                    kind = ReferenceKind.CALL if is_call else ReferenceKind.USE
                    yield Reference(macro.id, other.id, kind, False, *place)


def _limit_note(symbol: Symbol, reason: str) -> Diagnostic:
    return Diagnostic(*_place(symbol), "note", f"a type in {symbol.qualified_name} is not followed: {reason}")


def _place(symbol: Symbol) -> tuple[str, int]:
    return symbol.locations[0].file, symbol.locations[0].line
