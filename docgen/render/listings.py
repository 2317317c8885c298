"""Whole-tree lists that hold no line numbers, so that most edits leave them, and the index pages, as they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.relations import grouped
from docgen.model.symbols import Kind, Symbol
from docgen.render.exposure import exposure_of
from docgen.render.naming import display_name, scope_name, short_name
from docgen.render.placement import SCOPE_KINDS, has_page, main_variant, page_subjects, public_parent
from docgen.render.urls import Urls, directories_of
from docgen.runtime.tracking import memoised, stored

Name = tuple[str, int, str, str, str]
"""A name, its exposure, the scope that holds it, its file, and its URL."""

OTHER_INITIALS = "other"
FOLDERS = {
    Kind.FUNCTION: "Functions",
    Kind.VARIABLE: "Variables",
    Kind.TYPEDEF: "Typedefs",
    Kind.ENUM: "Enumerations",
    Kind.MACRO: "Macros",
}


class Listings:
    """Only what is shown is listed."""

    def __init__(self, index: CodeIndex, docs: Documentation, urls: Urls, prefixes: Sequence[str] = ()) -> None:
        self._prefixes = prefixes
        self._docs = docs
        self._index = index
        self._urls = urls

    @stored
    def subjects(self) -> dict[str, list[str]]:
        """The ids of the symbols that have a page, sorted by name, under the index that lists them."""
        shown = [symbol for symbol in page_subjects(self._index) if self._urls.symbol(symbol.id)]
        subjects: dict[str, list[str]] = {"namespaces": [], "modules": [], "classes": [], "concepts": []}
        for symbol in sorted(shown, key=lambda symbol: (display_name(symbol).casefold(), symbol.id)):
            listed_apart = symbol.kind in SCOPE_KINDS or symbol.kind is Kind.CONCEPT
            subjects[f"{symbol.kind}s" if listed_apart else "classes"].append(symbol.id)
        return subjects

    @stored
    def derived_classes(self) -> list[str]:
        """The ids of the classes that have a base, by name; also of those that only the source shows."""
        derived = [symbol for symbol in page_subjects(self._index) if symbol.bases and self._urls.is_named(symbol.id)]
        return [symbol.id for symbol in sorted(derived, key=lambda one: (display_name(one).casefold(), one.id))]

    @memoised
    def pages_in(self, scope: str | None) -> list[str]:
        """The ids of the members that have a page, and that users find in this scope."""
        members = filter(has_page, self._index.outlines.children(scope))
        return [one.id for one in members if public_parent(one, self._index) == scope]

    def loose_members(self, namespace: str | None) -> Iterator[Symbol]:
        """Those that have no page. What is local to a file is left to that file."""
        for symbol in self._index.outlines.children(namespace):
            is_loose = symbol.kind in FOLDERS and "local" not in symbol.labels
            if is_loose and main_variant(symbol, self._index).id == symbol.id and self._urls.symbol(symbol.id):
                yield symbol

    @stored
    def folders_in(self, namespace: str | None) -> dict[str, int]:
        """The title of each kind of `loose_members`, with the exposure of the most exposed."""
        exposures: dict[str, int] = {}
        for symbol in self.loose_members(namespace):
            title, own = FOLDERS[symbol.kind], int(exposure_of(symbol, self._docs))
            exposures[title] = min(own, exposures.get(title, own))
        return exposures

    @memoised
    def exported_by(self, module: str) -> list[str]:
        """The symbols whose public name is in a module."""
        return [id for id in self._exports().get(module, ()) if self._urls.symbol(id)]

    @memoised
    def _exports(self) -> dict[str, list[str]]:
        return grouped((scope_name(symbol), symbol.id) for symbol in self._index.outlines.exported())

    def paths(self) -> list[str]:
        """Every file."""
        return self._index.paths()

    @stored
    def directories(self) -> dict[str, tuple[list[str], list[str]]]:
        """The directories and the files in each directory. The root is the empty path."""
        paths = self.paths()
        contents: dict[str, tuple[list[str], list[str]]] = {
            directory: ([], []) for directory in ["", *sorted(directories_of(set(paths)))]
        }
        for position, entries in enumerate((list(contents)[1:], paths)):
            for path in sorted(entries, key=str.casefold):
                contents[path.rpartition("/")[0]][position].append(path)
        return contents

    @memoised
    def directory(self, path: str) -> tuple[list[str], list[str]]:
        """The directories and the files in one directory."""
        return self.directories()[path]

    @memoised
    def path_exposure(self, path: str) -> int:
        """A file's, or that of the most exposed file in a directory."""
        if self._index.find_file(path):
            return int(self._docs.interface.of_file(path))
        return min((self.path_exposure(entry) for entries in self.directory(path) for entry in entries), default=0)

    @memoised
    def initials(self) -> list[str]:
        """The letters that the symbol index has a page for."""
        return sorted(self._paths_by_initial(), key=lambda initial: (initial == OTHER_INITIALS, initial))

    def names(self, initial: str) -> list[Name]:
        """The names with an initial, sorted. Overloads are one entry."""
        entries = [name for path in self._paths_with(initial) for name in self._names_in(path, initial)]
        names = {(entry[0], *entry[2:4]): entry for entry in reversed(entries)}.values()
        return sorted(names, key=lambda entry: (self._filed_as(entry[0]).lstrip("_~").casefold(), entry))

    def _filed_as(self, name: str) -> str:
        """Without the longest of the prefixes that the index passes over."""
        return min((name.removeprefix(prefix) or name for prefix in self._prefixes), key=len, default=name)

    @stored
    def _paths_with(self, initial: str) -> list[str]:
        return [path for path in self._paths_by_initial().get(initial, ()) if path]

    @stored
    def _paths_by_initial(self) -> dict[str, list[str]]:
        return grouped((initial, path) for path in ("", *self.paths()) for initial in self._initials_in(path))

    @stored
    def _initials_in(self, path: str) -> list[str]:
        indexed = filter(_is_indexed, self._index.outlines.homed_in(path))
        return sorted(
            {_initial(self._filed_as(name)) for symbol in indexed for name in (symbol.name, short_name(symbol))}
        )

    @stored
    def _names_in(self, path: str, initial: str) -> list[Name]:
        symbols = map(self._index.outlines.symbol, self._ids_by_initial(path).get(initial, ()))
        return [
            (short_name(symbol), exposure_of(symbol, self._docs), scope_name(symbol), path, url)
            for symbol in symbols
            if (url := self._urls.symbol(symbol.id))
        ]

    @stored
    def _ids_by_initial(self, path: str) -> dict[str, list[str]]:
        """Has no URLs, so that one new name costs only those of its initial."""
        ids: defaultdict[str, list[str]] = defaultdict(list)
        for symbol in self._index.outlines.homed_in(path):
            if _is_indexed(symbol):
                ids[_initial(self._filed_as(short_name(symbol)))].append(symbol.id)
        return dict(ids)


def _is_indexed(symbol: Symbol) -> bool:
    """A constructor or a destructor would only repeat its class."""
    return symbol.kind not in _UNINDEXED and not symbol.name.startswith("(")


_UNINDEXED = frozenset({Kind.CONSTRUCTOR, Kind.DESTRUCTOR})


def _initial(name: str) -> str:
    letter = name.lstrip("_")[:1].lower()
    return letter if "a" <= letter <= "z" and len(letter) == 1 else OTHER_INITIALS
