"""Layers read as one. Where two hold a symbol of one id, the later counts."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from docgen.layers.layer import Layer
from docgen.layers.views import BARE_NAMED, SYMBOL, SYMBOLS_IN, View, bare_name
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import Symbol
from docgen.runtime.digests import digest

V = TypeVar("V")

VIEWS = (SYMBOL, BARE_NAMED, SYMBOLS_IN)
"""Those that each layer needs."""


class Stack:
    """The references of `launches` stand in another layer too, and are calls after all."""

    def __init__(self, layers: Sequence[Layer], launches: Layer) -> None:
        self._layers, self._launches = layers, launches

    def read(self, view: View[V], key: str) -> list[V]:
        return [value for layer in self._layers for value in layer.table(view)[key]]

    def find(self, id: str) -> Symbol | None:
        return next(reversed(self.read(SYMBOL, id)), None)

    def named(self, name: str) -> list[Symbol]:
        """With all others of the same bare name."""
        return _latest(self.read(BARE_NAMED, bare_name(name)))

    def symbols_in(self, path: str) -> list[Symbol]:
        return _latest(self.read(SYMBOLS_IN, path))

    def digests(self) -> dict[str, str]:
        """Of each part."""
        layers = [layer.digests for layer in (*self._layers, self._launches)]
        return {path: digest(" ".join([own.get(path, "") for own in layers])) for path in set[str]().union(*layers)}

    def part(self, path: str) -> Extraction:
        parts = [layer.part(path) for layer in self._layers]
        references = [use for part in parts for use in part.references]
        if launches := {_place(use) for use in self._launches.part(path).references}:
            references = [
                replace(use, kind=ReferenceKind.CALL) if not use.reason and _place(use) in launches else use
                for use in references
            ]
        return Extraction(
            _latest([symbol for part in parts for symbol in part.symbols]),
            references,
            [file for part in parts for file in part.files][-1:],
            sorted({diagnostic for part in parts for diagnostic in part.diagnostics}),
        )

    def release(self) -> None:
        """Free all that the database holds too."""
        for layer in (*self._layers, self._launches):
            layer.release()


def _latest(symbols: list[Symbol]) -> list[Symbol]:
    return list({symbol.id: symbol for symbol in symbols}.values())


def _place(use: Reference) -> tuple[int, int, str]:
    return use.line, use.column, use.target
