"""Referenced by: counted, grouped by class or file, folded, with tests apart."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Symbol
from docgen.project.file_roles import is_test
from docgen.render.filters import CANDIDATE
from docgen.render.markup import ROOT, clip, escape
from docgen.render.naming import display_name, is_python
from docgen.render.views.draft import Draft
from docgen.render.views.model import NOTHING, More, Users

_SHOWN = 6
_IN_PAGE = 24
_FURTHER_SITES = 4
_EXCERPT = 120


class _User(NamedTuple):
    """A symbol, or a file's code outside any symbol. The fields are in the order of the list."""

    is_candidate: bool
    group: str
    group_href: str
    name: str
    href: str
    sites: list[Reference]


class ReferencedBy:
    """Makes the lists of one page."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._names: dict[str, tuple[str, str, str, str]] = {}
        self._files: dict[str, tuple[str, str, Sequence[str]]] = {}

    def of(self, symbol: Symbol, open: bool = True) -> list[Users]:
        """Direct users first. The variants of a symbol share their users."""
        index = self._draft.index
        if not self._draft.settings.references:
            return []
        ids = [symbol.id, *symbol.variants]
        uses = [use for id in ids for use in index.references_to(id) if use.source not in ids or use.kind == "call"]
        if symbol.kind in RECORD_KINDS:  # That its own members name a class is no news.
            members = {member.id for member in index.children(symbol.id)}
            uses = [use for use in uses if use.source not in members]
        if not uses and not symbol.overrides:
            return []
        bindings = [use.source for use in uses if use.kind is ReferenceKind.BINDING]
        from_python = [use for binding in dict.fromkeys(bindings) for use in index.references_to(binding)]
        through_base = index.callers_through_base(symbol.id) if symbol.overrides else []
        apart = not (symbol.locations and is_test(symbol.locations[0].file))
        parts = [
            self._part("Referenced by", [use for use in uses if not (apart and is_test(use.file))], open),
            self._part("Referenced from Python by", from_python, open),
            self._part("Called through a base class by", through_base, open=False, inherited=True),
            self._part("Referenced in tests by", [use for use in uses if apart and is_test(use.file)], open=False),
        ]
        return [part for part in parts if part]

    def _part(self, title: str, uses: Sequence[Reference], open: bool, inherited: bool = False) -> Users | None:
        """A list that starts closed has only its head in the page.

        A `inherited` list belongs to other symbols, and leaves its end to them: each override would repeat it.
        """
        if not uses:
            return None
        draft = self._draft
        users = self._users(uses)
        shown = _SHOWN if len(users) > _SHOWN + 2 else len(users)
        in_page = _IN_PAGE if open else shown
        folded, rest = users[shown:in_page], users[in_page:]
        owners = dict.fromkeys(use.target for use in uses) if inherited and rest else ()
        return Users(
            title,
            len(users),
            open,
            self._list(users[:shown]),
            self._list(folded) if folded else NOTHING,
            len(users) - shown,
            None if inherited else draft.on_demand(rest, self._further),
            [draft.to_symbol(draft.index.symbol(owner)) for owner in owners],
        )

    def _users(self, uses: Iterable[Reference]) -> list[_User]:
        sites: dict[str, list[Reference]] = {}
        for use in uses:
            sites.setdefault(use.source or f"\0{use.file}", []).append(use)
        users = []
        for own in sites.values():
            if len(own) > 1:
                own.sort(key=lambda use: (not use.exact, use.kind != "call", use.file, use.line))
            users.append(_User(not own[0].exact, *self._describe(own[0]), own))
        return sorted(users, key=lambda user: user[:5])

    def _describe(self, use: Reference) -> tuple[str, str, str, str]:
        """The name and link of the user's group, then its own; the names escaped."""
        draft = self._draft
        if not use.source:
            return escape(draft.shown_path(use.file)), ROOT + draft.urls.file(use.file), "", ""
        if use.source not in self._names:
            source = draft.index.symbol(use.source)
            parent = draft.index.symbol(source.parent) if source.parent else None
            if parent and (parent.kind in RECORD_KINDS or is_python(parent)):
                group, group_href = display_name(parent), draft.href(parent.id)
            else:
                group, group_href = draft.to_file(use.file)[:2]
            name = source.name + ("()" if source.kind in CALLABLE_KINDS else "")
            href = draft.href(source.id) if draft.urls.symbol(source.id) else ""  # Else the call site says it all.
            self._names[use.source] = escape(group), group_href, escape(name), href
        return self._names[use.source]

    def _further(self, users: Sequence[_User], more: More | None) -> str:
        return str(self._list(users) + self._draft.partial("links").more_button(more))

    def _list(self, users: Sequence[_User]) -> Markup:
        """Not a template: a large site has hundreds of thousands of these entries."""
        html = ['<dl class="dg-users">']
        for (group, href), members in groupby(users, key=lambda user: user[1:3]):
            html.append(f'<dt><a href="{href}">{group}</a></dt>')
            html += map(self._entry, members)
        html.append("</dl>")
        return Markup("".join(html))

    def _entry(self, user: _User) -> str:
        site = user.sites[0]
        source, file_name, lines = self._file(site.file)
        name = f'<a href="{user.href}">{user.name}</a>' if user.href else user.name or "<i>file scope</i>"
        if user.is_candidate:
            name += CANDIDATE
        place = "line " if user.group.endswith(file_name) else f"{file_name}:"
        places = f'<a href="{source}{self._line_anchor(site.line)}">{place}{site.line}</a>'
        if len(user.sites) > 1:
            places += self._further_sites(site, user.sites, source)
        quote = f"<samp>{_excerpt(lines[site.line - 1], site)}</samp>" if 0 < site.line <= len(lines) else ""
        return f"<dd>{name}<small>{places}</small>{quote}</dd>"

    def _further_sites(self, first: Reference, sites: list[Reference], source: str) -> str:
        lines = sorted({site.line for site in sites if site.file == first.file} - {first.line})
        links = "".join(f', <a href="{source}{self._line_anchor(line)}">{line}</a>' for line in lines[:_FURTHER_SITES])
        return links + (f" +{len(lines) - _FURTHER_SITES}" if len(lines) > _FURTHER_SITES else "")

    def _line_anchor(self, line: int) -> str:
        return f"#L{line}" if self._draft.settings.source_pages else ""

    def _file(self, path: str) -> tuple[str, str, Sequence[str]]:
        if path not in self._files:
            draft = self._draft
            quotes_code = draft.settings.source_pages or draft.settings.inline_bodies
            lines = draft.index.lines(path) if quotes_code else ()
            self._files[path] = ROOT + draft.urls.source(path), escape(path.rpartition("/")[2]), lines
        return self._files[path]


def _excerpt(line: str, site: Reference) -> str:
    """The line of code, cut to a width around the name, which stands out."""
    start, end = site.column, site.column + min(site.length, _EXCERPT)
    before = line[max(0, start - 4 * _EXCERPT) : start].lstrip()
    after = line[end : end + _EXCERPT].rstrip()
    if len(before) > _EXCERPT // 2:
        before = f"…{before[-_EXCERPT // 2 :]}"
    after = clip(after, _EXCERPT - len(before))
    name = f"<b>{escape(line[start:end])}</b>" if site.length and line else ""
    return escape(before) + name + escape(after)
