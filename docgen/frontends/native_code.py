"""What the C++ front end has linked, as the later front ends read it. Every read is recorded."""

from collections.abc import Sequence

from docgen.layers.layer import Layer
from docgen.layers.texts import Texts
from docgen.layers.views import (
    BARE_NAMED,
    CHILDREN,
    FILE,
    KERNELS,
    NAMESPACE_PLACES,
    OF_KIND,
    REFERENCES_IN,
    REFERENCES_TO,
    SPECIALISING,
    SYMBOL,
    SYMBOLS_IN,
    bare_name,
)
from docgen.model.references import Reference
from docgen.model.symbols import RECORD_KINDS, Kind, Location, Symbol

VIEWS = (SYMBOL, BARE_NAMED, CHILDREN, OF_KIND, KERNELS, SYMBOLS_IN, NAMESPACE_PLACES, REFERENCES_TO, SPECIALISING)


class NativeCode:
    """Of an *outline*, no line number or comment may be used: then the reader is spared most edits."""

    def __init__(self, layer: Layer, texts: Texts) -> None:
        self.layer, self.texts = layer, texts

    def symbol(self, id: str) -> Symbol:
        """A namespace comes with its first location only."""
        return self.layer.read(SYMBOL, id)[0]

    def find(self, id: str) -> Symbol | None:
        return next(iter(self.layer.read(SYMBOL, id)), None)

    def outline(self, id: str) -> Symbol:
        return self.layer.read(SYMBOL, id, outline=True)[0]

    def outlines_by_bare_name(self, name: str) -> Sequence[Symbol]:
        return self.layer.read(BARE_NAMED, name, outline=True)

    def outlines_named(self, name: str) -> list[Symbol]:
        return [each for each in self.outlines_by_bare_name(bare_name(name)) if each.name == name]

    def macro_outlines(self) -> Sequence[Symbol]:
        return self.layer.read(OF_KIND, Kind.MACRO.value, outline=True)

    def kernel_outlines(self) -> Sequence[Symbol]:
        return self.layer.read(KERNELS, "", outline=True)

    def children(self, id: str) -> Sequence[Symbol]:
        return self.layer.read(CHILDREN, id)

    def specialisations(self, id: str) -> list[Symbol]:
        """Of a class template."""
        return [each for each in self.layer.read(SPECIALISING, id) if each.kind in RECORD_KINDS]

    def declared_in(self, path: str) -> list[tuple[Symbol, Location]]:
        """All but namespaces."""
        symbols = (each for each in self.layer.read(SYMBOLS_IN, path) if each.kind is not Kind.NAMESPACE)
        return [(each, place) for each in symbols for place in each.locations if place.file == path]

    def references_in(self, path: str) -> Sequence[Reference]:
        return self.layer.read(REFERENCES_IN, path)

    def references_to(self, id: str) -> Sequence[Reference]:
        return self.layer.read(REFERENCES_TO, id)

    def included(self, path: str) -> list[str]:
        """The documented files that a file includes itself."""
        files = self.layer.read(FILE, path, outline=True)
        return [each.target for file in files for each in file.includes if each.target]
