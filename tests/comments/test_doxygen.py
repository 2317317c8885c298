import pytest

from docgen.comments.brief import make_doc
from docgen.comments.conditions import holds
from docgen.comments.parser import Parser
from docgen.model.doc import Entries
from docgen.model.symbols import RawComment
from docgen.render.prose import to_text
from tests.comments.reading import html, parse


def code(text):
    return f'<div class="highlight"><pre><code>{text}</code></pre></div>'


@pytest.mark.parametrize(
    "comment",
    [
        "/** One\n * two. */",
        "/*! One\n    two. */",
        "/**\n * One\n * two.\n **/",
        "/**\n\tOne\n\ttwo.\n*/",
        "/// One\n  /// two.",
        "//! One\n//!two.",
        "///< One\n      ///< two.",
        "/**< One two. */",
        "/*!< One two.*/",
        "/** One */\n/** two. */",
        "/*********************\n * One      *\n * two.     *\n *********************/",
        "////////////\n/// One\n/// two.\n////////////",
        "/**\n ** One\n ** two.\n */",
    ],
)
def test_every_comment_style_gives_the_same_text(comment):
    assert html(comment) == "<p>One two.</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use @p size, \\c f(a, b).", "Use <code>size</code>, <code>f(a, b)</code>."),
        ("@a x @e y @em z (@b bold)", "<em>x</em> <em>y</em> <em>z</em> (<strong>bold</strong>)"),
        ("@c std::map<int, int> or @c *out", "<code>std::map&lt;int, int&gt;</code> or <code>*out</code>"),
        ("@c @a x, @a f(@a y), __Bold__", "<code>x</code>, <em>f(y)</em>, <strong>Bold</strong>"),
        ("f[i](x), operator[](int), [&](y)", "f[i](x), operator[](int), [&amp;](y)"),
        ("one\\n two@n three", "one<br> two<br> three"),
        ("*a* **b** _c_ ~~d~~ `@p e`", "<em>a</em> <strong>b</strong> <em>c</em> <s>d</s> <code>@p e</code>"),
        ("``a ` b``", "<code>a ` b</code>"),
        ("m*n*k and __restrict__ and a_b_c", "m*n*k and __restrict__ and a_b_c"),
        (
            "Span<T>, Pair<A, B>, Box<B>, a < b && c > d",
            "Span&lt;T&gt;, Pair&lt;A, B&gt;, Box&lt;B&gt;, a &lt; b &amp;&amp; c &gt; d",
        ),
        ("C:\\new\\code.txt, me@code.org, '\\n'", "C:\\new\\code.txt, me@code.org, '\\n'"),
        ("\\@param \\\\ \\# \\<b\\> \\* 5\\%", "@param \\ # &lt;b&gt; * 5%"),
        ("&lt;&copy;&nosuch;", "&lt;©&amp;nosuch;"),
        ("<B>bold</B> x<sub>1</sub><!-- gone -->", "<b>bold</b> x<sub>1</sub>"),
        ("See https://a.org/x_y_(z).", 'See <a href="https://a.org/x_y_(z)">https://a.org/x_y_(z)</a>.'),
        ("[*it*](https://a.org/?a=1&b=2)", '<a href="https://a.org/?a=1&amp;b=2"><em>it</em></a>'),
        ('<a href="https://a.org">it</a>', '<a href="https://a.org">it</a>'),
        ("{@code a < b}", "<code>a &lt; b</code>"),
        ("A @nosuch word", "A @nosuch word"),
        ("a @latexonly \\foo @endlatexonly b @htmlonly <b>c</b> @endhtmlonly", "a  b  <b>c</b>"),
    ],
)
def test_inline_markup(text, expected):
    assert html(text) == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Steps:\n-# a\n -# b\n-# c", "<p>Steps:</p><ol><li>a <ol><li>b</li></ol></li><li>c</li></ol>"),
        (
            "Kinds:\n        - a\n          more\n        - b\nAfter.",
            "<p>Kinds:</p><ul><li>a more</li><li>b</li></ul><p>After.</p>",
        ),
        ("- a\n  - b\n  .\n  c", "<ul><li><p>a</p> <ul><li>b</li></ul> <p>c</p></li></ul>"),
        ("One of\n@li a\n@arg b", "<p>One of</p><ul><li>a</li><li>b</li></ul>"),
        ("<ul>\n\n    <li>a\n\n    <li>*b*\n</ul>", "<ul><li>a</li><li><em>b</em></li></ul>"),
        ("Text\n\n    a *b* @c\n      d\n\nMore", "<p>Text</p>" + code("a *b* @c\n  d") + "<p>More</p>"),
        ("Run:\n@verbatim\n  @note <b>\n@endverbatim\nDone", "<p>Run:</p>" + code("@note &lt;b&gt;") + "<p>Done</p>"),
        ("```\n@note a\n\n- b\n```", code("@note a\n\n- b")),
        ("~~~{.txt}\na\n~~~", code("a")),
        ("<pre>\na  <b>b</b>\n\nc &lt;\n</pre>", code("a  b\n\nc &lt;")),
        ("@section intro The @c main part\nText", '<h2 id="intro">The <code>main</code> part</h2><p>Text</p>'),
        ("# A Title {#it}\n## B, too", '<h2 id="it">A Title</h2><h3 id="b-too">B, too</h3>'),
        ("@rst\nUse ``x``::\n\n  y\n@endrst", "<p>Use <code>x</code>:</p>" + code("y")),
    ],
)
def test_blocks(text, expected):
    assert html(text) == expected


