"""Namespace and module pages."""

from docgen.model.symbols import Symbol
from docgen.render.markup import ROOT
from docgen.render.naming import display_name
from docgen.render.placement import has_page
from docgen.render.views.draft import Draft
from docgen.render.views.members import Members
from docgen.render.views.model import Link, Page
from docgen.render.views.subjects import subject_page
from docgen.render.views.summaries import scope_summaries


def namespace_page(draft: Draft, namespace: Symbol) -> Page:
    """Summaries only: each row leads to the page of a class or of a file."""
    children = sorted(draft.shown(draft.index.children(namespace.id)), key=lambda child: child.name.casefold())
    page = subject_page(draft, Members(draft), namespace, (), "namespace", "Namespace Reference")
    page.summaries = scope_summaries(draft, children)
    return page


def module_page(draft: Draft, module: Symbol) -> Page:
    """Documents the module's own members, and lists the names that it re-exports among them."""
    members = Members(draft)
    children = draft.shown(draft.index.children(module.id))
    file = module.locations[0].file if module.locations else ""
    is_package = "package" in module.labels
    page = subject_page(
        draft, members, module, children, "module", f"{'Package' if is_package else 'Module'} Reference"
    )
    exported = [draft.index.symbol(id) for id in draft.context.listings.exported_by(module.qualified_name)]
    exported = [symbol for symbol in exported if symbol.parent != module.id]
    names = {symbol.id: display_name(symbol).rpartition(".")[2] for symbol in exported}
    page.summaries = scope_summaries(draft, [*children, *exported], lambda symbol: names.get(symbol.id, symbol.name))
    page.details = members.details([child for child in children if not has_page(child)], in_class=False)
    if file:
        page.actions = [*page.actions, Link("File", ROOT + draft.urls.file(file))]
    return page
