"""Makes symbols say what the documentation's configuration says. References stay those of the code that compiles."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from docgen.frontends.cpp.facts import DeclarationFact
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.documentation_config import DocumentationConfig, Side
from docgen.frontends.cpp.link.entities import DeclarationChains, Redeclaration, family
from docgen.frontends.cpp.link.lookup import Lookup
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.text.brackets import skip_space
from docgen.frontends.cpp.text.declarators import Known
from docgen.frontends.cpp.text.directives import TOP
from docgen.frontends.cpp.text.extents import ActiveText, base_clause
from docgen.frontends.cpp.text.macro_expansion import MOST_SIGNATURE_TOKENS, expand_text
from docgen.frontends.cpp.text.reader import read_head
from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.model.declarations import Parameter, Piece, Role
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, TAG_KINDS, Base, Kind, Symbol

_WORD = re.compile(r"(\w+)")
_QUALIFIED_NAME = re.compile(r"(?:\w+::)*\w+")
_LINKED_ROLES = (Role.TYPE, Role.BASES, Role.DEFAULT, Role.CONSTRAINT, Role.ARGUMENTS, Role.ATTRIBUTE, Role.QUALIFIER)
_ByName = dict[tuple[str, str], list[Redeclaration]]


def join_stand_ins(entities: DeclarationChains, config: DocumentationConfig) -> None:
    """A declaration that only the documentation sees stands for its namesakes that only the compiler sees."""
    sides: dict[Side, _ByName] = {side: {} for side in Side}
    for entry in entities.entries if config else ():
        each = entry.declaration
        if (
            each.kind is not Kind.NAMESPACE
            and each.name[:1] != "("
            and (each.is_definition or each.kind not in TAG_KINDS)
        ):
            sides[config.side(entry.facts.path, each.line)].setdefault((each.scope, each.name), []).append(entry)
    _rename_specialisations(entities, sides[Side.DOCUMENTATION], sides[Side.COMPILER])
    for name, stand_ins in sides[Side.DOCUMENTATION].items():
        for real in sides[Side.COMPILER].get(name, ()):
            fitting = [each for each in stand_ins if _may_stand_for(each, real)]
            if fitting and not any(each.entity is real.entity for each in stand_ins):
                max(fitting, key=lambda each: _likeness(each.declaration, real.declaration)).entity.absorb(real.entity)


def _rename_specialisations(entities: DeclarationChains, documented: _ByName, compiled: _ByName) -> None:
    """Where one body has two heads that give a template different arguments, the class goes by the documentation's."""
    heads: dict[tuple[str, str, str], list[DeclarationFact]] = {}
    for each in (entry for entries in documented.values() for entry in entries if _is_specialisation(entry)):
        heads.setdefault(_template_of(each), []).append(each.declaration)
    renamed: dict[str, str] = {}
    for entry in [entry for entries in compiled.values() for entry in entries if _is_specialisation(entry)]:
        real = entry.declaration
        for head in heads.get(_template_of(entry), ()):
            if real.name != head.name and max(real.line, head.line) <= min(real.last_line, head.last_line):
                renamed[f"{real.scope}::{real.name}::".removeprefix("::")] = f"{head.scope}::{head.name}::"
                compiled.setdefault((head.scope, head.name), []).append(entry)
                break
    for member in (entry.declaration for entry in entities.entries) if renamed else ():
        for old, new in renamed.items():
            if (scope := f"{member.scope}::").startswith(old):
                member.scope = (new + scope.removeprefix(old)).removeprefix("::").removesuffix("::")


def _is_specialisation(entry: Redeclaration) -> bool:
    return entry.declaration.kind in RECORD_KINDS and entry.declaration.name.endswith(">")


def _template_of(entry: Redeclaration) -> tuple[str, str, str]:
    return entry.facts.path, entry.declaration.scope, entry.declaration.name.partition("<")[0]


def _may_stand_for(stand_in: Redeclaration, real: Redeclaration) -> bool:
    one, other = stand_in.declaration, real.declaration
    if family(one.kind, one.labels) != family(other.kind, other.labels):
        return other.kind not in TAG_KINDS and stand_in.facts.path == real.facts.path
    if one.kind not in CALLABLE_KINDS:
        return True
    counts = [each.written.argument_counts for each in (one, other)]
    return max(least for least, _ in counts) <= min(most for _, most in counts)


