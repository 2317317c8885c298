"""Which symbols are shown, and on which page."""

import re

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.relations import reachable
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.project.file_roles import is_test
from docgen.project.file_types import is_unit
from docgen.render.keys import PageKey
from docgen.render.naming import is_python, scope_name

SCOPE_KINDS = frozenset({Kind.NAMESPACE, Kind.MODULE})
_NUMBERED = re.compile(r"_\d+$")
_PAGE_KINDS = RECORD_KINDS | SCOPE_KINDS | {Kind.CONCEPT}


def has_page(symbol: Symbol) -> bool:
    """Whether the symbol is the subject of a page. A Python enum is a class."""
    return symbol.kind in _PAGE_KINDS or (symbol.kind is Kind.ENUM and is_python(symbol))


def page_subjects(index: CodeIndex) -> list[Symbol]:
    """The outlines of all that `has_page`."""
    return list(filter(has_page, index.outlines.of_kinds({*_PAGE_KINDS, Kind.ENUM})))


def declaring_page(symbol: Symbol, index: CodeIndex) -> PageKey | None:
    """The page that documents the symbol in full, unless a group's does.

    A namespace's functions are on their files' pages, because a namespace can be as large as the project.
    """
    if has_page(symbol):
        return PageKey("symbol", symbol.id)
    if symbol.parent is not None and (parent := index.outlines.symbol(symbol.parent)).kind is not Kind.NAMESPACE:
        return declaring_page(parent, index)
    return PageKey("file", symbol.locations[0].file) if symbol.locations else None


def documenting_page(symbol: Symbol, index: CodeIndex, docs: Documentation) -> PageKey | None:
    """The page of the symbol's first group in place of its file's. Enumerators and variants go with their kin."""
    page = declaring_page(symbol, index)
    if page is None or page.kind != "file":
        return page
    if symbol.kind is Kind.ENUMERATOR and symbol.parent:
        symbol = index.outlines.symbol(symbol.parent)
    groups = (name for id in (symbol.id, *symbol.variants) for name in docs.groups_of(id))
    return next((PageKey("group", name) for name in groups), page)


def public_parent(symbol: Symbol, index: CodeIndex) -> str | None:
    """The scope in which users find the symbol: the package that re-exports it, or else its own."""
    is_exported = symbol.public_name and symbol.kind is not Kind.MODULE
    if is_exported and symbol.parent and index.outlines.symbol(symbol.parent).kind is Kind.MODULE:
        exporters = index.outlines.named(scope_name(symbol))
        return next((one.id for one in exporters if one.kind is Kind.MODULE), symbol.parent)
    return symbol.parent


def main_variant(symbol: Symbol, index: CodeIndex) -> Symbol:
    """Of a member's `#if` variants, the one that stands for all: it has a comment or, failing that, a value."""
    if not symbol.variants or has_page(symbol):
        return symbol
    variants = [symbol, *map(index.outlines.symbol, symbol.variants)]
    return min(variants, key=lambda one: (not one.comments, not one.declaration.initializer, one.id))


class Visibility:
    """Applies the settings and the comments that hide symbols."""

    def __init__(self, index: CodeIndex, docs: Documentation, settings: Settings) -> None:
        self._index = index
        self._docs = docs
        self._settings = settings

    def shows(self, symbol: Symbol) -> bool:
        """Whether the symbol is shown, given that its parent is."""
        settings = self._settings
        if symbol.access == "private" and not (self._shows_private(symbol) or self._is_interface(symbol)):
            return False
        if "local_classes" in settings.omit and symbol.kind in RECORD_KINDS and self._is_in_unit(symbol):
            return False
        if not settings.file_local and "local" in symbol.labels:
            return False
        if not self.names(symbol):
            return False
        return settings.undocumented or symbol.kind is Kind.ENUMERATOR or self._is_documented(symbol)

    def names(self, symbol: Symbol) -> bool:
        """Whether lists, graphs and the search may name the symbol, if only with a link to its source."""
        return not (self._docs.hidden(symbol.id) or self._is_test_scaffolding(symbol))

    def _shows_private(self, symbol: Symbol) -> bool:
        if self._settings.private_members != "virtual":
            return self._settings.private_members
        return bool("virtual" in symbol.labels or symbol.overrides) and self._is_documented(symbol)

    @staticmethod
    def _is_in_unit(symbol: Symbol) -> bool:
        return all(is_unit(place.file) for place in symbol.locations)

    def _is_interface(self, symbol: Symbol) -> bool:
        """A private name may be exported under a public one, and a subclass has to implement a pure function.

        In Python, users also meet what a launch or a registry runs, and what a public class inherits.
        """
        if "pure" in symbol.labels or not (symbol.public_name or "_").rpartition(".")[2].startswith("_"):
            return True
        return is_python(symbol) and (
            bool({"kernel", "registered"} & set(symbol.labels)) or self._has_public_heir(symbol)
        )

    def _has_public_heir(self, base: Symbol) -> bool:
        derived = self._index.derived
        ids = reachable([base.id], lambda id: (heir.id for heir in derived(id))) if base.kind is Kind.CLASS else []
        heirs = [base, *map(self._index.symbol, ids[1:])]
        return any(heir.access == "public" and not is_test(heir.locations[0].file) for heir in heirs)

    def _is_test_scaffolding(self, symbol: Symbol) -> bool:
        """What a test framework's macro declares under a counter's number, which nobody wrote or can name."""
        if not ("local" in symbol.labels and (number := _NUMBERED.search(symbol.name))):
            return False
        place = symbol.locations[0]
        if not is_test(place.file):
            return False
        return number[0] not in "".join(self._index.lines(place.file)[place.line - 1 : place.line])

    def _is_documented(self, symbol: Symbol) -> bool:
        doc = self._docs.of(symbol.id) or self._docs.of(main_variant(symbol, self._index).id)
        group = self._docs.member_group(symbol.id)
        return (
            bool(doc.brief or doc.body or (group and self._docs.of_member_group(group).body))
            or any(map(self._is_documented, self._index.children(symbol.id)))
            or self._inherits_documentation(symbol)
        )

    def _inherits_documentation(self, symbol: Symbol) -> bool:
        """Only of a specialisation: users get one without naming it, and look there for the members that it has."""
        if not (symbol.bases and symbol.name.endswith(">")):
            return False
        index = self._index
        ids = reachable([symbol.id], lambda id: filter(None, (base.target for base in index.symbol(id).bases)))
        return any(self._docs.of(id) and not self._docs.hidden(id) for id in ids)
