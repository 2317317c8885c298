from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import Kind
from docgen.render.data.calls import EdgeKind, callees, callers
from tests.graphs.models import symbol, symbols


def reference(source, target, kind="call", exact=True):
    return Reference(source, target, ReferenceKind(kind), exact, "a.h", 1, 0, 1)


def test_a_path_leads_through_a_binding_an_override_and_a_table_in_both_directions():
    index = symbols(
        *(symbol(name, Kind.FUNCTION) for name in ("forward", "run", "Base::go", "kernel", "maybe")),
        symbol("Cpu::go", Kind.METHOD, overrides=["Base::go"]),
        symbol("table", Kind.VARIABLE),
        symbol("count", Kind.VARIABLE),
        references=[
            reference("forward", "run", "binding"),
            reference("run", "Base::go", exact=False),
            reference("run", "Base::go"),
            reference("run", "maybe", exact=False),
            reference("run", "count", "use"),
            reference("Cpu::go", "table", "use"),
            reference("table", "kernel", "use"),
            reference("", "kernel"),
        ],
    )
    wanted = {
        ("forward", "run", EdgeKind.BINDING),
        ("run", "Base::go", EdgeKind.CALL),
        ("run", "maybe", EdgeKind.CANDIDATE),
        ("Base::go", "Cpu::go", EdgeKind.OVERRIDE),
        ("Cpu::go", "table", EdgeKind.ADDRESS),
        ("table", "kernel", EdgeKind.ADDRESS),
    }
    everything = index.symbols()
    assert {(each.id, other, step) for each in everything for other, step in callees(index, each).items()} == wanted
    assert {(other, each.id, step) for each in everything for other, step in callers(index, each).items()} == wanted
