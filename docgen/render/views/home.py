"""The landing page: what the library is, its public API, and its guides."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import PurePosixPath

from docgen.model.doc import MAIN_PAGE, Heading, Nodes
from docgen.model.symbols import CALLABLE_KINDS, Symbol
from docgen.render.exposure import exposure_of
from docgen.render.naming import display_name, short_name
from docgen.render.prose import to_text
from docgen.render.public_api import Unit
from docgen.render.topics import top_topics
from docgen.render.views.crumbs import to_index
from docgen.render.views.draft import Draft
from docgen.render.views.indexes import offered_indexes
from docgen.render.views.model import Contents, Link, More, PageView
from docgen.render.views.outline import prose_outline
from docgen.render.views.topics import page_contents, topic_contents

_UNITS_IN_PAGE = 24
_ROWS_IN_PAGE = 120
_FEWEST_NAMES = 6
_NAMES_OF_A_PACKAGE = 40
_LONGEST_INTRODUCTION = 1500


def home_page(draft: Draft) -> PageView:
    """It opens with the main page; else with the README; else with what the one top package or namespace says."""
    docs, pages = draft.docs, draft.docs.pages()
    name = MAIN_PAGE if MAIN_PAGE in pages else _readme(draft)
    body = docs.of_page(name).body if name else _top_comment(draft)
    opening, rest = (body, ()) if name == MAIN_PAGE else _split(body)
    has_title = name and pages[name].title not in ("", pages[name].file)
    units = draft.context.public_api.units()
    # A library of few headers has room for more of each.
    most = max(_FEWEST_NAMES, _ROWS_IN_PAGE // max(len(units), 1) // 2)
    page = PageView(
        "home",
        pages[name].title if name and has_title else draft.context.title,
        cards=[
            to_index(draft, index)._replace(note=f"{size:,}" if size else "")
            for index, size in offered_indexes(draft.context).items()
        ],
        introduction=draft.prose(opening, top_heading=2),
        continuation=draft.prose(rest, top_heading=2),
        text_outline=prose_outline(opening),
        api=[
            *topic_contents(draft, top_topics(docs.groups())),
            *(_contents(draft, unit, ids, most) for unit, ids in units[:_UNITS_IN_PAGE]),
        ],
        guides=page_contents(draft, [one for one in top_topics(pages) if one != name], title=""),
    )

    def further(units: Sequence[tuple[Unit, list[str]]], more: More | None) -> str:
        return str(draft.partial("summary").contents([_contents(draft, *unit, most) for unit in units], more))

    page.api_more = draft.on_demand(units[_UNITS_IN_PAGE:], further, per_load=2 * _UNITS_IN_PAGE)
    sections = (("Public API", "#section-api", page.api), ("Guides", "#section-pages", page.guides))
    page.actions = [Link(title, anchor) for title, anchor, contents in sections if contents and page.introduction]
    return page


def _readme(draft: Draft) -> str | None:
    """The page of the README at the top of the tree, or in the one folder that holds all the code."""
    paths = draft.context.listings.paths()
    for name, page in draft.docs.pages().items():
        path = PurePosixPath(page.file)
        if path.stem.lower() == "readme" and all(PurePosixPath(one).is_relative_to(path.parent) for one in paths):
            return name
    return None


def _top_comment(draft: Draft) -> Nodes:
    subjects = draft.context.listings.subjects()
    scopes = map(draft.index.outlines.symbol, subjects["modules"] + subjects["namespaces"])
    top = [scope for scope in scopes if scope.parent is None and not exposure_of(scope, draft.docs)]
    return draft.docs.of(top[0].id).body if len(top) == 1 else ()


def _split(body: Nodes) -> tuple[Nodes, Nodes]:
    """A long text is cut before a heading, so that the API is not screens away."""
    lengths = list(accumulate((len(to_text((block,))) for block in body), initial=0))
    cuts = [at for at, block in enumerate(body) if isinstance(block, Heading) and lengths[at] > 100]
    cut = max((at for at in cuts if lengths[at] <= _LONGEST_INTRODUCTION), default=cuts[0] if cuts else len(body))
    return (body[:cut], body[cut:]) if lengths[-1] > 2 * _LONGEST_INTRODUCTION else (body, ())


def _contents(draft: Draft, unit: Unit, ids: list[str], most: int) -> Contents:
    kind, key = unit
    if kind == "file":
        title = draft.to_file(key)
        title, brief = (
            title._replace(text=draft.index.file(key).include_as or title.text),
            draft.docs.of_file(key).brief,
        )
    else:
        title, brief = Link(display_name(draft.index.outlines.symbol(key)), draft.href(key)), draft.docs.brief(key)
        if draft.index.outlines.symbol(key).parent is None:  # What the top of a package offers, its author has picked.
            most = max(most, _NAMES_OF_A_PACKAGE)
    listed = [draft.index.outlines.symbol(id) for id in (ids if len(ids) <= most + 2 else ids[:most])]
    rows = [(Link(_name(one), draft.href(one.id)), one.kind, draft.prose(draft.docs.brief(one.id))) for one in listed]
    rest = Link(f"{len(ids) - len(listed):,} more in {title.text}", title.href) if len(listed) < len(ids) else None
    is_repeated = any(to_text(draft.docs.brief(one.id)) == to_text(brief) for one in listed)
    return Contents(title, draft.prose(() if is_repeated else brief), rows, rest)


def _name(symbol: Symbol) -> str:
    return short_name(symbol) + "()" * (symbol.kind in CALLABLE_KINDS)
