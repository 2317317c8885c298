"""Namespace and module pages. Their text comes first, because their summaries can be very long."""

from docgen.model.symbols import Kind, Symbol
from docgen.render.markup import ROOT
from docgen.render.naming import short_name
from docgen.render.placement import has_page
from docgen.render.views.draft import Draft
from docgen.render.views.members import Members
from docgen.render.views.model import Link, PageView
from docgen.render.views.relations import references, relations
from docgen.render.views.subjects import is_short, source_actions, subject_page
from docgen.render.views.summaries import scope_summaries
from docgen.render.views.users import ReferencedBy


def namespace_page(draft: Draft, namespace: Symbol) -> PageView:
    """Summaries only: each row leads to the page of a class or of a file."""
    children = sorted(draft.shown(draft.index.outlines.children(namespace.id)), key=lambda child: child.name.casefold())
    page = subject_page(draft, namespace, (), "namespace", "Namespace Reference")
    doc = draft.docs.of(namespace.id)
    if is_short(doc):
        page.introduction = draft.prose(doc.body, top_heading=2)
    else:
        page.brief, page.text = draft.prose(doc.brief), draft.prose(doc.body, top_heading=3)
    page.summaries = scope_summaries(draft, children)
    return page


def module_page(draft: Draft, module: Symbol) -> PageView:
    """Documents the module's own members, and lists the names that it re-exports among them."""
    children = draft.shown(draft.index.children(module.id))
    kind = "Package" if "package" in module.labels else "Module"
    page = subject_page(draft, module, children, "module", f"{kind} Reference")
    page.introduction = draft.prose(draft.docs.of(module.id).body, top_heading=2)
    exported = map(draft.index.outlines.symbol, draft.context.listings.exported_by(module.qualified_name))
    foreign = [symbol for symbol in exported if symbol.parent != module.id]
    names = {symbol.id: short_name(symbol) for symbol in foreign}
    modules = sorted((child for child in children if child.kind is Kind.MODULE), key=lambda child: child.name)
    listed = [*modules, *(child for child in children if child.kind is not Kind.MODULE), *foreign]
    page.summaries = scope_summaries(draft, listed, lambda symbol: names.get(symbol.id, symbol.name))
    page.details = Members(draft).details([child for child in children if not has_page(child)], in_class=False)
    page.relations = [*relations(draft, module), *filter(None, [references(draft, module)])]
    page.users = ReferencedBy(draft).of(module)
    for place in module.locations[:1]:
        page.actions = [*source_actions(draft, place.file), Link("File", ROOT + draft.urls.file(place.file))]
    return page
