"""The outline of a page."""

from docgen.model.doc import Nodes
from docgen.render import prose
from docgen.render.views.model import Details, OutlineHeading, PageView

DESCRIPTION = OutlineHeading("Detailed Description", "section-description")
_MOST_MEMBERS = 250


def prose_outline(nodes: Nodes) -> list[OutlineHeading]:
    """The two top levels of a comment's headings."""
    headings = [heading for heading in prose.outline(nodes) if heading[1]]
    top = min((level for level, _, _ in headings), default=0)
    outline: list[tuple[str, str, list[OutlineHeading]]] = []
    for level, anchor, title in headings:
        if level == top or not outline:
            outline.append((title, anchor, []))
        elif level == top + 1:
            outline[-1][2].append(OutlineHeading(title, anchor))
    return [OutlineHeading(*entry) for entry in outline]


def page_outline(page: PageView) -> list[OutlineHeading]:
    """Sections, and their members unless those are too many to look through."""
    is_home = page.template == "home"
    description = [DESCRIPTION._replace(children=page.text_outline)] if page.has_description else []
    details = [OutlineHeading(section.title, section.anchor, _members(section)) for section in page.details]
    if sum(len(heading.children) for heading in details) > _MOST_MEMBERS:
        details = [heading._replace(children=()) for heading in details]
    return [
        *(page.text_outline if page.introduction else ()),
        *(description if page.text_first else ()),
        *[OutlineHeading("Public API", "section-api")] * bool(page.api),
        *[OutlineHeading("Guides", "section-pages")] * bool(is_home and page.guides),
        *[OutlineHeading("Indexes", "section-indexes")] * is_home,
        *(OutlineHeading(summary.title, summary.anchor) for summary in page.summaries),
        *(() if page.text_first else description),
        *[OutlineHeading("Diagrams", "section-diagrams")] * bool(page.diagrams),
        *[OutlineHeading("Definition and Uses", "section-uses")] * page.has_uses,
        *details,
    ]


def _members(section: Details) -> list[OutlineHeading]:
    first_anchors = {member.name: member.anchor for member in reversed(section.members)}
    names = dict.fromkeys(member.name for member in section.members)
    return [OutlineHeading(name, first_anchors[name]) for name in names]
