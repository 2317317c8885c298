import pytest

from docgen.model.declarations import Declaration, Parameter, Piece, Role, may_be_same, text_of


def test_fields_and_text_come_from_the_same_pieces():
    space = Piece(Role.PUNCTUATION, " ")
    size = Parameter(
        (Piece(Role.PARAMETER_NAME, "size"), Piece(Role.PUNCTUATION, ": "), Piece(Role.TYPE, "Size", "id")), "Size"
    )
    head = (Piece(Role.ATTRIBUTE, "@one"), space, Piece(Role.ATTRIBUTE, "@two"), space, Piece(Role.KEYWORD, "def"))
    listed = (Piece(Role.LIST, "("), Piece(Role.PARAMETER), Piece(Role.LIST, ")"))
    declaration = Declaration((*head, space, Piece(Role.NAME, "grow"), *listed), (size,))
    assert declaration.text == "@one @two def grow(size: Size)"
    assert declaration.attributes == ["@one", "@two"]
    assert [text_of(part) for part in declaration.around_name()] == ["@one @two", "def", "(size: Size)"]
    assert (size.name, size.type.text, size.type.pieces[0].target) == ("size", "Size", "id")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("cpu::Config const&", "Config const&", True),
        ("cpu::Config", "gpu::Config", False),
        ("cpu::MyConfig", "Config", False),
        ("std::vector<a::B>", "vector<B>", True),
        ("a::B*", "B&", False),
    ],
)
def test_a_name_may_leave_out_its_scope(one, other, same):
    assert may_be_same(one, other) is may_be_same(other, one) is same