def _likeness(one: DeclarationFact, other: DeclarationFact) -> tuple[bool, bool, bool, int]:
    ours, theirs = one.written, other.written
    same_count = len(ours.parameters) == len(theirs.parameters)
    same_object = ours.object_qualifiers == theirs.object_qualifiers
    return ours.takes_same(theirs), same_object, same_count, -abs(one.line - other.line)


class DocumentedApi:
    """Changes the symbols in place."""

    def __init__(
        self, project: NativeSources, files: dict[str, FileCoverage], config: DocumentationConfig, lookup: Lookup
    ) -> None:
        self._files, self._config, self._lookup = files, config, lookup
        self.diagnostics: list[Diagnostic] = []
        self.restated: set[str] = set()
        """The symbols whose declarations were read again."""
        self._source = cache(lambda path: SourceText((project.sources.root / path).read_bytes()))
        self._text = cache(self._documented_text)
        self._cuts = cache(self._lines_of_switches)

    def apply(self, symbols: dict[str, Symbol]) -> None:
        """Hide what only the compiler sees, and restate the rest."""
        config = self._config
        self.choose_comments(symbols.values())
        for symbol in symbols.values() if config else ():
            if symbol.hidden:
                continue
            symbol.condition = config.for_users(symbol.condition)
            symbol.locations = [replace(at, condition=config.for_users(at.condition)) for at in symbol.locations]
            if symbol.kind not in (Kind.MACRO, Kind.NAMESPACE, Kind.ENUMERATOR):
                self._restate(symbol, symbols.get(symbol.parent or ""))

    def choose_comments(self, symbols: Iterable[Symbol]) -> None:
        """The part of `apply` that bears on where other comments go."""
        config = self._config
        for symbol in symbols if config else ():
            home = symbol.locations[0]
            symbol.hidden = all(config.side(home.file, line) is Side.COMPILER for line in (home.line, home.last_line))
            if not symbol.hidden:
                meant = [each for each in symbol.comments if config.side(each.file, each.line) is not Side.COMPILER]
                symbol.comments = list(dict.fromkeys(meant or symbol.comments))

    def _restate(self, symbol: Symbol, parent: Symbol | None) -> None:
        home, written = symbol.locations[0], symbol.declaration.text
        # A file of members has the macros of the class that includes it.
        around = [(place.file, place.last_line) for place in (parent.locations[:1] if parent else ())]
        macros = self._config.macros_at([*(each for each in around if each[0] != home.file), (home.file, home.line)])
        text = expand_text(self._head_across_switch(symbol) or written, macros)
        defined_as = expand_text(symbol.defined_as, macros)
        if text is None or defined_as is None:
            message = f"shown as written: its macros nest too deep, or grow past {MOST_SIGNATURE_TOKENS:,} tokens"
            self.diagnostics.append(Diagnostic(home.file, home.line, "note", message))
            return
        symbol.defined_as = defined_as
        if text != written:
            self._read_again(symbol, ActiveText(SourceText(text.encode(errors="replace"))))

    def _read_again(self, symbol: Symbol, text: ActiveText) -> None:
        old = symbol.declaration
        head = read_head(text, 0, len(text.code), Known(symbol.kind))
        new = head.declaration
        if new.name.partition("<")[0] != old.name.partition("<")[0] or new.text == old.text:
            return
        self.restated.add(symbol.id)
        targets = {piece.text: piece.target for piece in old.printed() if piece.target}

        def parameters(ours: tuple[Parameter, ...], real: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
            keys = real if len(real) == len(ours) else ours  # Calls are matched against the real types.
            pairs = zip(ours, keys, strict=True)
            return tuple(Parameter(self._linked(symbol, each.pieces, targets), real.key) for each, real in pairs)

        symbol.declaration = replace(
            old,
            pieces=self._linked(symbol, new.pieces, targets),
            parameters=parameters(new.parameters, old.parameters),
            template_parameters=parameters(new.template_parameters, old.template_parameters),
        )
        if symbol.kind in RECORD_KINDS:
            known = {base.text: base.target for base in symbol.bases}
            clauses = (base_clause(text, at, "private" if symbol.kind is Kind.CLASS else "public") for at in head.bases)
            symbol.bases = [Base(name, known.get(name), access, virtual) for name, access, virtual in clauses]

    def _linked(self, symbol: Symbol, pieces: tuple[Piece, ...], targets: dict[str, str]) -> tuple[Piece, ...]:
        """A name keeps the link that it had. A new one is looked up."""
        linked = []
        for piece in pieces:
            at = 0
            for word in _WORD.finditer(piece.text) if piece.role in _LINKED_ROLES else ():
                if target := targets.get(word[0]) or self._type_named(symbol, piece, word):
                    linked += [Piece(piece.role, piece.text[at : word.start()])] * (at < word.start())
                    linked.append(Piece(piece.role, word[0], target))
                    at = word.end()
            linked += [Piece(piece.role, piece.text[at:])] * (at < len(piece.text) or not at)
        return tuple(linked)

    def _type_named(self, symbol: Symbol, piece: Piece, word: re.Match[str]) -> str:
        if not self._lookup.knows(word[0]) or piece.role not in (Role.TYPE, Role.BASES):
            return ""
        *_, name = _QUALIFIED_NAME.finditer(piece.text, 0, word.end())
        if piece.text.endswith(">::", 0, name.start()):
            return ""
        place = self._lookup.place_in(symbol, symbol.locations[0].file)
        found = self._lookup.name(name[0], place, scopes_only=True).symbols
        return found[0].id if len(found) == 1 else ""

    def _head_across_switch(self, symbol: Symbol) -> str | None:
        """The declaration as the documentation sees it, if an `#if` of its macros cuts through it."""
        home = symbol.locations[0]
        cuts = [line for line in self._cuts(home.file) if home.first_line < line <= home.last_line + 1]
        if not cuts or symbol.declared_by or self._config.side(home.file, home.line) is Side.COMPILER:
            return None
        file, source = self._files[home.file], self._source(home.file)
        first = home.first_line
        if (branch := file.branch_at(first)) != TOP and file.branches[branch].end_line < home.line:
            first = file.branches[file.branches[branch].group].line
        around = file.branch_at(home.line)
        text = self._text(home.file, around)
        start, name_line = (source.line_starts[min(line, len(source.line_starts)) - 1] for line in (first, home.line))
        start = max(start, *(text.code.rfind(end, start, name_line + home.column) + 1 for end in (b";", b"{", b"}")))
        head = read_head(text, start, len(text.code), Known(symbol.kind))
        goes_on = skip_space(text.code, head.signature_end)
        return decode(text.written[start : head.signature_end]) if cuts[0] <= source.line(goes_on) else None

    def _lines_of_switches(self, path: str) -> list[int]:
        sided = (each for each in self._files[path].branches if self._config.side_of(each.condition) is not Side.BOTH)
        return sorted({line for branch in sided for line in (branch.line, branch.end_line)})

    def _documented_text(self, path: str, branch: int) -> ActiveText:
        """Of each group of branches one is kept: that around `branch`, the documentation's, or the compiled one."""
        file, source = self._files[path], self._source(path)
        wanted = set[int]()
        while branch != TOP:
            wanted.add(branch)
            branch = file.branches[branch].parent
        taken = {file.branches[index].group for index in wanted}
        skipped = []
        for index, each in enumerate(file.branches):
            side = self._config.side_of(each.condition)
            was_skipped = any(first <= each.line and each.end_line <= last for first, last in file.parts[0].skipped)
            is_seen = side is Side.DOCUMENTATION or (side is Side.BOTH and not was_skipped)
            if index in wanted or (is_seen and each.group not in taken):
                taken.add(each.group)
            else:
                lines = (min(line, len(source.line_starts)) for line in (each.line, each.end_line))
                start, end = (min(source.line_starts[line - 1], len(source.raw)) for line in lines)
                skipped.append((start, end))
        return ActiveText(source, skipped)
