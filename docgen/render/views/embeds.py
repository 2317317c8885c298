"""The reference as a hand-written page sees it: links by name, and a symbol's documentation to embed."""

from markupsafe import Markup

from docgen.model.doc import Ref
from docgen.model.symbols import Symbol
from docgen.render.anchors import plain_anchor
from docgen.render.context import Context
from docgen.render.filters import links
from docgen.render.markup import make_relative
from docgen.render.placement import SCOPE_KINDS
from docgen.render.prose.page_links import url_of
from docgen.render.views.draft import Draft
from docgen.render.views.members import Members
from docgen.render.views.summaries import symbol_row, table


class WrittenPage:
    """Links are relative to the page at `url`."""

    def __init__(self, context: Context, url: str) -> None:
        self._draft = Draft(context, url)

    def href(self, name: str) -> str | None:
        """Where a symbol, file, group, page or section is documented."""
        url = url_of(Ref(name, target=self._draft.docs.find(name)), self._draft)
        return url and make_relative(f'"{url}"', self._draft.url).strip('"')

    def embed(self, name: str) -> str | None:
        """Each overload's signature and text; for a class or a namespace, also a summary of its public members."""
        draft = self._draft
        symbols = draft.shown([draft.index.symbol(id) for id in draft.docs.overloads(name)])
        blocks = Markup().join(self._block(symbol, number) for number, symbol in enumerate(symbols))
        return make_relative(f'<div class="dg-page doc-embed">{blocks}</div>', draft.url) if symbols else None

    def side_files(self) -> dict[str, bytes]:
        """The pictures of what was embedded."""
        return self._draft.side_files()

    def _block(self, symbol: Symbol, number: int) -> Markup:
        draft = self._draft
        member = Members(draft).member(symbol)
        member.anchor = plain_anchor(symbol.qualified_name) + f"-{number + 1}" * bool(number)
        member.users, member.references, member.body, member.call_graph = [], None, None, False
        member.values = [value._replace(users=[]) for value in member.values]
        inside = draft.shown(draft.index.children(symbol.id)) if symbol.kind in SCOPE_KINDS else []
        rows = [symbol_row(draft, child) for child in inside if child.access == "public"]
        return Markup('{}{}<p class="dg-aside">In the reference: {}</p>').format(
            draft.partial("member").member(member),
            draft.partial("summary").table(table(draft, rows)),
            links([draft.to_symbol(symbol)]),
        )
