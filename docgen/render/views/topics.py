"""The pages that comments write: groups, and prose."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from docgen.model.doc import MAIN_PAGE, Group, Page
from docgen.model.relations import grouped
from docgen.model.symbols import Kind
from docgen.render.markup import ROOT, clip
from docgen.render.naming import display_name
from docgen.render.prose import to_text
from docgen.render.views.crumbs import to_index
from docgen.render.views.draft import Draft
from docgen.render.views.members import Members
from docgen.render.views.model import NOTHING, Contents, Link, PageView
from docgen.render.views.outline import prose_outline
from docgen.render.views.subjects import with_enumerators
from docgen.render.views.summaries import link_row, scope_summaries, scoped_names, summary

_LONGEST_BRIEF = 200


def group_page(draft: Draft, name: str) -> PageView:
    """A topic's text, then its members: in full, but for those that belong to a class or a module."""
    docs, urls = draft.docs, draft.urls
    group = docs.groups()[name]
    doc = docs.of_group(name)
    members = draft.shown(urls.group_members(name))
    documented = [member for member in members if draft.documents(member) and member.kind is not Kind.ENUMERATOR]
    files = [link_row(draft, draft.shown_path(path), urls.file(path), docs.of_file(path).brief) for path in group.files]
    return PageView(
        "prose",
        group.title,
        crumbs=[to_index(draft, "groups"), *_ancestors(docs.groups(), name, urls.group)],
        introduction=draft.prose(doc.body, top_heading=2),
        text_outline=prose_outline(doc.body),
        guides=topic_contents(draft, group.subgroups),
        summaries=[
            *summary(draft, "Files", files),
            *scope_summaries(draft, members, display_name),
        ],
        details=Members(draft).details(documented, in_class=False, scoped_names=scoped_names(documented)),
        symbol_ids=with_enumerators(draft, documented),
    )


def prose_page(draft: Draft, name: str) -> PageView:
    """A `@page`, an example, a Markdown file, or a list such as the todo list."""
    pages = draft.docs.pages()
    doc = draft.docs.of_page(name)
    repository = draft.repository(pages[name].file) if pages[name].file else ""
    return PageView(
        "prose",
        pages[name].title,
        crumbs=[to_index(draft, "pages"), *_ancestors(pages, name, draft.urls.page)],
        actions=[Link("Repository", repository)] if repository else [],
        introduction=draft.prose(doc.body, top_heading=2),
        text_outline=prose_outline(doc.body),
        guides=page_contents(draft, pages[name].subpages),
    )


def topic_contents(draft: Draft, names: list[str]) -> list[Contents]:
    """Groups with their briefs."""
    docs, urls = draft.docs, draft.urls
    links = [Link(docs.groups()[name].title, ROOT + urls.group(name)) for name in names]
    rows = [(link, "", draft.prose(docs.of_group(name).brief)) for link, name in zip(links, names, strict=True)]
    return [Contents(Link("Topics"), NOTHING, rows)] if rows else []


def page_contents(draft: Draft, names: list[str], title: str = "Pages") -> list[Contents]:
    """Pages with their briefs, under the headings that their author gave them."""
    docs, pages = draft.docs, draft.docs.pages()

    def row(name: str) -> tuple[Link, str, Markup]:
        brief = clip(to_text(docs.of_page(name).brief), _LONGEST_BRIEF) if pages[name].file else ""
        return Link(pages[name].title, ROOT + draft.urls.page(name)), "", Markup.escape(brief)

    sections = grouped((pages[name].section, name) for name in names)
    return [Contents(Link(section or title), NOTHING, [*map(row, own)]) for section, own in sections.items()]


def _ancestors(topics: Mapping[str, Group | Page], name: str, url_of: Callable[[str], str]) -> list[Link]:
    chain = [name]
    while (parent := topics[chain[-1]].parent) and parent in topics and parent not in (*chain, MAIN_PAGE):
        chain.append(parent)
    return [Link(topics[ancestor].title, ROOT + url_of(ancestor)) for ancestor in reversed(chain[1:])]
