import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docgen.comments.brief import make_doc
from docgen.comments.doxygen.commands import COMMANDS
from docgen.comments.doxygen.structure import split_subjects
from docgen.comments.parser import Parser
from docgen.model.symbols import RawComment
from docgen.render.prose import to_html, to_markdown, to_text
from tests.comments.reading import PageLinks, html, parse

STYLES = ["doxygen", "plain", "docstring", "markdown"]
ATTACKS = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<a href="javascript:alert(1)">a</a>',
    '<a href="jav&#x09;ascript:alert(1)" onclick="alert(1)">a</a>',
    "[a](javascript:alert(1))",
    "[a]: javascript:alert(1)\n\n[b][a]",
    "`a <javascript:alert(1)>`_",
    "![a](https://a.org/a.png)",
    '[a](https://a.org "<b onclick=alert(1)>")</b>',
    '<td style="background:url(https://a.org)">',
    '<div id="__config">a</div>',
    "@htmlonly<iframe src=a></iframe>@endhtmlonly",
    "@f$\\text{<script>alert(1)</script>}\\href{javascript:alert(1)}{a}\\style{color:red}{b}@f$",
    '@section a"onclick="alert(1) b',
    '@code{"><script>}a@endcode',
    "\ufdd00\ufdd1 &#xfdd0;0&#xfdd1; \0",
]
PIECES = [
    *ATTACKS,
    *(f"@{name} " for name in COMMANDS),
    *[
        "\n",
        "\n\n",
        "    ",
        " ",
        "a",
        "b c",
        "*",
        "_",
        "`",
        "``",
        "```",
        "~~~",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "<",
        ">",
        "&",
        '"',
        "\\",
        "@",
        "#",
        "- ",
        "-# ",
        "::",
        "$",
        "@f$",
        "@f[",
        "@f]",
        "@endcode",
        "@al{",
        ",",
    ],
    *["|a|\n|-|\n", "<table>", "<td>", "</table>", "<ul>", "<li>", "<b>", "</b>", "<pre>", "https://a.org", "</p>"],
    *[
        "Args:\n  ",
        "Returns\n---\n",
        ":param a: ",
        ".. note:: ",
        ">>> ",
        "== ==\n",
        "+--+\n",
        ":a:`",
        "See Also\n---\n",
    ],
]


class Audit(HTMLParser):
    """Fails on whatever could run, load or style anything, and on tags that do not pair up."""

    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attrs):
        assert tag not in ("script", "iframe", "img", "style", "object", "link")
        for name, value in attrs:
            assert not name.startswith("on")
            assert name != "href" or re.match("(?i)https?:|ftp:|mailto:", value)
            assert name != "style" or value.startswith("text-align")
            assert name != "id" or not value.startswith("_")
        if tag not in ("br", "hr"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def check(text, style):
    blocks = parse(f"/** {text}" if style == "doxygen" else text, style, aliases={"al{1}": "\\1 @al{\\1}"})
    page = to_html(blocks, PageLinks()) + to_html(make_doc(blocks).brief, PageLinks())
    audit = Audit()
    audit.feed(page)
    assert audit.open == []
    assert "\0" not in page
    assert "<script" not in re.sub(r"(?s)(`+).*?\1", "", to_markdown(blocks, PageLinks()))
    return to_text(blocks)


@pytest.mark.parametrize("style", STYLES)
def test_hostile_text_stays_text(style):
    for attack in ATTACKS:
        check(attack, style)
    assert check(ATTACKS[0], style) == ATTACKS[0]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join), st.sampled_from(STYLES))
def test_any_text_gives_safe_html(text, style):
    check(text, style)
    assert "".join(part.text for part in split_subjects(text, ())) == text


@given(
    st.lists(st.text("abcde", min_size=1, max_size=4), min_size=1, max_size=20),
    st.randoms(),
    st.sampled_from(STYLES),
)
def test_no_word_is_lost(words, random, style):
    gaps = [" ", "\n", "\n\n", "\n\n    ", "\n- ", "\n  -# ", " *", "* ", " `", " <", "> ", "\n# ", " | ", ": ", " _"]
    text = check("".join(f"q{word}{random.choice(gaps)}" for word in words), style)
    assert re.sub("[^a-z]", "", text) == "".join(f"q{word}" for word in words)


@pytest.mark.parametrize(
    "unit", ["*", " ", "`a ", "[a](", "<ul>", "> ", "@f$ @link a ", "@if a ", "- a\n ", ".. a::\n "]
)
def test_long_and_deep_input_ends(unit):
    """Quadratic time would take minutes here; `benchmarks/comment_scaling.py` measures the growth."""
    for style in ("doxygen", "docstring"):
        assert isinstance(check("a " + unit * (20_000 // len(unit)) + "z</ul>", style), str)


def test_deep_nesting_keeps_its_words():
    assert check("<ul><li>" * 500 + "word" + "</ul>" * 500, "doxygen").endswith("word")
    assert check(
        "A\n" + "".join(f"{' ' * depth}.. note::\n" for depth in range(500)) + " " * 500 + "word", "docstring"
    ).endswith("word")
    assert check("> " * 500 + "word", "markdown").endswith("word")


def test_aliases_that_double_are_cut_off():
    aliases = {f"a{number}": f"@a{number + 1} " * 8 for number in range(12)}
    text, problems = Parser(aliases, ()).unwrap(RawComment("/// @a0", "a.h", 1))
    assert len(text.words) < 300_000
    assert problems == [(0, "aliases add more than 200,000 characters to one comment")]


def test_a_picture_on_another_site_is_a_link():
    assert html("![Badge](https://a.org/a.svg)") == '<p><a href="https://a.org/a.svg">Badge</a></p>'
