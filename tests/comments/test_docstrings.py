import pytest

from docgen.render.prose import to_text
from tests.comments.reading import html, parse

GOOGLE = """Scales a row.

    Args:
        row (list): The values,
            in order.
        *rest: More rows.

    Returns:
        float: The sum.

    Raises:
        ValueError: It is empty.

    Note:
        Slow.
    """
NUMPY = """
    Scales a row.

    Parameters
    ----------
    row : list
        The values,
        in order.
    *rest
        More rows.

    Returns
    -------
    float
        The sum.

    Raises
    ------
    ValueError
        It is empty.

    Note
    ----
    Slow.
    """
REST = """Scales a row.

    :param row: The values,
        in order.
    :type row: list
    :param \\*rest: More rows.
    :returns: The sum.
    :rtype: float
    :raises ValueError: It is empty.

    .. note:: Slow.
    """
DOXYGEN = """! Scales a row.

    @param row The values,
        in order.
    @return The sum.
    """


@pytest.mark.parametrize("docstring", [GOOGLE, NUMPY, REST])
def test_each_style_gives_the_same_sections(docstring):
    assert to_text(parse(docstring, "docstring")).split("\n") == [
        *("Scales a row.", "Parameters:", "row (list): The values, in order.", "*rest: More rows."),
        *("Returns:", "float \N{EN DASH} The sum.", "Exceptions:", "ValueError: It is empty.", "Note:", "Slow."),
    ]


def test_doxygen_commands_give_what_they_give_in_cpp():
    cpp = "Scales a row.\n@param row The values, in order.\n@return The sum."
    assert html(DOXYGEN, "docstring") == html(cpp)


def test_a_decorator_in_an_example_is_no_command():
    assert "@note" in html("Use::\n\n    @note\n    def f(): ...\n", "docstring").replace('<span class="nd">', "")


@pytest.mark.parametrize(
    ("docstring", "expected"),
    [
        ("Use ``a*b`` or `c`.", "<p>Use <code>a*b</code> or <code>c</code>.</p>"),
        (":meth:`~a.B.run`, :class:`it <a.B>`", "<p><code>run()</code>, <code>it</code></p>"),
        (":ref:`the guide <guide>` [1]_ :pep:`8`", "<p>the guide [1] PEP 8</p>"),
        ("`Home <https://a.org>`_", '<p><a href="https://a.org">Home</a></p>'),
        ("See `The home`_.\n\n.. _the home: https://a.org", '<p>See <a href="https://a.org">The home</a>.</p>'),
        ("*args and **kwargs of __init__, *so*", "<p>*args and **kwargs of __init__, <em>so</em></p>"),
        ("<b>text</b> costs $5 or $6", "<p>&lt;b&gt;text&lt;/b&gt; costs $5 or $6</p>"),
        ("A\n\n- b\n  c\n- d", "<p>A</p><ul><li>b c</li><li>d</li></ul>"),
        ("A\n\nterm\n    Its sense.", "<p>A</p><dl><dt>term</dt><dd><p>Its sense.</p></dd></dl>"),
        ("A\n\n.. a comment\n.. _label:\n\nB", "<p>A</p><p>B</p>"),
        (
            "A\n\n== ==\na  b\n== ==\nc  d\n== ==",
            "<p>A</p><table><tr><th>a</th><th>b</th></tr><tr><td>c</td><td>d</td></tr></table>",
        ),
        (
            "A\n\n+---+---+\n| a | b |\n+===+===+\n| c | d |\n| e |   |\n+---+---+",
            "<p>A</p><table><tr><th>a</th><th>b</th></tr><tr><td>c e</td><td>d</td></tr></table>",
        ),
    ],
)
def test_rest_and_markdown(docstring, expected):
    assert html(docstring, "docstring") == expected


@pytest.mark.parametrize(
    ("block", "language"),
    [
        ("Like::\n\n    a  *b*\n", "python"),
        (".. code-block:: jinja\n    :linenos:\n\n    a  *b*\n", "jinja"),
        ("```yaml\na  *b*\n```", "yaml"),
        ("Like\n\n    a  *b*\n", ""),
    ],
)
def test_literal_blocks(block, language):
    code, after = parse(f"First.\n\n{block}\nAfter.", "docstring")[-2:]
    assert (code.text, code.language, to_text((after,))) == ("a  *b*", language, "After.")


def test_doctests_mathematics_and_versions():
    blocks = parse("A $x$\n\n>>> f()\n1\n\n.. math:: y^2\n\n.. deprecated:: 2.0\n   Use g.", "docstring")
    assert to_text(blocks) == "A x\n>>> f()\n1\ny^2\nDeprecated since 2.0:\nUse g."
    assert (blocks[1].language, blocks[-1].kind) == ("pycon", "deprecated")


def test_lines_that_are_no_entries_are_kept():
    assert to_text(parse("A\n\nArgs:\n    a: B\n    All the others are ignored.", "docstring")).endswith("ignored.")


def test_a_section_whose_text_is_not_indented():
    assert to_text(parse("A\n\nArgs:\na: B\n\nReturns:\nC", "docstring")) == "A\nParameters:\na: B\nReturns:\nC"


def test_see_also():
    docstring = "A\n\nSee Also\n--------\na, b\n:func:`c`\nd : The other.\ne"
    assert to_text(parse(docstring, "docstring")) == "A\nSee also:\na, b, c()\nd \N{EN DASH} The other.\ne"
