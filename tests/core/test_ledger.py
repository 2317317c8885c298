"""What an edit reaches, on a hand-made index."""

import pytest
from msgspec.structs import replace

from docgen.index.code_index import CodeIndex
from docgen.index.views import VIEWS
from docgen.layers.layer import Layer
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import Kind, Language, Location, Symbol
from docgen.runtime.database import open_database
from docgen.runtime.ledger import Ledger, fact_id
from docgen.runtime.memos import Memos
from docgen.runtime.propagation import propagate
from docgen.runtime.tracking import memoised, record, recorder


class NamingIndex(CodeIndex):
    __module__ = CodeIndex.__module__  # The ledger looks for memoised methods only in docgen's classes.

    @memoised
    def name_of(self, symbol_id):
        return self.symbol(symbol_id).qualified_name


def at(file, line):
    return Location(file, line, 0, "definition", line, line)


SPACE = Symbol("ns", "ns", "ns", Kind.NAMESPACE, Language.CPP, locations=[at("a.cpp", 1), at("b.cpp", 1)])
F = Symbol("f", "f", "ns::f", Kind.FUNCTION, Language.CPP, "ns", locations=[at("a.cpp", 2)])
G = Symbol("g", "g", "ns::g", Kind.FUNCTION, Language.CPP, "ns", locations=[at("b.cpp", 2)])
CALL = Reference("g", "f", ReferenceKind.CALL, True, "b.cpp", 2, 9, 1)
READERS = {
    "namespace": lambda index: index.symbol("ns"),
    "places in b": lambda index: index.symbols_in("b.cpp"),
    "name of g": lambda index: index.name_of("g"),
    "callers of f": lambda index: index.references_to("f"),
    "whether h exists": lambda index: index.named("ns::h"),
}


@pytest.mark.parametrize(
    ("symbols", "references", "expected"),
    [
        ([SPACE, F, G], [CALL], []),
        ([replace(SPACE, locations=[at("a.cpp", 1), at("b.cpp", 5)]), F, G], [CALL], ["places in b"]),
        ([SPACE, F, replace(G, locations=[at("b.cpp", 7)])], [CALL], ["places in b"]),
        ([SPACE, F, replace(G, qualified_name="ns::h")], [CALL], ["places in b", "name of g", "whether h exists"]),
        ([SPACE, F], [], ["places in b", "name of g", "callers of f"]),
    ],
    ids=["nothing", "a namespace moves", "a function moves", "it is renamed", "it is gone"],
)
def test_a_change_reaches_its_readers_and_no_others(tmp_path, monkeypatch, symbols, references, expected):
    monkeypatch.setattr(recorder, "computed", [])
    ledger = Ledger()
    with open_database(tmp_path / "index.sqlite") as database:
        (before := Layer("index", VIEWS, database)).replace_all(Extraction([SPACE, F, G], [CALL]))
        ledger.absorb(ledger.news([((name,), record(read, NamingIndex(before))[1]) for name, read in READERS.items()]))
        (after := Layer("index", VIEWS, database)).replace_all(Extraction(symbols, references))
        after.release()
        (memos := Memos()).hand_to(NamingIndex(after), ledger)
        reached = propagate(after.changed, ledger, memos)
    assert [name for name in READERS if fact_id((name,)) in reached] == expected


def test_what_is_in_use_stays_in_memory_and_the_rest_leaves(tmp_path, monkeypatch):
    monkeypatch.setattr("docgen.layers.layer.BYTES_PER_GENERATION", 1000)
    others = [replace(F, id=f"f{number}") for number in range(100)]
    with open_database(tmp_path / "index.sqlite") as database:
        (layer := Layer("index", VIEWS, database)).replace_all(Extraction([F, G, *others]))
        layer.release()
        index = CodeIndex(layer)
        used, unused = index.symbol("f"), index.symbol("g")
        assert all(index.symbol(other.id) == other and index.symbol("f") is used for other in others)
        assert (index.symbol("g") == unused, index.symbol("g") is unused) == (True, False)
