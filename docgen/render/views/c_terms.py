"""The titles of a site for C, which has no classes. Anchors keep the usual words, so that links outlast the setting."""

from docgen.config import Settings
from docgen.render.views.model import PageView

_TITLES = {
    "Classes": "Data Structures",
    "Public Attributes": "Data Fields",
    "Member Data Documentation": "Field Documentation",
}


def in_site_terms(title: str, settings: Settings) -> str:
    """The title of an index or a section."""
    return _TITLES.get(title, title) if settings.c_terms else title


def retitle(page: PageView, settings: Settings) -> None:
    """The page's sections, but for those that an author named."""
    page.summaries = [
        each if each.anchor.startswith("section-group") else each._replace(title=in_site_terms(each.title, settings))
        for each in page.summaries
    ]
    page.details = [each._replace(title=in_site_terms(each.title, settings)) for each in page.details]
