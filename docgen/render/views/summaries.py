"""Summary tables: a row for each member, with its brief."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from markupsafe import Markup

from docgen.model.doc import MemberGroup, Nodes
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.render.markup import ROOT, clip, escape
from docgen.render.naming import condition_label, is_python, scope_name
from docgen.render.placement import SCOPE_KINDS, has_page
from docgen.render.views.draft import Draft
from docgen.render.views.model import NOTHING, Row, Summary, Table
from docgen.render.views.sections import in_order, scope_title, section_anchor
from docgen.render.views.signatures import summary_signature

_ROWS_IN_PAGE = 1000
_ENUMERATORS = 12
_LONGEST_VALUE = 40
_KEYWORDS = RECORD_KINDS | SCOPE_KINDS | {Kind.CONCEPT, Kind.ENUM}


def symbol_row(draft: Draft, symbol: Symbol, name: str = "") -> Row:
    """A type or a scope is named; any other member shows its signature."""
    name = name or symbol.name
    labels = [condition_label(symbol, symbol.condition)] if symbol.condition else []
    if draft.docs.deprecated(symbol.id):
        labels.append("deprecated")
    brief = draft.prose(draft.docs.brief(symbol.id))
    if symbol.kind not in _KEYWORDS:
        head, lead, entry = summary_signature(draft, symbol, name)
        return Row(lead, _moved(draft, symbol) + entry + _short_value(symbol), brief, labels, head)
    entry = _moved(draft, symbol) + _name(draft.href(symbol.id), name)
    if not has_page(symbol):
        entry += _enumerators(draft, symbol)
    return Row(Markup("class" if is_python(symbol) and symbol.kind is Kind.ENUM else symbol.kind), entry, brief, labels)


def link_row(draft: Draft, lead: str, name: str, url: str, brief: Nodes) -> Row:
    """A file, a directory, a group or a page."""
    return Row(Markup(lead), _name(ROOT + url, name), draft.prose(brief))


def table(draft: Draft, rows: Sequence[Row], in_page: int = _ROWS_IN_PAGE) -> Table:
    """A very long table leaves its end to load on demand, unless links lead to its rows."""
    if len(rows) <= in_page + in_page // 2 or draft.moved_anchors:
        return Table(rows)
    render = draft.partial("summary").table
    return Table(rows[:in_page], draft.on_demand(rows[in_page:], lambda *rest: render(Table(*rest))))


def summary(draft: Draft, title: str, rows: Sequence[Row]) -> list[Summary]:
    """One summary, or none if it would be empty."""
    return [Summary(title, section_anchor(title), table(draft, rows))] if rows else []


def scope_summaries(
    draft: Draft, symbols: Sequence[Symbol], name_of: Callable[[Symbol], str] = lambda symbol: symbol.name
) -> list[Summary]:
    """The summaries of a file, a namespace, a module or a group."""
    ungrouped, summaries = split_member_groups(draft, symbols)
    return [
        Summary(title, section_anchor(title), table(draft, [symbol_row(draft, one, name_of(one)) for one in own]))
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
        rows = table(draft, [symbol_row(draft, member) for member in members])
        summaries.append(Summary(group.title, anchor, rows, text=draft.prose(draft.docs.of_member_group(group).body)))
    return ungrouped, summaries


def _name(href: str, name: str) -> Markup:
    return Markup(f'<a class="dg-name" href="{href}">{escape(clip(name, 400))}</a>')


def _moved(draft: Draft, symbol: Symbol) -> Markup:
    """`targets.js` follows these. Without scripts, a link to one lands on the row."""
    anchors = draft.moved_anchors.get(symbol.id, {})
    return Markup("".join(f'<span id="{anchor}" data-to="{href}"></span>' for anchor, href in anchors.items()))


def _short_value(symbol: Symbol) -> str:
    if not 0 < len(symbol.value) <= _LONGEST_VALUE or symbol.signature.endswith(symbol.value):
        return ""
    return f" {symbol.value}" if symbol.kind is Kind.MACRO else f" = {symbol.value}"


def _enumerators(draft: Draft, enum: Symbol) -> Markup:
    values = draft.shown(draft.index.children(enum.id))
    links = [f'<a href="{draft.href(value.id)}">{escape(value.name)}</a>' for value in values[:_ENUMERATORS]]
    links += ["…"] * (len(values) > _ENUMERATORS)
    return Markup(f" {{ {', '.join(links)} }}") if links else NOTHING
