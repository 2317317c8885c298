"""What the pages of classes, concepts, namespaces and modules have in common."""

from collections.abc import Sequence

from docgen.model.doc import Doc
from docgen.model.symbols import Kind, Symbol
from docgen.render.exposure import exposure_of, mark
from docgen.render.markup import ROOT
from docgen.render.naming import display_name, short_name
from docgen.render.prose import to_text
from docgen.render.views.crumbs import symbol_crumbs
from docgen.render.views.draft import Draft
from docgen.render.views.model import Link, PageView
from docgen.render.views.outline import prose_outline

_LONGEST_INTRODUCTION = 1600


def subject_page(draft: Draft, symbol: Symbol, documented: Sequence[Symbol], template: str, kind: str) -> PageView:
    """The title and the breadcrumbs of a symbol that has a page."""
    full_name, name = display_name(symbol), short_name(symbol)
    draft.exposure = exposure_of(symbol, draft.docs)
    return PageView(
        template,
        name,
        kind,
        scope=full_name.removesuffix(name) if full_name.endswith(name) else "",
        mark=mark(draft.exposure),
        crumbs=symbol_crumbs(draft, symbol),
        text_outline=prose_outline(draft.docs.of(symbol.id).body),
        symbol_ids=[symbol.id, *with_enumerators(draft, documented)],
    )


def is_short(doc: Doc) -> bool:
    """Whether a description may stand before the summaries without pushing them out of sight."""
    return len(to_text(doc.body)) <= _LONGEST_INTRODUCTION


def source_actions(draft: Draft, path: str, line: int | None = None) -> list[Link]:
    """Links to the code, here and in the repository."""
    actions = [Link("Source", ROOT + draft.urls.source(path, line))] if draft.settings.source_pages else []
    repository = draft.repository(path, line or 1)
    return [*actions, Link("Repository", repository)] if repository else actions


def with_enumerators(draft: Draft, symbols: Sequence[Symbol]) -> list[str]:
    """The ids of the symbols and of the values of those that are enums."""
    values = [value for symbol in symbols if symbol.kind is Kind.ENUM for value in draft.index.children(symbol.id)]
    return [symbol.id for symbol in (*symbols, *values)]
