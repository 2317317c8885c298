"""What the pages of classes, concepts, namespaces and modules have in common."""

from collections.abc import Sequence

from docgen.model.symbols import Kind, Symbol
from docgen.render.markup import ROOT
from docgen.render.naming import display_name, is_python
from docgen.render.views.crumbs import symbol_crumbs
from docgen.render.views.draft import Draft
from docgen.render.views.model import Link, Page
from docgen.render.views.outline import prose_outline


def subject_page(draft: Draft, symbol: Symbol, documented: Sequence[Symbol], template: str, kind: str) -> Page:
    """The title and the breadcrumbs of a symbol that has a page."""
    full_name = display_name(symbol)
    name = full_name.rpartition(".")[2] if is_python(symbol) else symbol.name
    return Page(
        template,
        name,
        kind,
        scope=full_name.removesuffix(name) if full_name.endswith(name) else "",
        crumbs=symbol_crumbs(draft, symbol),
        text_outline=prose_outline(draft.docs.of(symbol.id).body),
        symbol_ids=[symbol.id, *with_enumerators(draft, documented)],
    )


def source_actions(draft: Draft, path: str, line: int | None = None) -> list[Link]:
    """Links to the code, here and in the repository."""
    actions = [Link("Source", ROOT + draft.urls.source(path, line))] if draft.settings.source_pages else []
    repository = draft.repository(path, line or 1)
    return [*actions, Link("Repository", repository)] if repository else actions


def with_enumerators(draft: Draft, symbols: Sequence[Symbol]) -> list[str]:
    """The ids of the symbols and of the values of those that are enums."""
    values = [value for symbol in symbols if symbol.kind is Kind.ENUM for value in draft.index.children(symbol.id)]
    return [symbol.id for symbol in (*symbols, *values)]
