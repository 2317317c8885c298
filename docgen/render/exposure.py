"""Public code comes first in every list, and the rest is marked."""

from docgen.documentation import Documentation
from docgen.documentation.interface import Exposure
from docgen.model.symbols import Kind, Symbol

EXTERNAL = len(Exposure)
_MARKS = (*(exposure.name.lower() for exposure in Exposure), "external")


def exposure_of(symbol: Symbol, docs: Documentation) -> int:
    """An `Exposure`, or `EXTERNAL` for another library's namespace."""
    if symbol.kind is Kind.NAMESPACE and docs.interface.is_foreign(symbol.id):
        return EXTERNAL
    return int(docs.interface.of(symbol.id))


def mark(exposure: int, around: int = Exposure.PUBLIC) -> str:
    """The word for an entry; empty if it is as exposed as the page or the node around it."""
    return _MARKS[exposure] if exposure > around else ""
