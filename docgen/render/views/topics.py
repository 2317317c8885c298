"""The pages that comments write: groups, and prose."""

from collections.abc import Callable, Mapping

from docgen.model.doc import MAIN_PAGE, Group
from docgen.model.doc import Page as ProsePage
from docgen.model.symbols import Kind
from docgen.render.markup import ROOT
from docgen.render.naming import display_name
from docgen.render.views.crumbs import to_index
from docgen.render.views.draft import Draft
from docgen.render.views.members import Members
from docgen.render.views.model import Link, Page, Row
from docgen.render.views.outline import prose_outline
from docgen.render.views.subjects import with_enumerators
from docgen.render.views.summaries import link_row, scope_summaries, scoped_names, summary


def group_page(draft: Draft, name: str) -> Page:
    """A topic's text, then its members: in full, but for those that belong to a class or a module."""
    docs, urls = draft.docs, draft.urls
    group = docs.groups()[name]
    doc = docs.of_group(name)
    members = draft.shown(urls.group_members(name))
    documented = [member for member in members if draft.documents(member) and member.kind is not Kind.ENUMERATOR]
    files = [
        link_row(draft, "", draft.shown_path(path), urls.file(path), docs.of_file(path).brief) for path in group.files
    ]
    return Page(
        "prose",
        group.title,
        crumbs=[to_index(draft, "groups"), *_ancestors(docs.groups(), name, urls.group)],
        introduction=draft.prose(doc.body, top_heading=2),
        text_outline=prose_outline(doc.body),
        summaries=[
            *summary(draft, "Topics", group_rows(draft, group.subgroups)),
            *summary(draft, "Files", files),
            *scope_summaries(draft, members, display_name),
        ],
        details=Members(draft).details(documented, in_class=False, scoped_names=scoped_names(documented)),
        symbol_ids=with_enumerators(draft, documented),
    )


def prose_page(draft: Draft, name: str) -> Page:
    """A `@page`, an example, a Markdown file, or a list such as the todo list."""
    pages = draft.docs.pages()
    doc = draft.docs.of_page(name)
    repository = draft.repository(pages[name].file) if pages[name].file else ""
    return Page(
        "prose",
        pages[name].title,
        crumbs=[to_index(draft, "pages"), *_ancestors(pages, name, draft.urls.page)],
        actions=[Link("Repository", repository)] if repository else [],
        introduction=draft.prose(doc.body, top_heading=2),
        text_outline=prose_outline(doc.body),
        summaries=summary(draft, "Pages", page_rows(draft, pages[name].subpages)),
    )


def group_rows(draft: Draft, names: list[str]) -> list[Row]:
    """Groups with their briefs."""
    groups = draft.docs.groups()
    return [
        link_row(draft, "", groups[name].title, draft.urls.group(name), draft.docs.of_group(name).brief)
        for name in names
    ]


def page_rows(draft: Draft, names: list[str]) -> list[Row]:
    """Pages by title."""
    return [link_row(draft, "", draft.docs.pages()[name].title, draft.urls.page(name), ()) for name in names]


def _ancestors(topics: Mapping[str, Group | ProsePage], name: str, url_of: Callable[[str], str]) -> list[Link]:
    chain = [name]
    while (parent := topics[chain[-1]].parent) and parent in topics and parent not in (*chain, MAIN_PAGE):
        chain.append(parent)
    return [Link(topics[ancestor].title, ROOT + url_of(ancestor)) for ancestor in reversed(chain[1:])]
