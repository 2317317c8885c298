"""How groups and pages nest."""

from collections.abc import Mapping

from docgen.model.doc import MAIN_PAGE, Group, Page


def top_topics(topics: Mapping[str, Group | Page]) -> list[str]:
    """The groups or pages that no other holds. The main page is the landing page, and holds none."""
    return [name for name, topic in topics.items() if name != MAIN_PAGE and topic.parent in (None, MAIN_PAGE)]


def page_hierarchy(pages: Mapping[str, Page]) -> dict[str, list[str]]:
    """The pages below each page, below each heading (its title after a `/`), and at the top (the empty name)."""
    below = {"": [], **{name: page.subpages for name, page in pages.items()}}
    for name in top_topics(pages):
        heading = pages[name].section and f"/{pages[name].section}"
        if heading not in below:
            below[""].append(heading)
        below.setdefault(heading, []).append(name)
    return below
