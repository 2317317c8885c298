"""File Reference, source and directory pages."""

from collections.abc import Callable

from markupsafe import Markup

from docgen.model.doc import Doc
from docgen.model.files import File, Include
from docgen.model.symbols import RECORD_KINDS, Kind, Language, Symbol
from docgen.render.anchors import assign_anchors, plain_anchor
from docgen.render.exposure import mark
from docgen.render.highlight import Span, highlight
from docgen.render.markup import ROOT, clip
from docgen.render.naming import condition_label, display_name, is_python, shared_condition
from docgen.render.placement import SCOPE_KINDS, has_page
from docgen.render.views.code import CodeListings
from docgen.render.views.crumbs import path_crumbs
from docgen.render.views.diagrams import directory_figures, file_figures
from docgen.render.views.draft import Draft
from docgen.render.views.members import Members
from docgen.render.views.model import Link, PageView, Row
from docgen.render.views.outline import prose_outline
from docgen.render.views.subjects import is_short, source_actions, with_enumerators
from docgen.render.views.summaries import link_row, scope_summaries, scoped_names, summary, symbol_row

_FREE_KINDS = (Kind.FUNCTION, Kind.VARIABLE, Kind.MACRO)


def file_page(draft: Draft, path: str) -> PageView:
    """Lists all that the file declares or defines, and documents those of its declarations that are in no group."""
    file = draft.index.file(path)
    symbols = sorted(draft.shown(draft.index.symbols_in(path)), key=lambda symbol: _line_in(symbol, path))
    listed = [symbol for symbol in symbols if has_page(symbol) or _is_at_file_scope(draft, symbol)]
    documented = [symbol for symbol in listed if draft.documents(symbol)]
    draft.exposure = draft.docs.interface.of_file(path)
    members = [symbol for symbol in symbols if symbol.kind not in SCOPE_KINDS]
    draft.condition = shared_condition(members)
    draft.moved_anchors = _moved_anchors(draft, path, listed)
    module = next((symbol for symbol in listed if symbol.kind is Kind.MODULE), None)
    names = scoped_names(listed)
    doc = draft.docs.of_file(path)
    brief = doc.brief or (draft.docs.brief(module.id) if module and file.language is Language.PYTHON else ())
    includes = [] if "file_includes" in draft.settings.omit else file.includes
    return PageView(
        "file",
        path.rpartition("/")[2],
        "File Reference",
        mark=mark(draft.exposure),
        crumbs=path_crumbs(draft, path),
        brief=draft.prose(brief),
        member_condition=condition_label(members[0], draft.condition) if members else "",
        actions=source_actions(draft, path),
        include=Markup("\n".join(dict.fromkeys(_include_line(draft, file, include) for include in includes))),
        diagrams=file_figures(draft, file),
        summaries=[
            *scope_summaries(draft, listed, lambda symbol: names.get(symbol.id) or display_name(symbol)),
            *summary(draft, "Member Definitions", _defined_members(draft, symbols, path)),
        ],
        text=draft.prose(doc.body, top_heading=3),
        text_first=is_short(doc),
        text_outline=prose_outline(doc.body),
        details=Members(draft).details(documented, in_class=False, scoped_names=names),
        symbol_ids=with_enumerators(draft, documented),
    )


def source_page(draft: Draft, path: str) -> PageView:
    """The file's text."""
    repository = draft.repository(path)
    reference = Link("File Reference", ROOT + draft.urls.file(path))
    name = path.rpartition("/")[2]
    return PageView(
        "source",
        name,
        "Source",
        crumbs=[*path_crumbs(draft, path), reference._replace(text=name)],
        actions=[reference, Link("Repository", repository)] if repository else [reference],
        code=CodeListings(draft).source(draft.index.file(path)),
        symbol_ids=[symbol.id for symbol in draft.index.symbols_in(path)],
    )


def directory_page(draft: Draft, path: str) -> PageView:
    """What is in a directory."""
    docs, urls = draft.docs, draft.urls
    directories, files = draft.context.listings.directory(path)
    doc = docs.of_directory(path)
    exposure = draft.context.listings.path_exposure

    def rows(paths: list[str], url: Callable[[str], str], doc_of: Callable[[str], Doc]) -> list[Row]:
        return [
            link_row(draft, _base(one), url(one), doc_of(one).brief, mark(exposure(one), exposure(path)))
            for one in sorted(paths, key=exposure)
        ]

    return PageView(
        "directory",
        _base(path),
        "Directory Reference",
        mark=mark(exposure(path)),
        crumbs=path_crumbs(draft, path),
        brief=draft.prose(doc.brief),
        diagrams=directory_figures(draft, path),
        symbol_ids=[],
        summaries=[
            *summary(draft, "Directories", rows(directories, urls.directory, docs.of_directory)),
            *summary(draft, "Files", rows(files, urls.file, docs.of_file)),
        ],
        text_first=is_short(doc),
        text=draft.prose(doc.body, top_heading=3),
        text_outline=prose_outline(doc.body),
    )


def _base(path: str) -> str:
    return path.rpartition("/")[2]


def _moved_anchors(draft: Draft, path: str, listed: list[Symbol]) -> dict[str, dict[str, str]]:
    """For each symbol that a group or a class documents, its anchors here and where they lead."""
    adopted = assign_anchors((symbol, symbol.name) for symbol in listed if _is_adopted(draft, symbol))
    anchors = adopted | draft.urls.anchors("file", path)
    taken = {*anchors.values(), *(plain_anchor(symbol.name) for symbol in listed if draft.documents(symbol))}
    moved = {}
    for symbol in listed:
        if symbol.id in anchors and not draft.documents(symbol):
            ids = with_enumerators(draft, [symbol])
            moved[symbol.id] = {anchors[id]: draft.href(id) for id in ids if id in anchors}
            if (name := plain_anchor(symbol.name)) not in taken:
                taken.add(name)
                moved[symbol.id][name] = draft.href(symbol.id)
    return moved


def _line_in(symbol: Symbol, path: str) -> int:
    return next((place.line for place in symbol.locations if place.file == path), 0)


def _is_at_file_scope(draft: Draft, symbol: Symbol) -> bool:
    return (
        symbol.parent is None
        or draft.index.outlines.symbol(symbol.parent).kind in SCOPE_KINDS
        or _is_adopted(draft, symbol)
    )


def _is_adopted(draft: Draft, symbol: Symbol) -> bool:
    """Whether `@memberof` has made it a member of a class."""
    parent = draft.index.outlines.symbol(symbol.parent) if symbol.parent and not is_python(symbol) else None
    return (
        parent is not None
        and parent.kind in RECORD_KINDS
        and symbol.kind in _FREE_KINDS
        and not symbol.qualified_name.startswith(f"{parent.qualified_name}::")
    )


def _defined_members(draft: Draft, symbols: list[Symbol], path: str) -> list[Row]:
    """The members that the file defines for classes declared elsewhere."""
    return [
        symbol_row(draft, symbol, f"{draft.index.outlines.symbol(symbol.parent).name}::{symbol.name}")
        for symbol in symbols
        if symbol.parent
        and symbol.locations[0].file != path
        and not (has_page(symbol) or is_python(symbol) or _is_at_file_scope(draft, symbol))
    ]


def _include_line(draft: Draft, file: File, include: Include) -> str:
    text = f"{'import' if file.language is Language.PYTHON else '#include'} {clip(include.spelling, 400)}"
    name = include.spelling.strip('<>"')
    start = text.rfind(name)
    spans = [Span(start, start + len(name), ROOT + draft.urls.file(include.target))] if include.target else []
    return highlight(text, spans, file.language)
