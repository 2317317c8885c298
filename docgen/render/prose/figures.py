"""The parts of a comment that another library draws: code, formulas, graphs and pictures.

Each library is imported on first use, since most builds of one page need none.
"""

import re
from base64 import b64encode
from functools import cache
from hashlib import blake2b
from html import escape, unescape
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element as XmlElement

from docgen.model.doc import Code, Formula, Graph, Image
from docgen.render.prose.linker import PageLinks, url_of

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Neither library promises linear time, so longer input is shown as it was written.
_MAX_HIGHLIGHTED = 50_000
_MAX_HIGHLIGHTED_LINE = 500
_MAX_FORMULA = 4_000

_LEXER_NAMES = {"h": "cpp", "hh": "cpp", "cc": "cpp", "cxx": "cpp", "inl": "cpp", "cl": "c", "cuh": "cuda"}
_MATH_ATTRIBUTES = frozenset({
    "accent", "accentunder", "columnalign", "columnlines", "columnspacing", "depth", "display", "displaystyle", "fence",
    "form", "height", "linebreak", "linethickness", "lspace", "mathsize", "mathvariant", "maxsize", "minsize",
    "movablelimits", "notation", "rowlines", "rowspacing", "rspace", "scriptlevel", "separator", "stretchy", "width",
})  # fmt: skip
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:eqnarray|align|aligned|gather|multline)\*?\}")
_EQUATION = re.compile(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\(?:nonumber|notag)\b|\\label\{[^{}]*\}")


def code_html(code: Code) -> str:
    """A code block, in the theme's colours where its language is known."""
    modest = len(code.text) <= _MAX_HIGHLIGHTED and max(map(len, code.text.split("\n"))) <= _MAX_HIGHLIGHTED_LINE
    lexer = _lexer(code.language.lower()) if code.language and modest else None
    text = _highlight(code.text, lexer) if lexer else escape(code.text, quote=False)
    return f'<div class="highlight"><pre><code>{text}</code></pre></div>'


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(_LEXER_NAMES.get(language, language))
    except ClassNotFound:
        return None


def _highlight(text: str, lexer: "Lexer") -> str:
    from pygments.token import STANDARD_TYPES

    parts = []
    for token, value in lexer.get_tokens(text):
        style = STANDARD_TYPES.get(token, "")
        piece = escape(value, quote=False)
        parts.append(piece if style in ("", "w", "n", "err") else f'<span class="{style}">{piece}</span>')
    return "".join(parts).rstrip("\n")


def formula_html(formula: Formula) -> str:
    """MathML, or the source where it is no LaTeX that can be converted."""
    from latex2mathml.converter import convert_to_element

    if len(formula.text) <= _MAX_FORMULA:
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

    urls = {ref.name: url_of(ref, links) for ref in graph.links}
    try:
        return dot_to_svg(graph.text, urls.get)
    except DotError as error:
        return f"{code_html(Code(graph.text, 'dot'))}<p><small>Not drawn: {escape(str(error))}.</small></p>"


def image_url(image: Image, links: PageLinks, *, embed_svg: bool) -> str | None:
    """Where the page finds a picture that look-up has read. GitHub shows no embedded picture."""
    if image.content is None:
        return None
    if image.source.lower().endswith(".svg") and embed_svg:
        # As a file of the site, an SVG could be opened on its own and would run its scripts.
        return "data:image/svg+xml;base64," + b64encode(image.content).decode()
    return links.asset(image_name(image), image.content)


def image_name(image: Image) -> str:
    """Safe as a file's name, and the same for the same content."""
    return blake2b(image.content or b"", digest_size=8).hexdigest() + PurePosixPath(image.source).suffix.lower()
