"""The look-ups that the index needs, beside those that the front ends share."""

from typing import NamedTuple

from docgen.layers import views
from docgen.layers.views import View, symbols_by
from docgen.model.extraction import Extraction
from docgen.model.references import Reference


class Size(NamedTuple):
    files: int
    symbols: int
    references: int
    unresolved: int


def _size(part: Extraction) -> list[tuple[str, Size]]:
    references = len(part.references) * len(part.files)
    return [("", Size(len(part.files), len(part.symbols), references, sum(file.unresolved for file in part.files)))]


NAMED = symbols_by("named", lambda each: [each.qualified_name])
DERIVED = symbols_by("derived", lambda each: dict.fromkeys(base.target for base in each.bases if base.target))
OVERRIDING = symbols_by("overriding", lambda each: each.overrides)
EXPORTED = symbols_by("exported", lambda each: [""] * bool(each.public_name))
REFERENCES_FROM = View("references from", Reference, lambda part: [(each.source, each) for each in part.references])
SIZE = View("size", Size, _size)

VIEWS = (
    *(views.SYMBOL, views.BARE_NAMED, views.CHILDREN, views.OF_KIND, views.KERNELS, views.SYMBOLS_IN),
    *(views.NAMESPACE_PLACES, views.REFERENCES_TO, views.INCLUDERS, views.SPECIALISING),
    *(NAMED, DERIVED, OVERRIDING, EXPORTED, REFERENCES_FROM, SIZE),
)
