"""Summary tables: a row for each member, with its brief."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from markupsafe import Markup

from docgen.model.doc import MemberGroup, Nodes
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.render.exposure import exposure_of
from docgen.render.markup import ROOT, clip, escape
from docgen.render.naming import is_python, namesake_notes, scope_name
from docgen.render.placement import SCOPE_KINDS, has_page, main_variant
from docgen.render.views.draft import Draft
from docgen.render.views.model import NOTHING, Row, Summary, Table
from docgen.render.views.sections import in_order, scope_title, section_anchor
from docgen.render.views.signatures import summary_signature

_ROWS_IN_PAGE = 1000
_ENUMERATORS = 12
_LONGEST_VALUE = 40
_KEYWORDS = RECORD_KINDS | SCOPE_KINDS | {Kind.CONCEPT, Kind.ENUM}


def symbol_row(draft: Draft, symbol: Symbol, name: str = "", note: str = "") -> Row:
    """A type or a scope is named; any other member shows its signature."""
    name = name or symbol.name
    is_merged = symbol.variants and not has_page(symbol)
    label = f"{len(symbol.variants) + 1} variants" if is_merged else draft.condition_label(symbol, symbol.condition)
    labels = [word for word in dict.fromkeys((note, label)) if word]
    if draft.docs.deprecated(symbol.id):
        labels.append("deprecated")
    brief = draft.prose(draft.docs.brief(symbol.id) or draft.docs.brief(main_variant(symbol, draft.index).id))
    if symbol.kind not in _KEYWORDS:
        head, lead, entry = summary_signature(draft, symbol, name)
        return Row(lead, _moved(draft, symbol) + entry + _short_value(symbol), brief, labels, head, draft.mark(symbol))
    entry = _moved(draft, symbol) + _name(draft.href(symbol.id), name)
    if not has_page(symbol):
        entry += _enumerators(draft, symbol)
    keyword = "class" if is_python(symbol) and symbol.kind is Kind.ENUM else symbol.kind
    return Row(Markup(keyword), entry, brief, labels, mark=draft.mark(symbol))


def symbol_rows(
    draft: Draft, symbols: Sequence[Symbol], name_of: Callable[[Symbol], str] = lambda symbol: symbol.name
) -> list[Row]:
    """Public ones first. Variants share a row, and namesakes show their files."""
    listed = [family[0] for family in variant_families(draft, symbols)]
    notes = namesake_notes(listed)
    listed.sort(key=lambda symbol: max(exposure_of(symbol, draft.docs), draft.exposure))
    return [symbol_row(draft, symbol, name_of(symbol), notes.get(symbol.id, "")) for symbol in listed]


def variant_families(draft: Draft, symbols: Sequence[Symbol]) -> list[list[Symbol]]:
    """The symbols in their order, each with its `#if` variants among them. The main variant comes first."""
    families: dict[str, list[Symbol]] = {}
    for symbol in symbols:
        main = main_variant(symbol, draft.index).id
        family = families.setdefault(main, [])
        family.insert(0 if symbol.id == main else len(family), symbol)
    return list(families.values())


def link_row(draft: Draft, name: str, url: str, brief: Nodes, mark: str = "") -> Row:
    """A file, a directory, a group or a page."""
    return Row(NOTHING, _name(ROOT + url, name), draft.prose(brief), mark=mark)


def table(draft: Draft, rows: Sequence[Row], in_page: int = _ROWS_IN_PAGE) -> Table:
    """A very long table leaves its end to load on demand, unless links lead to its rows."""
    if len(rows) <= in_page + in_page // 2 or draft.moved_anchors:
        return Table(rows)
    render = draft.partial("summary").table
    return Table(rows[:in_page], draft.on_demand(rows[in_page:], lambda *rest: render(Table(*rest))))


def summary(draft: Draft, title: str, rows: Sequence[Row]) -> list[Summary]:
    """One summary, or none if it would be empty."""
    return [Summary(title, section_anchor(title), table(draft, rows))] if rows else []


def in_summary_order(draft: Draft, symbols: Sequence[Symbol]) -> Sequence[Symbol]:
    """As they come, unless the setting `sort` has them by name."""
    return sorted(symbols, key=lambda one: one.name.casefold()) if "summaries" in draft.settings.sort else symbols


def scope_summaries(
    draft: Draft, symbols: Sequence[Symbol], name_of: Callable[[Symbol], str] = lambda symbol: symbol.name
) -> list[Summary]:
    """The summaries of a file, a namespace, a module or a group."""
    ungrouped, summaries = split_member_groups(draft, symbols)
    return [
        Summary(title, section_anchor(title), table(draft, symbol_rows(draft, in_summary_order(draft, own), name_of)))
        for title, own in in_order(ungrouped, scope_title).items()
    ] + summaries


def scoped_names(listed: Sequence[Symbol]) -> dict[str, str]:
    """By id, the names of those that have no page, without the namespaces that they all share."""
    members = [symbol for symbol in listed if not has_page(symbol)]
    scopes = {one.id: scope.split("::") for one in members if not is_python(one) and (scope := scope_name(one))}
    levels = zip(*scopes.values(), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return {symbol.id: "::".join([*scopes.get(symbol.id, [])[shared:], symbol.name]) for symbol in members}


def split_member_groups(draft: Draft, symbols: Sequence[Symbol]) -> tuple[list[Symbol], list[Summary]]:
    """The symbols outside any `@name` group, and a summary for each such group."""
    ungrouped: list[Symbol] = []
    groups: dict[MemberGroup, list[Symbol]] = {}
    for symbol in symbols:
        group = draft.docs.member_group(symbol.id)
        (groups.setdefault(group, []) if group and group.title else ungrouped).append(symbol)
    summaries = []
    anchors: set[str] = set()
    for number, (group, members) in enumerate(groups.items(), 1):
        anchor = section_anchor(f"group {group.title}")
        anchor += f"-{number}" if anchor in anchors else ""
        anchors.add(anchor)
        rows = table(draft, symbol_rows(draft, members))
        summaries.append(Summary(group.title, anchor, rows, text=draft.prose(draft.docs.of_member_group(group).body)))
    return ungrouped, summaries


def _name(href: str, name: str) -> Markup:
    return Markup(f'<a class="dg-name" href="{href}">{escape(clip(name, 400))}</a>')


def _moved(draft: Draft, symbol: Symbol) -> Markup:
    """`targets.js` follows these. Without scripts, a link to one lands on the row."""
    if not draft.moved_anchors:
        return NOTHING
    ids = (symbol.id, *symbol.variants)
    anchors = {anchor: href for id in ids for anchor, href in draft.moved_anchors.get(id, {}).items()}
    return Markup("".join(f'<span id="{anchor}" data-to="{href}"></span>' for anchor, href in anchors.items()))


def _short_value(symbol: Symbol) -> str:
    value = symbol.declaration.initializer
    if not 0 < len(value) <= _LONGEST_VALUE or symbol.declaration.text.endswith(value):
        return ""
    return f" {value}" if symbol.kind is Kind.MACRO else f" = {value}"


def _enumerators(draft: Draft, enum: Symbol) -> Markup:
    values = draft.shown(draft.index.children(enum.id))
    links = [f'<a href="{draft.href(value.id)}">{escape(value.name)}</a>' for value in values[:_ENUMERATORS]]
    links += ["…"] * (len(values) > _ENUMERATORS)
    return Markup(f" {{ {', '.join(links)} }}") if links else NOTHING
