"""The landing page."""

from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import Symbol
from docgen.render.naming import display_name
from docgen.render.views.crumbs import to_index
from docgen.render.views.draft import Draft
from docgen.render.views.indexes import index_sizes, top_topics
from docgen.render.views.model import Page
from docgen.render.views.outline import prose_outline
from docgen.render.views.summaries import link_row, summary, symbol_row
from docgen.render.views.topics import group_rows, page_rows

_ROWS = 40


def home_page(draft: Draft) -> Page:
    """The main page's text if there is one, and the ways into the reference."""
    docs, listings = draft.docs, draft.context.listings
    main = docs.pages().get(MAIN_PAGE)
    body = docs.of_page(MAIN_PAGE).body if main else ()
    scopes = {name: [draft.index.symbol(id) for id in listings.subjects()[name]] for name in ("namespaces", "modules")}
    top = {
        name: [symbol_row(draft, scope, display_name(scope)) for scope in _outermost(own)]
        for name, own in scopes.items()
    }
    directories = [
        link_row(draft, "", path, draft.urls.directory(path), docs.of_directory(path).brief)
        for path in listings.directory("")[0][:_ROWS]
    ]
    return Page(
        "home",
        (main and main.title) or draft.context.title,
        cards=[
            to_index(draft, name)._replace(note=f"{size:,}" if size else "")
            for name, size in index_sizes(draft.context).items()
        ],
        introduction=draft.prose(body, top_heading=2),
        text_outline=prose_outline(body),
        summaries=[
            *summary(draft, "Topics", group_rows(draft, top_topics(docs.groups())[:_ROWS])),
            *summary(draft, "Pages", page_rows(draft, top_topics(docs.pages())[:_ROWS])),
            *summary(draft, "Namespaces", top["namespaces"]),
            *summary(draft, "Python Modules", top["modules"]),
            *summary(draft, "Directories", directories),
        ],
    )


def _outermost(scopes: list[Symbol]) -> list[Symbol]:
    """The scopes at the top, with the public ones just below them if all these fit."""
    top = [scope for scope in scopes if scope.parent is None]
    ids = {scope.id for scope in top}
    two_levels = [scope for scope in scopes if scope.id in ids or (scope.parent in ids and scope.name[:1] != "_")]
    return two_levels if len(two_levels) <= _ROWS else top[:_ROWS]
