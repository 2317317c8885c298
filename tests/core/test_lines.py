from hypothesis import given
from hypothesis import strategies as st

from docgen.index.lines import Lines


@given(st.text("a\né\r"), st.slices(6))
def test_lines_read_as_a_list_of_them_does(text, part):
    lines, expected = Lines(text), text.removesuffix("\n").split("\n")
    assert list(lines) == [lines[row] for row in range(len(lines))] == expected
    assert (lines[part], lines[-1]) == (expected[part], expected[-1])
