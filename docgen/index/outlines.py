"""Symbols without line numbers and without the text of comments, for all that only names or lists them.

Most edits move lines and reword comments, and so change no outline.
"""

from collections.abc import Iterable

from docgen.index.views import DERIVED, EXPORTED, NAMED, OVERRIDING
from docgen.layers.layer import Layer
from docgen.layers.views import (
    BARE_NAMED,
    CHILDREN,
    FILE,
    HOMED,
    KERNELS,
    OF_KIND,
    SPECIALISING,
    SYMBOL,
    View,
    bare_name,
    first_outline,
    outline_of,
)
from docgen.model.symbols import Kind, Language, Symbol
from docgen.runtime.tracking import recorder


class Outlines:
    """A method that `CodeIndex` has too is as that one."""

    def __init__(self, layer: Layer) -> None:
        self._layer, self._fact, symbols = layer, layer.fact(SYMBOL, outline=True), layer.table(SYMBOL)
        self._made = layer.cache("outlines", lambda id: next(map(outline_of, symbols[id]), None))

    def symbol(self, symbol_id: str) -> Symbol:
        recorder.reads.add((self._fact, symbol_id))
        if (found := self._made[symbol_id]) is None:
            raise KeyError(symbol_id)
        return found

    def find(self, symbol_id: str) -> Symbol | None:
        recorder.reads.add((self._fact, symbol_id))
        return self._made[symbol_id]

    def children(self, symbol_id: str | None) -> list[Symbol]:
        return self._all(CHILDREN, symbol_id or "")

    def named(self, qualified_name: str) -> list[Symbol]:
        return self._all(NAMED, qualified_name)

    def derived(self, symbol_id: str) -> list[Symbol]:
        return self._all(DERIVED, symbol_id)

    def overridden_by(self, symbol_id: str) -> list[Symbol]:
        return self._all(OVERRIDING, symbol_id)

    def specialisations(self, symbol_id: str) -> list[Symbol]:
        return self._all(SPECIALISING, symbol_id)

    def with_name(self, name: str) -> list[Symbol]:
        """In any scope."""
        return [each for each in self._all(BARE_NAMED, bare_name(name)) if each.name == name]

    def of_kinds(self, kinds: Iterable[Kind]) -> list[Symbol]:
        """Kind by kind."""
        return [each for kind in sorted(kinds) for each in self._all(OF_KIND, kind.value)]

    def homed_in(self, path: str) -> list[Symbol]:
        """Those whose first location is in a file; for the empty path, those that have none."""
        return list(map(first_outline, self._layer.read(HOMED, path, outline=True)))

    def exported(self) -> list[Symbol]:
        """Those that have a `public_name`."""
        return self._all(EXPORTED, "")

    def kernels(self) -> list[Symbol]:
        return self._all(KERNELS, "")

    def languages(self) -> dict[str, Language]:
        """Of all source files, by path."""
        return {file.path: file.language for file in self._layer.whole(FILE, outline=True)}

    def _all(self, view: View[Symbol], key: str) -> list[Symbol]:
        layer = self._layer
        recorder.reads.add((layer.fact(view, outline=True), key))
        return list(layer.cache((view, "outlines"), lambda key: list(map(outline_of, layer.table(view)[key])))[key])
