"""The ways to look up the records of a layer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.files import File
from docgen.model.references import Reference
from docgen.model.relations import grouped
from docgen.model.symbols import CPU_KERNEL, DEVICE_KERNEL, Kind, Location, RawComment, Symbol, without_further_places

V = TypeVar("V")


@dataclass(frozen=True, eq=False)
class View(Generic[V]):
    """The values of a key are those of all parts, in the order of their paths."""

    name: str
    kind: type[V]
    entries: Callable[[Extraction], Iterable[tuple[str, V]]]
    """The keys and values that one part adds."""
    outline: Callable[[V], object] | None = None
    """What of a value most edits leave as it is. Who reads only that is spared the others."""
    by_id: bool = False
    """The database holds the ids of the symbols, which `SYMBOL` leads on from."""


def home(symbol: Symbol) -> str:
    """The file of a symbol's first location, in whose part it is."""
    return symbol.locations[0].file if symbol.locations else ""


def bare_name(name: str) -> str:
    """Without template arguments, and with no spaces in an operator's."""
    return name.replace(" ", "") if name.startswith("operator") else name.partition("<")[0]


def outline_of(symbol: Symbol) -> Symbol:
    """Without line numbers and the text of comments. Its places and its comments keep their files."""
    return replace(
        symbol,
        locations=[Location(place.file, 0, 0, place.role, 0, 0, place.condition) for place in symbol.locations],
        comments=[RawComment("", comment.file, 0) for comment in symbol.comments],
    )


def symbols_by(name: str, keys: Callable[[Symbol], Iterable[str]]) -> View[Symbol]:
    """A view of the symbols, each under its keys."""

    def entries(part: Extraction) -> list[tuple[str, Symbol]]:
        return [(key, without_further_places(symbol)) for symbol in part.symbols for key in keys(symbol)]

    return View(name, Symbol, entries, outline_of, by_id=name != "symbol")


def _in_files(part: Extraction) -> Iterator[tuple[str, Symbol]]:
    for symbol in part.symbols:
        if len(symbol.locations) == 1:
            yield symbol.locations[0].file, symbol
            continue
        for path, places in grouped((place.file, place) for place in symbol.locations).items():
            yield path, replace(symbol, locations=places) if symbol.kind is Kind.NAMESPACE else symbol


def _namespace_places(part: Extraction) -> list[tuple[str, Location]]:
    return [(each.id, place) for each in part.symbols if each.kind is Kind.NAMESPACE for place in each.locations]


def _includers(part: Extraction) -> Iterator[tuple[str, str]]:
    for file in part.files:
        yield from ((target, file.path) for target in dict.fromkeys(each.target for each in file.includes) if target)


def first_outline(symbol: Symbol) -> Symbol:
    """A namespace keeps its first location only."""
    return outline_of(without_further_places(symbol))


HOMED = View("symbols", Symbol, lambda part: [(home(each), each) for each in part.symbols], first_outline)
REFERENCES_IN = View("references in", Reference, lambda part: [(each.file, each) for each in part.references])
FILE = View(
    "file",
    File,
    lambda part: [(each.path, each) for each in part.files],
    lambda file: (file.language, [each.target for each in file.includes]),
)
DIAGNOSTICS = View("diagnostics", Diagnostic, lambda part: [(each.file, each) for each in part.diagnostics])
PARTS: tuple[View[Any], ...] = (HOMED, REFERENCES_IN, FILE, DIAGNOSTICS)
"""By path. Together they hold all of a part."""

SYMBOL = symbols_by("symbol", lambda each: [each.id])
"""A namespace comes with its first location only."""
BARE_NAMED = symbols_by("bare named", lambda each: [bare_name(each.name)])
CHILDREN = symbols_by("children", lambda each: [each.parent or ""])
OF_KIND = symbols_by("of kind", lambda each: [each.kind.value])
SPECIALISING = symbols_by("specialising", lambda each: [each.primary] if each.primary else [])
KERNELS = symbols_by("kernels", lambda each: [""] * (DEVICE_KERNEL in each.labels or CPU_KERNEL in each.labels))
SYMBOLS_IN = View("symbols in", Symbol, _in_files, outline_of)
"""A namespace comes with its locations in the file."""
NAMESPACE_PLACES = View("namespace places", Location, _namespace_places)
REFERENCES_TO = View("references to", Reference, lambda part: [(each.target, each) for each in part.references])
INCLUDERS = View("includers", str, _includers)
