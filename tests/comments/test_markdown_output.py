import pytest
from markdown_it import MarkdownIt

from docgen.render.prose import to_markdown
from tests.comments.reading import PageLinks, parse


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("@b A @c b`c [d](https://a.org)", "**A** `` b`c `` [d](https://a.org)"),
        ("- a\n  -# b", "-   a\n\n    1.  b"),
        ("@param[in] a One\n@return Two", "**Parameters**\n\n-   `a` (in): One\n\n**Returns**\n\nTwo"),
        ("|a|b|\n|-|-|\n|c|d|", "| a | b |\n| --- | --- |\n| c | d |"),
        ('<table><tr><td colspan="2">a</table>', '<table><tbody><tr><td colspan="2">a</td></tr></tbody></table>'),
        ("@code\na\n\n\n```\n@endcode", "````cpp\na\n\n\n```\n````"),
    ],
)
def test_markdown(comment, expected):
    assert to_markdown(parse(f"/**\n{comment}\n*/"), PageLinks()) == expected


def test_text_reads_back_as_the_same_text():
    text = "# *a* _b_ [c](d) <e> &f; `g \\ {{ h }} $i$ | j"
    page = MarkdownIt().render(to_markdown(parse(f"// {text}", "plain"), PageLinks()))
    assert page == "<p># *a* _b_ [c](d) &lt;e&gt; &amp;f; `g \\ {{ h }} $i$ | j</p>\n"
