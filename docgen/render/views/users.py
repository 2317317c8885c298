"""Referenced by: counted, grouped by class or file, folded, with internal code, examples and tests apart."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from docgen.documentation.interface import Exposure
from docgen.layers.layer import Table
from docgen.model.references import Reference, ReferenceKind
from docgen.model.relations import grouped
from docgen.model.symbols import RECORD_KINDS, Symbol
from docgen.render.exposure import mark
from docgen.render.filters import CANDIDATE, labels
from docgen.render.markup import ROOT, clip, escape
from docgen.render.naming import macro_block_of
from docgen.render.views.draft import Draft
from docgen.render.views.model import NOTHING, More, Users

_SHOWN = 6
_IN_PAGE = 24
_FURTHER_SITES = 4
_EXCERPT = 120
_TITLES: dict[int, str] = {
    Exposure.INTERNAL: "Referenced by internal code",
    Exposure.EXAMPLE: "Referenced by examples",
    Exposure.TEST: "Referenced in tests by",
}


class _User(NamedTuple):
    """A symbol, or a file's code outside any symbol. The fields are in the order of the list."""

    exposure: int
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
        self._names = Table(draft.context.user_names.in_file)
        self._file_links = Table(lambda path: (escape(draft.shown_path(path)), ROOT + draft.urls.file(path)))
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
        own = self._draft.docs.interface.of(symbol.id)
        direct = grouped((max(user.exposure, own), user) for user in self._users(uses))
        parts = []
        for position, (exposure, users) in enumerate(direct.items()):
            title = "Referenced by" if exposure == own else _TITLES[exposure]
            is_open = open and (exposure == own or exposure < Exposure.TEST)
            parts.append(self._part(title, users, exposure, own, is_open, is_open and not position))
        if from_python:
            parts.append(self._part("Referenced from Python by", self._users(from_python), own, own, open, open))
        if symbol.overrides and (callers := self._draft.context.base_callers.of(*symbol.overrides)).size:
            users, bases = self._users(callers.first), [index.outlines.symbol(id) for id in callers.methods]
            unlisted = callers.size - len(users)
            parts.append(self._part("Called through a base class by", users, own, own, bases=bases, unlisted=unlisted))
        return sorted(parts, key=lambda part: (not part.open, part.title == _TITLES[Exposure.TEST]))

    def _part(
        self,
        title: str,
        users: list[_User],
        exposure: int,
        own: int,
        open: bool = False,
        is_main: bool = False,
        bases: Sequence[Symbol] = (),
        unlisted: int = 0,
    ) -> Users:
        """Only the head is in the page, unless it is the main list and a short one.

        A list that belongs to `bases` leaves its end to them: each override would repeat it.
        """
        draft = self._draft

        def further(users: Sequence[_User], more: More | None) -> str:
            return str(self._list(users, exposure) + draft.partial("links").more_button(more))

        size = len(users) + unlisted
        shown = _SHOWN if size > _SHOWN + 2 else size
        in_page = size if is_main and size <= _IN_PAGE else shown
        folded, rest = users[shown:in_page], users[in_page:]
        return Users(
            title,
            size,
            open,
            self._list(users[:shown], exposure),
            self._list(folded, exposure) if folded else NOTHING,
            size - shown,
            None if bases else draft.on_demand(rest, further),
            [draft.to_symbol(base) for base in bases] if size > in_page else [],
            users[0].exposure > own,
        )

    def _users(self, uses: Iterable[Reference]) -> list[_User]:
        users = []
        for own in grouped(
            (use.source or (use.file, macro_block_of(use, self._draft.index)), use) for use in uses
        ).values():
            if len(own) > 1:
                own.sort(key=lambda use: (not use.exact, use.kind != "call", use.file, use.line))
            users.append(self._user(own[0], own))
        return sorted(users, key=lambda user: user[:6])

    def _user(self, use: Reference, sites: list[Reference]) -> _User:
        draft, named = self._draft, self._names[use.file].get(use.source)
        exposure = named.exposure if named else draft.docs.interface.of_file(use.file)
        if (named is None or named.is_made_by_macro) and (block := macro_block_of(use, draft.index)):
            link = escape(block[1]), ROOT + draft.urls.source(use.file, block[0])
            return _User(exposure, not use.exact, *self._file_links[use.file], *link, sites)
        group = named[1:3] if named and named.group else self._file_links[use.file]
        return _User(exposure, not use.exact, *group, *(named[3:5] if named else ("", "")), sites)

    def _list(self, users: Sequence[_User], around: int) -> Markup:
        """Not a template: a large site has hundreds of thousands of these entries."""
        html = ['<dl class="dg-users">']
        for (word, group, href), members in groupby(users, lambda one: (mark(one.exposure, around), *one[2:4])):
            entries = (
                f'<dt><a href="{href}">{group}</a>{word and labels([word])}</dt>{"".join(map(self._entry, members))}'
            )
            html.append(f'<div class="dg-nonpublic">{entries}</div>' if word else entries)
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
        """`more.js` makes links of the lines in the button."""
        lines = sorted({site.line for site in sites if site.file == first.file} - {first.line})
        links = "".join(f', <a href="{source}{self._line_anchor(line)}">{line}</a>' for line in lines[:_FURTHER_SITES])
        if rest := lines[_FURTHER_SITES:]:
            links += f' <button class="dg-lines" data-lines="{" ".join(map(str, rest))}">+{len(rest)}</button>'
        for path, line in sorted({(site.file, site.line) for site in sites if site.file != first.file}):
            links += f', <a href="{self._file(path)[0]}{self._line_anchor(line)}">{self._file(path)[1]}:{line}</a>'
        return links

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
