"""Puts the reference's index pages into the site's navigation."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

SECTION = "API reference"


def list_pages(nav: Navigation, titled: list[tuple[str, Page]], *, tabs: bool) -> None:
    """They follow the first, the overview, where `nav` lists that, and else come last. Those that it lists stay put."""
    (overview_title, overview), pages = titled[0], []
    for title, page in titled:
        if "title" not in vars(page):
            page.title = title
        if not any(page is listed for listed in nav.pages):
            pages.append(page)
    if not (nav.items or tabs):
        nav.items += pages
    elif pages and pages[0] is overview:
        nav.items.append(_section(SECTION, pages, None))
    elif pages:
        siblings: list[Any] = overview.parent.children if overview.parent else nav.items
        position = next(position for position, item in enumerate(siblings) if item is overview)
        title, overview.title = str(overview.title), overview_title
        siblings[position] = _section(title, [overview, *pages], overview.parent)
    nav.pages += pages


@contextmanager
def listed_for_now(page: Page, nav: Navigation) -> Iterator[None]:
    """As the last of its section. A theme may draw a page's contents only below its entry in the navigation."""
    siblings: list[Any] = page.parent.children if page.parent else nav.items
    siblings.append(page)
    try:
        yield
    finally:
        siblings.pop()


def _section(title: str, pages: list[Page], parent: Section | None) -> Section:
    section = Section(title, list(pages))
    section.parent = parent
    for page in pages:
        page.parent = section
    return section
