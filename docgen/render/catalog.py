"""Which pages a site has, and each one's HTML."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import Kind
from docgen.render.context import Context
from docgen.render.data.page_data import page_data
from docgen.render.environment import blaming_overrides
from docgen.render.keys import PageKey
from docgen.render.markup import make_relative
from docgen.render.views.c_terms import retitle
from docgen.render.views.classes import class_page
from docgen.render.views.crumbs import index_title
from docgen.render.views.draft import Draft
from docgen.render.views.files import directory_page, file_page, source_page
from docgen.render.views.home import home_page
from docgen.render.views.indexes import index_page, index_sizes, offered_indexes
from docgen.render.views.model import OutlineHeading, PageView
from docgen.render.views.outline import page_outline
from docgen.render.views.scopes import module_page, namespace_page
from docgen.render.views.topics import group_page, prose_page


class RenderedPage(NamedTuple):
    """A page without the theme around it."""

    url: str
    title: str
    """Plain text."""
    html: str
    outline: Sequence[OutlineHeading]
    side_files: dict[str, bytes]
    """By URL."""


def all_pages(context: Context) -> list[PageKey]:
    """Every page of the reference."""
    listings = context.listings
    return [
        PageKey("home"),
        *(PageKey("index", name) for name in index_sizes(context)),
        *(PageKey("index", f"symbols/{initial}") for initial in listings.initials()),
        *(PageKey("page", name) for name in context.docs.pages() if name != MAIN_PAGE),
        *(PageKey("group", name) for name in context.docs.groups()),
        *(PageKey("symbol", id) for ids in listings.subjects().values() for id in ids),
        *(PageKey("directory", path) for path in listings.directories() if path),
        *(PageKey("file", path) for path in listings.paths()),
        *(PageKey("source", path) for path in listings.paths() if context.settings.source_pages),
    ]


def navigation(context: Context) -> list[tuple[str, PageKey]]:
    """The landing page and the indexes that are offered, with their titles."""
    indexes = [(index_title(name, context.settings), PageKey("index", name)) for name in offered_indexes(context)]
    return [("Overview", PageKey("home")), *indexes]


def render_page(context: Context, key: PageKey) -> RenderedPage:
    """One page, with links that are relative to it."""
    url = context.urls.of(key)
    draft = Draft(context, url)
    with blaming_overrides(context.overrides):
        page = _VIEWS[key.kind](draft, key.name)
        retitle(page, context.settings)
        html = context.templates.get_template(f"pages/{page.template}.html").render(page=page)
    side_files = draft.side_files()
    if page.symbol_ids is not None:
        side_files |= page_data(context.index, context.docs, context.urls, context.settings, url, page.symbol_ids)
    return RenderedPage(url, page.title, make_relative(html, url), page_outline(page), side_files)


def _symbol_page(draft: Draft, id: str) -> PageView:
    symbol = draft.index.symbol(id)
    return {Kind.NAMESPACE: namespace_page, Kind.MODULE: module_page}.get(symbol.kind, class_page)(draft, symbol)


_VIEWS: dict[str, Callable[[Draft, str], PageView]] = {
    "home": lambda draft, _: home_page(draft),
    "index": index_page,
    "page": prose_page,
    "group": group_page,
    "symbol": _symbol_page,
    "directory": directory_page,
    "file": file_page,
    "source": source_page,
}
