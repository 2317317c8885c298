"""Breadcrumbs: the index that lists a page, then each thing that holds it."""

from docgen.config import Settings
from docgen.model.symbols import Kind, Symbol
from docgen.render.keys import PageKey
from docgen.render.markup import ROOT
from docgen.render.naming import short_name
from docgen.render.placement import public_parent
from docgen.render.views.c_terms import in_site_terms
from docgen.render.views.draft import Draft
from docgen.render.views.model import Link

INDEX_TITLES = {
    "pages": "Pages",
    "groups": "Topics",
    "namespaces": "Namespaces",
    "modules": "Modules",
    "classes": "Classes",
    "hierarchy": "Class Hierarchy",
    "concepts": "Concepts",
    "kernels": "Kernels",
    "files": "Files",
    "symbols": "Index",
}


def index_title(name: str, settings: Settings) -> str:
    """As the site words it."""
    return in_site_terms(INDEX_TITLES[name], settings)


def to_index(draft: Draft, name: str) -> Link:
    """A link to one of the indexes."""
    return Link(index_title(name, draft.settings), ROOT + draft.urls.of(PageKey("index", name)))


def symbol_crumbs(draft: Draft, symbol: Symbol) -> list[Link]:
    """The scopes around a symbol that has a page."""
    crumbs = []
    scope = symbol
    while parent := public_parent(scope, draft.index):
        scope = draft.index.outlines.symbol(parent)
        crumbs.append(Link(short_name(scope), draft.href(scope.id)))
    listed_apart = symbol.kind in (Kind.NAMESPACE, Kind.MODULE, Kind.CONCEPT)
    return [to_index(draft, f"{symbol.kind}s" if listed_apart else "classes"), *reversed(crumbs)]


def path_crumbs(draft: Draft, path: str) -> list[Link]:
    """The directories above a file or a directory."""
    names = path.split("/")[:-1]
    stripped = path.count("/") - draft.shown_path(path).count("/")
    return [to_index(draft, "files")] + [
        Link(name, ROOT + draft.urls.directory("/".join(names[: depth + 1])))
        for depth, name in enumerate(names)
        if depth >= stripped
    ]
