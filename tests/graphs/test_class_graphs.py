from docgen.graphs.classes import collaboration_diagram, inheritance_diagram
from docgen.model.symbols import Base, Kind
from tests.graphs.models import edges, labels, record, symbols, typed


def everything(_):
    return True


def test_inheritance_has_ancestors_and_descendants_but_no_siblings():
    index = symbols(
        record("Top", Base("std::exception", None)),
        record("Left", Base("Top", "Top", "protected")),
        record("Right", "Top"),
        record("Bottom", Base("Left", "Left", "private")),
    )
    assert edges(inheritance_diagram(index, "Left", everything)) == {
        ("Top", "std::exception", "public"),
        ("Left", "Top", "protected"),
        ("Bottom", "Left", "private"),
    }


def test_a_lone_class_has_no_graph_and_hidden_classes_stay_hidden():
    index = symbols(record("A"), record("Secret", "A"))
    assert inheritance_diagram(index, "A", lambda key: key != "Secret") is None
    assert collaboration_diagram(index, "A", everything) is None


def test_many_derived_classes_are_listed():
    index = symbols(
        record("Kernel"), *(record(f"SomeKernel{n}", "Kernel") for n in range(200)), record("Leaf", "SomeKernel99")
    )
    diagram = inheritance_diagram(index, "Kernel", everything)
    assert ("+188 more", "Kernel", "public") in edges(diagram)
    assert ("Leaf", "SomeKernel99", "public") in edges(diagram)
    assert len(diagram.rest) == 188


def test_namesakes_are_qualified():
    index = symbols(record("a::Base"), record("b::Base", "a::Base"), record("b::Leaf", "b::Base"))
    assert sorted(labels(inheritance_diagram(index, "b::Leaf", everything))) == ["Leaf", "a::Base", "b::Base"]


def test_classes_that_derive_from_themselves_end_well():
    index = symbols(record("A", "B"), record("B", "A"), record("Recursive", "Recursive"))
    assert edges(inheritance_diagram(index, "A", everything)) == {("A", "B", "public"), ("B", "A", "public")}
    assert inheritance_diagram(index, "Recursive", everything) is None


def test_collaboration_follows_fields_bases_and_aliases_but_not_qualifiers():
    index = symbols(
        *(record(name) for name in ("Info", "Pool", "Limits", "Empty", "Parent")),
        record("Tensor", "Parent", "Empty"),
        typed("Handle", "Pool", kind=Kind.TYPEDEF),
        typed("Tensor::info", "Info"),
        typed("Tensor::size", "Limits", member="::Size"),
        typed("Parent::pool", "Handle"),
    )
    assert edges(collaboration_diagram(index, "Tensor", everything)) == {
        ("Tensor", "Parent", "public"),
        ("Tensor", "Empty", "public"),
        ("Tensor", "info", "field"),
        ("info", "Info", "field"),
        ("Parent", "pool", "field"),
        ("pool", "Pool", "field"),
    }
