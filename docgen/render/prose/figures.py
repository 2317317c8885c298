"""The parts of a comment that another library draws: code, formulas, graphs and pictures.

Each library is imported on first use, since most builds of one page need none.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from html import escape, unescape
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element as XmlElement

from docgen.comments.limits import MAX_FORMULA, is_highlighted
from docgen.model.doc import Code, Formula, Graph, Image
from docgen.render.prose.page_links import PageLinks, url_of

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_LEXER_NAMES = {"h": "cpp", "hh": "cpp", "cc": "cpp", "cxx": "cpp", "inl": "cpp", "cl": "c", "cuh": "cuda"}
_MATH_ATTRIBUTES = frozenset({
    "accent", "accentunder", "columnalign", "columnlines", "columnspacing", "depth", "display", "displaystyle", "fence",
    "form", "height", "linebreak", "linethickness", "lspace", "mathsize", "mathvariant", "maxsize", "minsize",
    "movablelimits", "notation", "rowlines", "rowspacing", "rspace", "scriptlevel", "separator", "stretchy", "width",
})  # fmt: skip
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:eqnarray|align|aligned|gather|multline)\*?\}")
_EQUATION = re.compile(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\(?:nonumber|notag)\b|\\label\{[^{}]*\}")


def code_html(code: Code, links: PageLinks) -> str:
    """A code block with its links, in the theme's colours where its language is known."""
    lexer = _lexer(code.language.lower()) if code.language and is_highlighted(code) else None
    spans = [(link.start, link.end, url) for link in code.links if (url := links.link(link.target))]
    text = "".join(_marked_up(_tokens(code.text, lexer) if lexer else [("", code.text)], spans))
    return f'<div class="highlight"><pre><code>{text}</code></pre></div>'


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(_LEXER_NAMES.get(language, language))
    except ClassNotFound:
        return None


def _tokens(text: str, lexer: "Lexer") -> list[tuple[str, str]]:
    """The class and the text of each. Together they are exactly the text, so that the links' offsets hold."""
    from pygments.token import STANDARD_TYPES

    tokens = [(STANDARD_TYPES.get(token, ""), value) for _, token, value in lexer.get_tokens_unprocessed(text + "\n")]
    if "".join(value for _, value in tokens) != text + "\n":
        return [("", text)]
    *others, (style, last) = [token for token in tokens if token[1]]
    return [*others, (style, last[:-1])]


def _marked_up(tokens: list[tuple[str, str]], links: list[tuple[int, int, str]]) -> Iterator[str]:
    tags = [tag for start, end, url in links for tag in ((start, f'<a href="{escape(url)}">'), (end, "</a>"))][::-1]
    position = 0
    for style, value in tokens:
        while value:
            while tags and tags[-1][0] == position:
                yield tags.pop()[1]
            length = min(len(value), tags[-1][0] - position) if tags else len(value)
            piece, value, position = escape(value[:length], quote=False), value[length:], position + length
            yield piece if style in ("", "w", "n", "err") else f'<span class="{style}">{piece}</span>'
    yield from (tag for _, tag in tags)


def formula_html(formula: Formula) -> str:
    """MathML, or the source where it is no LaTeX that can be converted."""
    from latex2mathml.converter import convert_to_element

    if len(formula.text) <= MAX_FORMULA:
        latex = _ALIGNED.sub(r"\1{align*}", _EQUATION.sub("", formula.text))
        try:
            return _mathml(convert_to_element(latex, display="block" if formula.display else "inline"))
        except Exception:  # The converter's errors share no base, and it raises built-in ones too.
            pass
    return f'<code class="doc-formula">{escape(formula.text)}</code>'


def _mathml(element: XmlElement) -> str:
    # The converter's own writer leaves `\text{<b>}` unescaped, and `\href` and `\style` as they came.
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if name in _MATH_ATTRIBUTES)
    inner = escape(unescape(element.text or "")) + "".join(map(_mathml, element))
    return f"<{element.tag}{attributes}>{inner}</{element.tag}>"


def graph_html(graph: Graph, links: PageLinks) -> str:
    """The drawn graph; or its source, and why it cannot be drawn."""
    from docgen.graphs.dot import DotError, dot_to_svg
    from docgen.graphs.mermaid import mermaid_to_svg

    urls = {ref.name: url_of(ref, links) for ref in graph.links}
    try:
        if graph.language == "dot":
            return dot_to_svg(graph.text, urls.get)
        return f'<img src="{_embedded(mermaid_to_svg(graph.text).encode())}" alt="{escape(graph.text)}">'
    except DotError as error:
        source = code_html(Code(graph.text, graph.language), links)
        return f"{source}<p><small>Not drawn: {escape(str(error))}.</small></p>"


def _embedded(svg: bytes) -> str:
    """As a file of the site, an SVG could be opened on its own and would run its scripts."""
    return "data:image/svg+xml;base64," + b64encode(svg).decode()


def image_url(image: Image, links: PageLinks, *, embed_svg: bool) -> str | None:
    """Where the page finds a picture that look-up has read. GitHub shows no embedded picture."""
    if image.content is None:
        return None
    if image.source.lower().endswith(".svg") and embed_svg:
        return _embedded(image.content)
    return links.asset(image_name(image), image.content)


def image_name(image: Image) -> str:
    """Safe as a file's name, and the same for the same content."""
    return blake2b(image.content or b"", digest_size=8).hexdigest() + PurePosixPath(image.source).suffix.lower()
