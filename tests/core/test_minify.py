import pytest

from docgen.incremental.compaction import compacted
from docgen.site.minify import minified

STORAGE = '<script>__md_scope=new URL("%s",location),key="."</script>'
PALETTE = '<form class="md-header__option"><input></form><script>var palette=1</script>'
CONFIG = '<script id="__config" type="application/json">{"base": "%s"}</script>'


def test_only_space_that_a_reader_cannot_see_is_dropped():
    html = "<nav>\n  <ul>\n    <li><a>one</a> <b>two</b> three</li>\n  </ul>\n</nav>"
    assert minified(html, "") == ("<nav><ul><li><a>one</a> <b>two</b> three</li></ul></nav>", {})


def test_what_needs_scripts_moves_to_one_file_for_pages_of_any_depth():
    page, scripts = minified(STORAGE % ".." + PALETTE + CONFIG % "..", "../")
    (url,) = scripts
    assert page == f'<script src="../{url}"></script><script>docgenPart(0)</script><script>docgenPart(1)</script>'
    assert b"var palette=1" in scripts[url]
    assert minified(STORAGE % "." + PALETTE + CONFIG % ".", "")[1] == scripts


def test_a_part_with_a_relative_link_stays_in_the_page():
    palette = PALETTE.replace("<input>", '<img src="../sun.png">')
    assert palette in minified(STORAGE % ".." + palette, "../")[0]


def test_a_footer_goes_only_if_it_is_empty():
    footer = '<footer class="md-footer"><div class="md-copyright">%s</div></footer>'
    assert [minified(footer % text, "")[0] for text in ("", "Ours")] == ["", footer % "Ours"]


@pytest.mark.parametrize(
    ("html", "short"),
    [
        (b'<a class="x" href="../a.html#b-1">t</a>', b"<a class=x href=../a.html#b-1>t</a>"),
        (b"<tr><td>a</td><td></td></tr></table>", b"<tr><td>a<td></table>"),
        (b"<dl><dt>a</dt><dd>b</dd></dl><ul><li>c</li></ul>", b"<dl><dt>a<dd>b</dl><ul><li>c</ul>"),
        (b'<p title="a b" lang="" id="a=b"><rect x="1"/>', None),
        (b'<samp>f(mode="r" &gt; 1) x="y" </samp>', None),
        (b"""<script>if (a="b" > 1) s = "</td><td>"</script>""", None),
        (b"<dd>a</dd><div>b</div><li>c</li>d", None),
    ],
)
def test_only_what_html_implies_is_left_out(html, short):
    assert compacted(html) == (short or html)
