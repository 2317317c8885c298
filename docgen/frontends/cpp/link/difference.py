"""Links all files, or takes the records of some out of the layer and puts their new ones in.

Both ways run the same `Linker`. A link of some files sees the others as they were last linked, so it is right only if
nothing that those rest on has changed. That is checked afterwards, by name, and the set of files grows until it holds.
"""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.changed_names import changed_names
from docgen.frontends.cpp.link.comments import keeps_plain_comments
from docgen.frontends.cpp.link.documentation_config import DocumentationConfig
from docgen.frontends.cpp.link.linked_files import MOST_FILES, LinkedFile
from docgen.frontends.cpp.link.linker import Linker
from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.plan.coverage import Parsed
from docgen.frontends.cpp.plan.replay import FarReachingEdit
from docgen.layers.layer import Layer, Table, by_file
from docgen.layers.views import FILE, HOMED, NAMESPACE_PLACES, home
from docgen.model.extraction import Extraction
from docgen.model.symbols import Kind, Language, Location, Symbol
from docgen.project.file_types import is_header
from docgen.runtime.database import Database


class LinkSummary(Struct):
    """What holds for the whole tree. The last two are as the `Linker` has them."""

    styles: tuple[int, int]
    documentation_sources: list[str]
    bound_together: set[str]
    idle_macros: set[str]


class Links:
    """Keeps a layer, and the linker's tables beside it."""

    def __init__(self, project: NativeSources, parsed: Parsed, database: Database, layer: Layer) -> None:
        self._project, self._parsed, self._database, self._layer = project, parsed, database, layer
        self._kept = database.relation("linked files", LinkedFile)
        self._before = Table(lambda path: self._kept.get(path)[0][1][0])

    def link_all(self, languages: Mapping[str, Language]) -> LinkSummary:
        project, tables = self._project, LinkTables(self._database, self._layer, None)
        config = DocumentationConfig(project, self._parsed.files, languages)
        linker = Linker(project, self._parsed, languages, tables, config)
        found = linker.finish(lambda: keeps_plain_comments(project.settings, _total(linker.files.values())))
        for symbol in found.symbols:
            _order_places(symbol, ())
        self._save(linker, tables, self._layer.digests.keys() - languages.keys())
        self._layer.replace_all(found)
        styles = _total(linker.files.values())
        return LinkSummary(styles, sorted(config.sources), linker.bound_together, linker.idle_macros)

    def link_again(self, changed: Collection[str], summary: LinkSummary) -> None:
        """Updates `summary` too. If this raises `FarReachingEdit`, it has changed nothing."""
        settings, layer = self._project.settings, self._layer
        keeps_plain = keeps_plain_comments(settings, summary.styles)
        paths, more = set[str](), set(changed).union(*(self._before[path].adds_to for path in changed))
        while more:
            paths |= more
            linker, tables, read = self._linker(paths, summary)
            if more := _unsettled(linker, tables, changed) - paths:
                continue
            before, found = {path: self._before[path] for path in linker.files}, linker.finish(lambda: keeps_plain)
            if linker.bound_together or not linker.idle_macros <= summary.idle_macros:
                raise FarReachingEdit("a macro or a file of members may carry something to another file")
            more = self._readers(before, linker.files, found.symbols)
        summary.styles = _total(linker.files.values(), _total(before.values(), summary.styles, -1))
        if keeps_plain != keeps_plain_comments(settings, summary.styles):
            raise FarReachingEdit("ordinary comments now count as documentation, or no longer")
        for symbol in found.symbols:
            places = layer.table(NAMESPACE_PLACES)[symbol.id] if symbol.kind is Kind.NAMESPACE else ()
            _order_places(symbol, [place for place in places if place.file not in read])
        found.files = [replace(file, include_as=layer.table(FILE)[file.path][0].include_as) for file in found.files]
        self._save(linker, tables, ())
        layer.replace(dict.fromkeys(paths, Extraction()) | by_file(found))

    def _linker(self, paths: set[str], summary: LinkSummary) -> tuple[Linker, LinkTables, set[str]]:
        """For some files. With it, all that it reads."""
        read = paths.union(*(self._before[path].partners for path in paths if len(paths) <= MOST_FILES))
        if len(read) > MOST_FILES:
            raise FarReachingEdit(f"it reaches more than {MOST_FILES} files")
        if bound := read & summary.bound_together:
            raise FarReachingEdit(f"a macro or a file of members carries something between {min(bound)} and another")
        languages = {path: self._layer.table(FILE)[path][0].language for path in sorted(read)}
        config = DocumentationConfig(self._project, self._parsed.files, summary.documentation_sources)
        tables = LinkTables(self._database, self._layer, paths)
        return Linker(self._project, self._parsed, languages, tables, config), tables, read

    def _readers(self, before: dict[str, LinkedFile], after: dict[str, LinkedFile], symbols: list[Symbol]) -> set[str]:
        """The files that name a function or a field which has changed. Any other change must stay among these."""
        earlier = [symbol for path in before for symbol in self._layer.table(HOMED)[path]]
        leaves, others = changed_names((earlier, before), (symbols, after), self._project.includers)
        readers = set()
        for path, (file,) in self._kept.all() if leaves or others else ():
            if path not in after and (named := (leaves | others).intersection(file.words.split())):
                if named & others:
                    raise FarReachingEdit(f"{path} names {min(named & others)}, which has changed")
                readers.add(path)
        return readers

    def _save(self, linker: Linker, tables: LinkTables, removed: Iterable[str]) -> None:
        tables.save(linker.files)
        for path, file in linker.files.items():
            self._kept.put(path, [file])
        for path in removed:
            self._kept.put(path, [])


def _unsettled(linker: Linker, tables: LinkTables, changed: Iterable[str]) -> set[str]:
    """The files that must be linked too: their symbols get something new, or are not those that they were."""
    paths = linker.missing_holders().union(*(linker.files[path].adds_to for path in changed))
    for id, path in linker.homes().items():
        stored = tables.stored_symbol(id)
        if stored is None or home(stored) != path:
            paths.update([path], [home(stored)] if stored else [])
    return paths


def _total(files: Iterable[LinkedFile], start: tuple[int, int] = (0, 0), sign: int = 1) -> tuple[int, int]:
    styles = [file.styles for file in files]
    return start[0] + sign * sum(each[0] for each in styles), start[1] + sign * sum(each[1] for each in styles)


def _order_places(symbol: Symbol, others: Iterable[Location]) -> None:
    """Those of a namespace, with `others` among them: after the first, by what the places themselves say."""
    if symbol.kind is Kind.NAMESPACE:
        first, *rest = *symbol.locations, *others
        symbol.locations = [first, *sorted(rest, key=lambda each: (not is_header(each.file), each.file, each.line))]
