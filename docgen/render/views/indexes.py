"""The indexes: lists of classes, namespaces, files and topics, the class hierarchy, and every name by its initial."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby

from markupsafe import Markup

from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import Symbol
from docgen.render.context import Context
from docgen.render.exposure import EXTERNAL, exposure_of, mark
from docgen.render.keys import PageKey
from docgen.render.listings import OTHER_INITIALS, Name
from docgen.render.markup import ROOT
from docgen.render.naming import display_name, namesake_notes, short_name
from docgen.render.placement import SCOPE_KINDS, public_parent
from docgen.render.topics import page_hierarchy, top_topics
from docgen.render.views.crumbs import INDEX_TITLES, index_title, to_index
from docgen.render.views.draft import Draft
from docgen.render.views.inheritance import class_behind
from docgen.render.views.kernels import kernel_tree
from docgen.render.views.model import NOTHING, Link, PageView, TreeRow
from docgen.render.views.trees import Describe, flatten

_NAMES_ON_ONE_PAGE = 1500


def index_sizes(context: Context) -> dict[str, int]:
    """The indexes that are not empty, in the order of the navigation, each with its count if it has one."""
    listings = context.listings
    sizes = {
        "pages": len(context.docs.pages().keys() - {MAIN_PAGE}),
        "groups": len(context.docs.groups()),
        **{name: len(ids) for name, ids in listings.subjects().items()},
        "kernels": sum(map(bool, map(context.urls.symbol, context.kernel_paths.kernels()))),
        "files": len(listings.paths()),
    }
    uncounted = {"hierarchy": bool(listings.derived_classes()), "symbols": bool(listings.initials()), "files": True}
    return {name: sizes.get(name, 0) for name in INDEX_TITLES if sizes.get(name) or uncounted.get(name)}


def offered_indexes(context: Context) -> dict[str, int]:
    """Those that the navigation and the landing page lead to. The others keep their pages, for the breadcrumbs."""
    parts = {"files": "file_index", "namespaces": "namespace_index"}
    return {name: size for name, size in index_sizes(context).items() if parts.get(name) not in context.settings.omit}


def index_page(draft: Draft, name: str) -> PageView:
    """`name` is that of an index, or `symbols/` and an initial."""
    if name.startswith("symbols"):
        return _symbol_index(draft, name.partition("/")[2])
    trees = {
        "files": _file_tree,
        "hierarchy": _hierarchy,
        "groups": _group_tree,
        "pages": _page_tree,
        "kernels": kernel_tree,
    }
    tree = trees[name](draft) if name in trees else _scope_tree(draft, draft.context.listings.subjects()[name])
    return PageView("tree", index_title(name, draft.settings), tree=tree)


def _describer(draft: Draft, ids: Iterable[str], name: Callable[[Symbol], str]) -> Describe:
    notes = namesake_notes(map(draft.index.outlines.symbol, ids))

    def describe(id: str) -> tuple[Link, str, Markup]:
        symbol = draft.index.outlines.symbol(id)
        return Link(name(symbol), draft.href(id), notes.get(id, "")), symbol.kind, draft.prose(draft.docs.brief(id))

    return describe


def _scope_tree(draft: Draft, ids: list[str]) -> list[TreeRow]:
    """The symbols under the scopes in which users find them, with namespaces and modules first."""
    children: dict[str | None, dict[str, tuple[bool, str]]] = {}
    exposures: dict[str, int] = {}
    for id in ids:
        node: str | None = id
        exposure = EXTERNAL
        while node:
            symbol = draft.index.outlines.symbol(node)
            own, parent = exposure_of(symbol, draft.docs), public_parent(symbol, draft.index)
            # A scope that holds nothing public of this list is no more exposed than what it holds.
            exposure = own if node == id else max(own, exposure) if symbol.kind in SCOPE_KINDS else min(own, exposure)
            exposures[node] = min(exposure, exposures.get(node, exposure))
            children.setdefault(parent, {})[node] = symbol.kind not in SCOPE_KINDS, short_name(symbol).casefold()
            node = parent
    ordered = {parent: sorted(own, key=own.__getitem__) for parent, own in children.items()}
    describe = _describer(draft, ids, short_name)
    return flatten(ordered.get(None, ()), lambda id: ordered.get(id, ()), describe, exposures.__getitem__)


def _hierarchy(draft: Draft) -> list[TreeRow]:
    """A base from outside the project is a root without a link. A base is as exposed as any class below it."""
    derived: dict[str, list[str]] = {}
    bases: dict[str, list[str]] = {}
    external: dict[str, str] = {}
    for symbol in map(draft.index.outlines.symbol, draft.context.listings.derived_classes()):
        for base in symbol.bases:
            target = class_behind(draft.index, base.target)
            parent = target.id if target and draft.urls.is_named(target.id) else ""
            if not parent:
                name = display_name(target) if target else base.text.partition("<")[0]
                external[parent := f"\0{name}"] = name
            if parent != symbol.id:
                derived.setdefault(parent, []).append(symbol.id)
                bases.setdefault(symbol.id, []).append(parent)
    classes = {id: draft.index.outlines.symbol(id) for id in (*derived, *bases) if id not in external}
    exposures: dict[str, int] = {}
    for exposure, id in sorted((exposure_of(symbol, draft.docs), id) for id, symbol in classes.items()):
        for node in (ancestry := [id]):
            if node not in exposures:
                exposures[node] = exposure
                ancestry += bases.get(node, ())
    describe = _describer(draft, classes, display_name)
    names = {node: external.get(node) or display_name(classes[node]) for node in derived.keys() - bases.keys()}
    return flatten(
        sorted(names, key=lambda node: (names[node].casefold(), node)),
        lambda node: derived.get(node, ()),
        lambda node: (Link(external[node]), "external", NOTHING) if node in external else describe(node),
        exposures.__getitem__,
    )


def _file_tree(draft: Draft) -> list[TreeRow]:
    directories = draft.context.listings.directories()

    def contents(path: str) -> list[str]:
        return [entry for entries in directories.get(path, ()) for entry in entries]

    def describe(path: str) -> tuple[Link, str, Markup]:
        if path in directories:
            kind, url, doc = "directory", draft.urls.directory(path), draft.docs.of_directory(path)
        else:
            kind, url, doc = "file", draft.urls.file(path), draft.docs.of_file(path)
        return Link(path.rpartition("/")[2], ROOT + url), kind, draft.prose(doc.brief)

    return flatten(contents(""), contents, describe, draft.context.listings.path_exposure)


def _group_tree(draft: Draft) -> list[TreeRow]:
    groups = draft.docs.groups()

    def describe(name: str) -> tuple[Link, str, Markup]:
        link = Link(groups[name].title, ROOT + draft.urls.group(name))
        return link, "topic", draft.prose(draft.docs.of_group(name).brief)

    return flatten(top_topics(groups), lambda name: groups[name].subgroups, describe)


def _page_tree(draft: Draft) -> list[TreeRow]:
    pages = draft.docs.pages()
    outline = page_hierarchy(pages)

    def describe(node: str) -> tuple[Link, str, Markup]:
        link = Link(pages[node].title, ROOT + draft.urls.page(node)) if node in pages else Link(node[1:])
        return link, "page", NOTHING

    return flatten(outline[""], outline.__getitem__, describe)


def _symbol_index(draft: Draft, initial: str) -> PageView:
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
        (name, _bearers(list(entries)))
        for one in chosen
        for name, entries in groupby(listings.names(one), key=lambda entry: entry[0])
    ]
    title = INDEX_TITLES["symbols"]
    if not initial:
        return PageView("names", title, cards=letters, names=names)
    return PageView(
        "names", f"{title}: {_letter(initial)}", crumbs=[to_index(draft, "symbols")], cards=letters, names=names
    )


def _bearers(entries: list[Name]) -> list[Link]:
    """Each under its scope, with its file where that alone tells it from another."""
    scopes = Counter(scope for _, _, scope, _, _ in entries)
    links = []
    for _, exposure, scope, path, url in entries:
        file = path.rpartition("/")[2]
        links.append(Link(scope or file, ROOT + url, file if scope and scopes[scope] > 1 else "", mark=mark(exposure)))
    return links


def _letter(initial: str) -> str:
    return "Other" if initial == OTHER_INITIALS else initial.upper()
