"""Comments as the HTML that a page would show, with each link as `kind:name`."""

from textwrap import dedent

from docgen.comments.parser import Parser
from docgen.model.doc import Ref, walk
from docgen.model.symbols import RawComment
from docgen.render.prose import to_html, to_text


class PageLinks:
    def link(self, target):
        return f"{target.kind}:{target.name}"

    def asset(self, name, content):
        return f"assets/{name}"


def parse(text, style="doxygen", aliases=None, enabled=()):
    parser = Parser(aliases or {}, enabled)
    return parser.parse(parser.unwrap(RawComment(text, "a.h", 1, style))[0])


def html(text, style="doxygen", **settings):
    """A Doxygen comment may be given without its markers."""
    if style == "doxygen" and not text.startswith("/"):
        text = "\n".join(f"/// {line}" for line in dedent(text).split("\n"))
    return to_html(parse(text, style, **settings), PageLinks())


def id_of(analysis, name, number=0):
    return analysis.index.named(name)[number].id


def doc_of(analysis, name, number=0):
    return analysis.docs.of(id_of(analysis, name, number))


def links(analysis, doc):
    """The words of each link, and the name and line of the symbol that it leads to, or else its target."""
    found = {}
    for node in walk(doc.body):
        if isinstance(node, Ref) and (target := node.target):
            symbol = analysis.index.find(target.name)
            place = f"{target.kind}:{target.name}#{target.anchor}".rstrip("#")
            found[to_text(node.children)] = f"{symbol.qualified_name}:{symbol.locations[0].line}" if symbol else place
    return found


def warnings(analysis):
    return [f"{found.file}:{found.line}: {found.message}" for found in analysis.docs.diagnostics()]
