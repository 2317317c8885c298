"""Class Reference pages."""

from markupsafe import Markup

from docgen.model.relations import grouped
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.render.highlight import Span, highlight
from docgen.render.markup import ROOT
from docgen.render.naming import condition_label, file_of, is_python, scope_name, shared_condition, short_name
from docgen.render.placement import has_page
from docgen.render.views.diagrams import class_figures
from docgen.render.views.draft import Draft
from docgen.render.views.inheritance import Ancestor, inherited_members
from docgen.render.views.members import Members
from docgen.render.views.model import NOTHING, Inherited, Link, PageView, Summary
from docgen.render.views.sections import Title, class_title, section_anchor
from docgen.render.views.subjects import is_short, source_actions, subject_page
from docgen.render.views.summaries import in_summary_order, split_member_groups, summary, symbol_rows, table

_INHERITED_IN_PAGE = 16

_Inheritance = list[tuple[Ancestor, Symbol, str]]


def class_page(draft: Draft, record: Symbol) -> PageView:
    """A class, a struct, a union or a concept."""
    members = Members(draft)
    children = draft.shown(draft.index.children(record.id))
    page = subject_page(draft, record, children, "class", _kind_title(record))
    doc = draft.docs.of(record.id)
    page.brief, page.text_first = draft.prose(doc.brief), is_short(doc)
    draft.condition = shared_condition(children) or record.condition or ""
    page.condition = condition_label(record, record.condition)
    page.member_condition = condition_label(record, draft.condition, record.condition or "")
    page.subject = members.member(record, top_heading=3)
    for place in record.locations[:1]:
        page.actions = source_actions(draft, place.file, place.line)
    omitted = draft.settings.omit
    page.include = NOTHING if "class_include" in omitted else _include_line(draft, record)
    page.diagrams = [] if record.kind is Kind.CONCEPT else class_figures(draft, record)
    inherited = _visible_inherited(draft, record)
    page.summaries = _summaries(draft, record, children, inherited)
    page.details = members.details([child for child in children if not has_page(child)], in_class=True)
    files = dict.fromkeys(place.file for symbol in (record, *children) for place in symbol.locations)
    if files and "class_files" not in omitted:
        page.relations = [draft.link_list("Generated from", [draft.to_file(path) for path in files])]
    page.all_members = _all_members(draft, children, inherited)
    if page.all_members:
        page.actions = [*page.actions, Link("All members", "#section-all-members")]
    return page


def _all_members(draft: Draft, own: list[Symbol], inherited: _Inheritance) -> list[Link]:
    """By name, with the base that each comes from. Overloads are one entry."""
    members = [*(("", member) for member in own), *((base.symbol.name, member) for base, member, _ in inherited)]
    hrefs = {(member.name, base): draft.href(member.id) for base, member in reversed(members)}
    links = [Link(name, href, base) for (name, base), href in hrefs.items()]
    return sorted(links, key=lambda link: (link.text.lstrip("~").casefold(), link))


def _kind_title(record: Symbol) -> str:
    if is_python(record):
        return "Enum Reference" if record.kind is Kind.ENUM else "Class Reference"
    is_template = record.declaration.is_template and record.kind is not Kind.CONCEPT
    return f"{record.kind.title()} {'Template ' if is_template else ''}Reference"


def _include_line(draft: Draft, record: Symbol) -> Markup:
    """What a user writes to get at the class."""
    if is_python(record):
        return _import_line(draft, record)
    file = draft.index.find_file(file_of(record))
    file = file and draft.index.file(draft.context.public_api.header_for(file.path))
    if file is None or file.include_as is None:
        return NOTHING
    text = f'#include "{file.include_as}"'
    span = Span(len('#include "'), len(text) - 1, ROOT + draft.urls.file(file.path))
    return Markup(highlight(text, [span], file.language))


def _import_line(draft: Draft, record: Symbol) -> Markup:
    module, name = scope_name(record), short_name(record)
    modules = [symbol for symbol in draft.index.outlines.named(module) if symbol.kind is Kind.MODULE]
    if not modules:
        return NOTHING
    span = Span(len("from "), len(f"from {module}"), draft.href(modules[0].id))
    return Markup(highlight(f"from {module} import {name}", [span], record.language))


def _visible_inherited(draft: Draft, record: Symbol) -> _Inheritance:
    def is_shown(member: Symbol) -> bool:
        return draft.urls.symbol(member.id) is not None

    return [
        (base, member, access)
        for base, member, access in inherited_members(draft.index, record, is_shown)
        if is_shown(member) and (access != "private" or draft.settings.private_members is True)
    ]


def _summaries(draft: Draft, record: Symbol, children: list[Symbol], inheritance: _Inheritance) -> list[Summary]:
    ungrouped, member_groups = split_member_groups(draft, children)
    own = grouped((class_title(child, child.access), child) for child in ungrouped)
    inherited: dict[Title, dict[tuple[Link, bool], list[Symbol]]] = {}
    for base, member, access in inheritance:
        link = Link(base.name, draft.href(base.symbol.id))
        inherited.setdefault(class_title(member, access), {}).setdefault((link, base.certain), []).append(member)
    summaries = [
        Summary(
            title[1],
            section_anchor(title[1]),
            table(draft, symbol_rows(draft, in_summary_order(draft, own.get(title, ())))),
            [_inherited(draft, *base, members) for base, members in inherited.get(title, {}).items()],
        )
        for title in sorted({*own, *inherited})
    ]
    return [
        *summaries,
        *member_groups,
        *_non_members(draft, "Friends", _friends(draft, record)),
        *_non_members(draft, "Related Symbols", draft.docs.related(record.id)),
    ]


def _friends(draft: Draft, record: Symbol) -> list[str]:
    omitted = RECORD_KINDS if "friend_classes" in draft.settings.omit else ()
    return [id for id in record.friends if draft.index.outlines.symbol(id).kind not in omitted]


def _inherited(draft: Draft, base: Link, certain: bool, members: list[Symbol]) -> Inherited:
    rows = symbol_rows(draft, members)
    return Inherited(base, len(rows), table(draft, rows, _INHERITED_IN_PAGE), certain)


def _non_members(draft: Draft, title: str, ids: list[str]) -> list[Summary]:
    return summary(draft, title, symbol_rows(draft, [draft.index.outlines.symbol(id) for id in dict.fromkeys(ids)]))
