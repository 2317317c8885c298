"""Small indexes, written down without a front end."""

from docgen.index.code_index import CodeIndex
from docgen.layers.layer import Layer, by_file
from docgen.model.declarations import Declaration, Piece, Role
from docgen.model.extraction import Extraction
from docgen.model.files import File, Include
from docgen.model.symbols import Base, Kind, Language, Location, Symbol


def _index(extraction):
    return CodeIndex(Layer.of(by_file(extraction)))


def files(includes, language=Language.CPP):
    """From each path and what it includes. A name in angle brackets is not documented."""
    paths = {*includes, *(name for names in includes.values() for name in names if not name.startswith("<"))}
    return _index(
        Extraction(
            files=[
                File(
                    path,
                    language,
                    [Include(1, name, name if name in paths else None) for name in includes.get(path, ())],
                )
                for path in paths
            ]
        )
    )


def symbol(name, kind=Kind.CLASS, **fields):
    place = Location("a.h", 1, 0, "definition", 1, 1)
    return Symbol(name, name.rpartition("::")[2], name, kind, Language.CPP, locations=[place], **fields)


def record(name, *bases):
    return symbol(name, bases=[base if isinstance(base, Base) else Base(base, base) for base in bases])


def typed(name, type_name, kind=Kind.FIELD, member=""):
    parent, _, own = name.rpartition("::")
    pieces = Piece(Role.TYPE, type_name, type_name), Piece(Role.TYPE, member), Piece(Role.NAME, own)
    return symbol(name, kind, parent=parent or None, declaration=Declaration(pieces))


def symbols(*all_symbols, references=()):
    return _index(Extraction(list(all_symbols), list(references), [File("a.h", Language.CPP)]))


def labels(diagram):
    return [node.label for node in diagram.nodes]


def edges(diagram):
    """Each as the label at its tail, the label at its arrow, and its kind."""
    found = set()
    for edge in diagram.edges:
        ends = diagram.nodes[edge.first].label, diagram.nodes[edge.second].label
        found.add((*(ends[::-1] if edge.arrow == "first" else ends), edge.kind))
        if edge.arrow == "both":
            found.add((*ends[::-1], edge.kind))
    return found
