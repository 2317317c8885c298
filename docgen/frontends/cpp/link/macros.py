"""Macros as symbols. They come from the scans, so those of every branch are there."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docgen.frontends.cpp.facts import DeclarationKey
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.ids import Ids
from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.plan.variants import is_commented_out
from docgen.frontends.cpp.text.directives import TOP, Define
from docgen.frontends.cpp.text.line_ranges import LineRanges
from docgen.frontends.cpp.text.reader import macro_declaration
from docgen.layers.layer import Table
from docgen.model.symbols import Kind, Language, Location, Symbol

_LONGEST_VALUE = 4000


class _Definition(NamedTuple):
    id: str
    path: str
    offset: int
    is_active: bool


class MacroTable:
    """By name, and by the place of the name in the `#define`."""

    def __init__(
        self,
        project: NativeSources,
        files: dict[str, FileCoverage],
        languages: Mapping[str, Language],
        ids: Ids,
        tables: LinkTables,
    ) -> None:
        self.defined: list[tuple[Symbol, Define]] = []
        entries = []
        for path, file in files.items():
            skipped = LineRanges(file.parts[0].skipped if file.parts else [])
            for define, condition in _defines(project, path):
                symbol = _symbol(ids.new(f"#{define.name}\0{path}", path), define, path, condition, languages[path])
                self.defined.append((symbol, define))
                is_active = not (condition and skipped.cover(define.line - 1, define.line + 1))
                entries.append((path, define.name, _Definition(symbol.id, path, define.offset, is_active)))
        self._definitions = tables.add("macros", _Definition, entries)
        self.named = Table(lambda name: [tables.symbols[each.id] for each in self._definitions[name]])

    def at(self, target: DeclarationKey) -> str:
        """The id, if it names a macro."""
        for each in self._definitions[target.name]:
            if each.offset == target.offset and each.path == target.file:
                return each.id
        return ""

    def visible(self, name: str, files: frozenset[str], near: Location | None = None) -> list[Symbol]:
        """The definitions among `files`: of one file's variants, that under the same condition or the active one."""
        found = [symbol for symbol in self.named[name] if symbol.locations[0].file in files]
        if len(found) < 2:
            return found
        if near:
            found = [symbol for symbol in found if symbol.locations[0].file == near.file] or found
            found = [symbol for symbol in found if near.condition and symbol.condition == near.condition] or found
        active = {each.id for each in self._definitions[name] if each.is_active}
        return [symbol for symbol in found if symbol.id in active] or found


def _defines(project: NativeSources, path: str) -> Iterator[tuple[Define, str | None]]:
    directives = project.sources.scans[path].directives
    for define in directives.defines:
        if define.branch == TOP:
            yield define, None
        elif not is_commented_out(branch := directives.branches[define.branch], project.macros.tested):
            yield define, branch.condition


def _symbol(id_: str, define: Define, path: str, condition: str | None, language: Language) -> Symbol:
    value = define.value if len(define.value) <= _LONGEST_VALUE else f"{define.value[:_LONGEST_VALUE]}…"
    return Symbol(
        id=id_,
        name=define.name,
        qualified_name=define.name,
        kind=Kind.MACRO,
        language=language,
        declaration=macro_declaration(define.name, define.parameters, value),
        condition=condition,
        labels=["temporary"] * define.temporary,
        locations=[Location(path, define.line, define.column, "definition", define.line, define.last_line, condition)],
        comments=define.comments,
    )
