"""Brings an export of docgen 0.1, whose signatures are strings alone, level with the index that it is compared with.

What the later docgen has learnt must not read as a change of the code. So both sides are read from their text alike.
"""

from msgspec.structs import replace

from docgen.export.declarations import declaration_record
from docgen.export.records import FORMAT, Export, Symbol
from docgen.frontends.cpp.text.labels import labels_of
from docgen.frontends.cpp.text.reader import read_declaration
from docgen.frontends.python_signatures import read_signature
from docgen.model.symbols import Kind
from docgen.query.index import Index
from docgen.query.names import own_name


def has_declarations(index: Index) -> bool:
    """False for an export of docgen 0.1."""
    return all(symbol.declaration is not None for symbol in index.symbols)


def migrated(index: Index, other: Index) -> Index:
    """With each declaration read from its signature. A file that either side knows to be internal is so in both."""
    internal = {file.path for file in (*index.files, *other.files) if not file.public}
    symbols = tuple(_migrated(symbol, internal) for symbol in index.symbols)
    return Index(Export(FORMAT, symbols, tuple(index.references), tuple(index.files), ()))


def _migrated(symbol: Symbol, internal: set[str]) -> Symbol:
    if symbol.language == "python":
        declaration, labels = read_signature(symbol.signature), symbol.labels
    else:
        declaration = read_declaration(symbol.signature, Kind(symbol.kind), own_name(symbol))
        labels = tuple(labels_of(declaration))
    is_internal = bool(symbol.locations) and all(place.file in internal for place in symbol.locations)
    public = symbol.public and (not is_internal or symbol.language == "python" or "kernel" in symbol.labels)
    return replace(symbol, declaration=declaration_record(declaration), overloads=(), labels=labels, public=public)