def test_tables_in_markdown_and_in_html_with_open_tags():
    assert html("Types:\n|a|b|\n|-|-|\n|@p c|d|\nAfter") == (
        "<p>Types:</p><table><thead><tr><th>a</th><th>b</th></tr></thead>"
        "<tbody><tr><td><code>c</code></td><td>d</td></tr></tbody></table><p>After</p>"
    )
    assert html('<table>\n<tr><td rowspan="2">a<td>b @note n\n\n<tr><td>c\n</table>') == (
        '<table><tbody><tr><td rowspan="2">a</td><td>b <strong>Note:</strong> n</td></tr>'
        "<tr><td>c</td></tr></tbody></table>"
    )


def test_a_link_may_be_defined_behind_a_command():
    assert html("See [it].\n@note Slow.\n\n[it]: https://a.org").startswith(
        '<p>See <a href="https://a.org">it</a>.</p>'
    )


def test_code_is_highlighted_in_its_language():
    assert '<span class="k">return</span>' in html("@code\nreturn 1;\n@endcode")
    assert '<span class="k">def</span>' in html("@code{.py}\ndef f(): pass\n@endcode")


@pytest.mark.parametrize(
    ("text", "names", "direction", "words"),
    [
        ("@param[in]  a   The text", ("a",), "in", "The text"),
        ("\\param [out, in] a\n   The text", ("a",), "in,out", "The text"),
        ("@param a [out] The text", ("a",), "out", "The text"),
        ("@param a - The text", ("a",), "", "The text"),
        ("@param a: The text", ("a",), "", "The text"),
        ("@param x,y The text", ("x", "y"), "", "The text"),
        ("@param x, the text", ("x",), "", "the text"),
        ("@param *out The text", ("out",), "", "The text"),
        ("@param ... The text", ("...",), "", "The text"),
        ("@retval -1 The text", ("-1",), "", "The text"),
        ("@param a @parblock\nOne\n\nTwo\n@endparblock\nOutside", ("a",), "", "One\nTwo"),
        ('<summary>S</summary>\n<param name="a">The text</param>', ("a",), "", "The text"),
    ],
)
def test_entries(text, names, direction, words):
    (entry,) = next(block for block in parse(f"/** {text} */") if isinstance(block, Entries)).children
    assert (entry.names, entry.direction, to_text(entry.children)) == (names, direction, words)


