import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.model.symbols import Language
from docgen.render.highlight import Span, highlight
from docgen.render.markup import ROOT, make_relative
from tests.pages.reading import parse, resolve

PIECES = [
    '"',
    "'",
    '"""',
    "/*",
    "*/",
    "//",
    "\\",
    "\n",
    "#",
    "#include <",
    ">",
    "&",
    "&lt;",
    'R"(',
    ')"',
    "if",
    "x",
    "1",
    " ",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text("<b>é\t", max_size=3)).map("".join), st.sampled_from(Language), st.data()
)
def test_any_text_stays_itself_and_each_line_stands_alone(text, language, data):
    starts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=4)))
    spans = [Span(start, start + 1, "target") for start in starts if text[start : start + 1] not in ("", "\n")]
    lines = [parse(line) for line in highlight(text, spans, language).split("\n")]
    assert [line.raw_text for line in lines] == text.split("\n")
    assert [link.raw_text for line in lines for link in line.all("a")] == [text[span.start] for span in spans]


@pytest.mark.parametrize(
    ("language", "text", "html"),
    [
        (Language.CPP, "return x; // if", "<b>return</b> x; <i>// if</i>"),
        (Language.CPP, "1'000 + 'a'", """<var>1'000</var> + <q>'a'</q>"""),
        (Language.CPP, 'R"x(a")x" if', '<q>R"x(a")x"</q> <b>if</b>'),
        (Language.CPP, "/* a\nb */", "<i>/* a</i>\n<i>b */</i>"),
        (Language.C, "#include <new>", '<b class="p">#include </b><q>&lt;new&gt;</q>'),
        (Language.C, "int class", "<b>int</b> class"),
        (Language.PYTHON, "a // b # it's", "a // b <i># it's</i>"),
        (Language.PYTHON, "f'''a'b''' or", """<q>f'''a'b'''</q> <b>or</b>"""),
    ],
)
def test_tokens(language, text, html):
    assert highlight(text, [], language) == html


def test_control_characters_in_code_make_no_link():
    assert highlight("\0\x01a", [], Language.C) == "\ufffd\ufffda"


@pytest.mark.parametrize("piece", ['"', "/*", "'", 'R"a(', "\\", "#  ", "a<"])
def test_a_huge_line_of_unclosed_tokens_ends(piece):
    text = piece * (300_000 // len(piece))
    assert "\n" not in highlight(text, [], Language.CPP) + highlight(text, [], Language.PYTHON)


URLS = st.builds(
    lambda names, ending: "api/" + "/".join(names) + ending,
    st.lists(st.sampled_from(["a", "ab", "api"]), min_size=1, max_size=4),
    st.sampled_from(["/", ".html"]),
)


@given(URLS, URLS, st.sampled_from(["", "x"]))
def test_a_relative_link_arrives(page, target, anchor):
    html = make_relative(f'<a href="{ROOT}{target}{"#" * bool(anchor)}{anchor}">link</a>', page)
    assert resolve(page, parse(html).links["link"]) == (target, anchor)
