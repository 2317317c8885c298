"""The indexes: lists of classes, namespaces, files and topics, the class hierarchy, and every name by its initial."""

from collections.abc import Mapping
from itertools import groupby

from markupsafe import Markup

from docgen.model.doc import MAIN_PAGE, Group
from docgen.model.doc import Page as ProsePage
from docgen.render.context import Context
from docgen.render.keys import PageKey
from docgen.render.listings import OTHER_INITIALS
from docgen.render.markup import ROOT
from docgen.render.naming import display_name
from docgen.render.views.crumbs import INDEX_TITLES, to_index
from docgen.render.views.draft import Draft
from docgen.render.views.inheritance import class_behind
from docgen.render.views.model import NOTHING, Branch, Link, Page
from docgen.render.views.trees import flatten

_NAMES_ON_ONE_PAGE = 1500


def index_sizes(context: Context) -> dict[str, int]:
    """The indexes that are not empty, in the order of the navigation, each with its count if it has one."""
    listings = context.listings
    sizes = {
        "pages": len(context.docs.pages().keys() - {MAIN_PAGE}),
        "groups": len(context.docs.groups()),
        **{name: len(ids) for name, ids in listings.subjects().items()},
        "files": len(listings.paths()),
    }
    uncounted = {"hierarchy": listings.has_hierarchy(), "symbols": bool(listings.initials()), "files": True}
    return {name: sizes.get(name, 0) for name in INDEX_TITLES if sizes.get(name) or uncounted.get(name)}


def index_page(draft: Draft, name: str) -> Page:
    """`name` is that of an index, or `symbols/` and an initial."""
    if name.startswith("symbols"):
        return _symbol_index(draft, name.partition("/")[2])
    trees = {"files": _file_tree, "hierarchy": _hierarchy, "groups": _group_tree, "pages": _page_tree}
    tree = trees[name](draft) if name in trees else _scope_tree(draft, draft.context.listings.subjects()[name])
    return Page("tree", INDEX_TITLES[name], tree=tree)


def _describe_symbol(draft: Draft, id: str, qualified: bool) -> tuple[Link, str, Markup]:
    symbol = draft.index.symbol(id)
    link = Link(display_name(symbol) if qualified else symbol.name, draft.href(id))
    return link, symbol.kind, draft.prose(draft.docs.brief(id))


def _scope_tree(draft: Draft, ids: list[str]) -> list[Branch]:
    """The symbols under the scopes that hold them, with namespaces and modules first."""
    children: dict[str | None, dict[str, tuple[bool, str]]] = {}
    for id in ids:
        node: str | None = id
        while node:
            symbol = draft.index.symbol(node)
            order = symbol.kind not in ("namespace", "module"), symbol.name.casefold()
            children.setdefault(symbol.parent, {})[node] = order
            node = symbol.parent
    ordered = {parent: sorted(own, key=own.__getitem__) for parent, own in children.items()}
    return flatten(ordered.get(None, ()), lambda id: ordered.get(id, ()), lambda id: _describe_symbol(draft, id, False))


def _hierarchy(draft: Draft) -> list[Branch]:
    """A base from outside the project is a root without a link."""
    classes = draft.context.listings.subjects()["classes"]
    shown = set(classes)
    derived: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    for symbol in map(draft.index.symbol, classes):
        for base in symbol.bases:
            target = class_behind(draft.index, base.target)
            name = display_name(target) if target else base.text.partition("<")[0]
            parent = target.id if target and target.id in shown else name
            if parent != symbol.id:
                names[parent] = name
                derived.setdefault(parent, []).append(symbol.id)
    with_base = {id for ids in derived.values() for id in ids}
    return flatten(
        sorted(derived.keys() - with_base, key=lambda node: (names[node].casefold(), node)),
        lambda node: derived.get(node, ()),
        lambda node: _describe_symbol(draft, node, True) if node in shown else (Link(node), "external", NOTHING),
    )


def _file_tree(draft: Draft) -> list[Branch]:
    directories = draft.context.listings.directories()

    def contents(path: str) -> list[str]:
        return [entry for entries in directories.get(path, ()) for entry in entries]

    def describe(path: str) -> tuple[Link, str, Markup]:
        if path in directories:
            kind, url, doc = "directory", draft.urls.directory(path), draft.docs.of_directory(path)
        else:
            kind, url, doc = "file", draft.urls.file(path), draft.docs.of_file(path)
        return Link(path.rpartition("/")[2], ROOT + url), kind, draft.prose(doc.brief)

    return flatten(contents(""), contents, describe)


def top_topics(topics: Mapping[str, Group | ProsePage]) -> list[str]:
    """The groups or pages that no other holds. The main page is the landing page, and holds none."""
    return [name for name, topic in topics.items() if name != MAIN_PAGE and topic.parent in (None, MAIN_PAGE)]


def _group_tree(draft: Draft) -> list[Branch]:
    groups = draft.docs.groups()

    def describe(name: str) -> tuple[Link, str, Markup]:
        link = Link(groups[name].title, ROOT + draft.urls.group(name))
        return link, "topic", draft.prose(draft.docs.of_group(name).brief)

    return flatten(top_topics(groups), lambda name: groups[name].subgroups, describe)


def _page_tree(draft: Draft) -> list[Branch]:
    pages = draft.docs.pages()
    return flatten(
        top_topics(pages),
        lambda name: pages[name].subpages,
        lambda name: (Link(pages[name].title, ROOT + draft.urls.page(name)), "page", NOTHING),
    )


def _symbol_index(draft: Draft, initial: str) -> Page:
    """Without an initial, all names if they are few, and else those of the first letter."""
    listings = draft.context.listings
    initials = listings.initials()
    chosen = [initial]
    if not initial:
        few = (
            len(listings.paths()) <= _NAMES_ON_ONE_PAGE
            and sum(len(listings.names(one)) for one in initials) <= _NAMES_ON_ONE_PAGE
        )
        chosen = initials if few else initials[:1]
    letters = [
        Link(_letter(one), "" if one == initial else ROOT + draft.urls.of(PageKey("index", f"symbols/{one}")))
        for one in initials
    ]
    names = [
        (name, [Link(scope, ROOT + url) for _, scope, url in entries])
        for one in chosen
        for name, entries in groupby(listings.names(one), key=lambda entry: entry[0])
    ]
    title = INDEX_TITLES["symbols"]
    if not initial:
        return Page("names", title, cards=letters, names=names)
    return Page(
        "names", f"{title}: {_letter(initial)}", crumbs=[to_index(draft, "symbols")], cards=letters, names=names
    )


def _letter(initial: str) -> str:
    return "Other" if initial == OTHER_INITIALS else initial.upper()