def test_sections_end_at_a_blank_line_and_neighbours_join():
    blocks = parse(
        "/** @param a A\n@note One\n@Note Two\n\nText\n@param b B\n@throws std::bad_alloc Full\n"
        "@returns - It\n@par Cost:\nLow\n@sa x\n@pre p\n@post q\n@invariant i\n@since 2\n@author Me */"
    )
    assert to_text(blocks).split("\n") == [
        *("Parameters:", "a: A", "b: B", "Note:", "One", "Two", "Text", "Exceptions:", "std::bad_alloc: Full"),
        *("Returns:", "It", "Cost:", "Low", "See also:", "x", "Precondition:", "p", "Postcondition:", "q"),
        *("Invariant:", "i", "Since:", "2", "Author:", "Me"),
    ]


@pytest.mark.parametrize(
    ("text", "brief", "details"),
    [
        ("One. Two.", "One.", "Two."),
        ("Takes e.g. 1.5 (or so. Yes) units. Two.", "Takes e.g. 1.5 (or so. Yes) units.", "Two."),
        ("No stop\n\nTwo", "No stop", "Two"),
        ("Text.\n@brief One. Two.\n@details Three.", "One. Two.", "Text.\nThree."),
        ("@deprecated Gone.\n\nOne.", "One.", "Deprecated:\nGone."),
        ("@param a A", "", "Parameters:\na: A"),
        ("一。二。", "一。", "二。"),
    ],
)
def test_brief(text, brief, details):
    doc = make_doc(parse(f"/** {text} */"))
    assert (to_text(doc.brief), to_text(doc.details)) == (brief, details)


def test_formulas_become_mathml_or_stay_as_source():
    assert html("@f$x^2@f$") == '<p><math display="inline"><mrow><msup><mi>x</mi><mn>2</mn></msup></mrow></math></p>'
    assert "<mtable" in html("@f{eqnarray*}{ a &=& b \\\\ c &=& d @f}")
    assert html("\\f[ x^ \\f]") == '<p><code class="doc-formula">x^</code></p>'


@pytest.mark.parametrize(
    ("enabled", "expected"),
    [((), "0 c d 1"), (("A",), "0 a 1"), (("A", "B"), "0 a ab 1"), (("B", "internal"), "0 b d 1 secret")],
)
def test_conditional_sections(enabled, expected):
    text = "0 @if A a @if B ab @endif @elseif B b @else c @endif @ifnot A d @endif 1 @internal secret"
    assert to_text(parse(f"/// {text}", enabled=enabled)) == expected


def test_conditions():
    conditions = ["A", "!A", "(A && B)", "(B || A && !C)", "(!(A || B))", ""]
    assert [holds(condition, {"A"}) for condition in conditions] == [True, False, False, True, False, False]


def test_aliases_take_arguments_and_nest():
    aliases = {
        "safe": "@par Threads^^Safe.",
        "b{1}": "<b>\\1</b>",
        "pair{2}": "\\2 then @b{\\1}",
        "pair{1}": "lone \\1",
    }
    assert html("@pair{a\\, b,{c,d}} @pair{e} @b{@b{f}}", aliases=aliases) == (
        "<p>{c,d} then <b>a, b</b> lone e <b><b>f</b></b></p>"
    )
    assert to_text(parse("/// @safe", aliases=aliases)) == "Threads:\nSafe."


def test_faults_have_their_lines_even_behind_an_alias_that_adds_lines():
    parser = Parser({"two": "a^^b^^c", "loop": "@again", "again": "@loop"}, ())
    text, problems = parser.unwrap(RawComment("/** @two\n * @loop\n * @oops `@fine`\n * @code x */", "a.h", 1))
    assert problems == [(1, "alias cycle: loop -> again -> loop")]
    assert parser.inspect(text)[1] == [(2, "unknown command @oops"), (3, "@code has no @endcode")]


def test_a_section_ends_internal_text():
    shown = html("Open.\n@internal\nSecret.\n@section more More\nAgain.")
    assert ("Secret" in shown, "Again" in shown) == (False, True)


def test_an_end_without_a_start_is_reported():
    parser = Parser({}, ())
    text, _ = parser.unwrap(RawComment("/** Text. @endcode */", "a.h", 1))
    assert parser.inspect(text)[1] == [(0, "@endcode ends nothing")]
