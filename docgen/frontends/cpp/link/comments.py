"""Places the comments that stand at no declaration's start or end, once the symbols of all files are known."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from docgen.config import Settings
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.macro_comments import MacroComment, match_comments, with_arguments
from docgen.frontends.cpp.plan.variants import is_commented_out
from docgen.frontends.cpp.text.comments import ScannedComment
from docgen.frontends.cpp.text.macro_expansion import read_definition
from docgen.frontends.cpp.text.scan import Scan
from docgen.model.relations import grouped, reachable
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Location, RawComment, Symbol

_RARE_DOC_COMMENTS = 0.05
_PARAMETER_NAME = re.compile(r"(\w+)\s*(?=[,=)\[>]|$)")
_NO_PARAMETER_NAMES = re.compile(r"=[^,]*|(?<=\))\s*\([^()]*\)")
_Placed = tuple[Location, Symbol]


class Macros(NamedTuple):
    """Those of all files."""

    by_id: Mapping[str, Symbol]
    named: Mapping[str, list[Symbol]]


class MacroTraffic(NamedTuple):
    """Where a comment in one file may come to describe a symbol of another."""

    ends: set[str]
    """Each way in which a macro could carry one: it declares something, holds a comment, or stands amid one."""
    joined: set[str]
    """Those among the `ends` that do carry one."""
    files: set[str]
    """Where those stand."""


class PlacedComments(NamedTuple):
    free: dict[str, list[RawComment]]
    """Each file's `File.comments`."""
    through_macros: MacroTraffic


def count_styles(symbols: Iterable[Symbol]) -> tuple[int, int]:
    """How many have a documentation comment first, and how many have any. Before the comments are placed."""
    styles = [symbol.comments[0].style for symbol in symbols if symbol.comments]
    return styles.count("doxygen"), len(styles)


def keeps_plain_comments(settings: Settings, styles: tuple[int, int]) -> bool:
    """Ordinary comments count as documentation where the project has hardly any other, and never beside one."""
    return styles[0] <= _RARE_DOC_COMMENTS * styles[1] if settings.plain_comments == "auto" else settings.plain_comments


def place_comments(
    project: NativeSources, paths: Iterable[str], symbols: list[Symbol], macros: Macros, *, keeps_plain: bool
) -> PlacedComments:
    """Adds to the comments of the symbols of some files."""
    scans, tested = {path: project.sources.scans[path] for path in paths}, project.macros.tested
    for symbol in symbols:
        if symbol.comments:
            documenting = [comment for comment in symbol.comments if comment.style != "plain"]
            symbol.comments = documenting or (symbol.comments[:1] if keeps_plain else [])
    _share_among_variants(symbols, scans)
    placer = _Placer(symbols, scans, project, macros)
    for symbol in symbols:
        if len(symbol.comments) > 1:
            symbol.comments = sorted(symbol.comments, key=_order)
    free = {}
    for path, scan in scans.items():
        disabled = [each for each in scan.directives.branches if scan.comments and is_commented_out(each, tested)]
        free[path] = [
            replace(each.comment, role="disabled")
            if any(branch.line < each.comment.line < branch.end_line for branch in disabled)
            else each.comment
            for each in scan.comments
            if (keeps_plain or each.comment.style != "plain") and (each.structural or not placer.holds(each))
        ]
    return PlacedComments(free, placer.traffic)


def _share_among_variants(symbols: list[Symbol], scans: Mapping[str, Scan]) -> None:
    """A comment above an `#if` is about the same name in each of its branches."""
    namesakes = grouped(((each.locations[0].file, each.qualified_name), each) for each in symbols if each.condition)
    for (path, _), (first, *others) in namesakes.items():
        branches, line = scans[path].directives.branches, first.locations[0].line
        for comment in reversed(first.comments if others else ()):
            start = bisect_left(branches, comment.line, key=lambda branch: branch.line)
            if comment.file == path and start < len(branches) and branches[start].line < line:
                end = max(each.end_line for each in branches[start:] if each.group == branches[start].group)
                for other in others:
                    is_variant = other.condition != first.condition and other.locations[0].line < end
                    if is_variant and comment not in other.comments:
                        other.comments = [comment, *other.comments]


class _Placer:
    def __init__(
        self, symbols: list[Symbol], scans: Mapping[str, Scan], project: NativeSources, macros: Macros
    ) -> None:
        self._scans, self._macros = scans, macros
        self.traffic = MacroTraffic(set(), set(), set())
        given = filter(None, map(read_definition, project.settings.documentation_defines))
        self._words = {name: macro.text for name, macro in given if macro and macro.parameters is None}
        self._lines = cache(lambda path: project.sources.text(path).split("\n"))
        self._held = {_key(comment) for symbol in symbols for comment in symbol.comments}
        waiting = {path: found for path, scan in scans.items() if (found := [*filter(self._is_waiting, scan.comments)])}
        self._placed: dict[str, list[_Placed]] = {path: [] for path in waiting}
        self._expansions: dict[tuple[str, int, str], list[Symbol]] = defaultdict(list)
        for symbol in symbols:
            if symbol.declared_by:
                home = symbol.locations[0]
                self._expansions[home.file, home.first_line, symbol.declared_by].append(symbol)
            for place in symbol.locations:
                if place.file in waiting and symbol.kind is not Kind.NAMESPACE:
                    self._placed[place.file].append((place, symbol))
        self._in_macros: dict[str, list[MacroComment]] = defaultdict(list)
        self._in_arguments: dict[tuple[str, int, str], list[MacroComment]] = defaultdict(list)
        self._macro_details: list[tuple[Symbol, RawComment]] = []
        self._macro_around: dict[tuple[str, int, str], Symbol] = {}
        for path, comments in waiting.items():
            self._placed[path].sort(key=lambda placed: (placed[0].first_line, -placed[0].last_line))
            self._join_across_macros(path, comments)
            for scanned, owner in _with_owners([*filter(self._is_waiting, comments)], self._placed[path]):
                self._place(scanned, owner)
        self._describe_expansions()

    def holds(self, scanned: ScannedComment) -> bool:
        return _key(scanned.comment) in self._held

    def _is_waiting(self, scanned: ScannedComment) -> bool:
        return not (scanned.structural or scanned.comment.role == "overview" or self.holds(scanned))

    def _give(self, symbol: Symbol, comment: RawComment) -> None:
        symbol.comments = [*symbol.comments, comment]
        self._held.add(_key(comment))

    def _join_across_macros(self, path: str, comments: list[ScannedComment]) -> None:
        """A macro that is empty but for comments may stand amid a comment's lines, and adds its own to them."""
        cut = [scanned for scanned in comments if scanned.next_comment]
        holders: dict[int, list[Symbol]] = defaultdict(list)
        for _, symbol in self._placed[path] if cut else ():
            for comment in symbol.comments:
                holders[comment.line if comment.file == path else 0].append(symbol)
        for scanned in reversed(cut):
            name = scanned.beside.partition("(")[0]
            if not (macros := [each for each in self._macros.named[name] if not each.declaration.initializer]):
                continue
            self._carries([f"amid {name}"], [path, *(macro.locations[0].file for macro in macros)])
            added = [
                (macro, each) for macro in macros for each in macro.comments if each.line >= macro.locations[0].line
            ]
            inserted = [with_arguments(each, macro, scanned.beside, self._words) for macro, each in added]
            for symbol in holders[scanned.next_comment] or self._below_empty_comment(path, scanned.next_comment):
                if scanned.comment not in symbol.comments:
                    symbol.comments = [scanned.comment, *inserted, *symbol.comments]
                    holders[scanned.comment.line].append(symbol)
                    self._held.add(_key(scanned.comment))

    def _below_empty_comment(self, path: str, line: int) -> list[Symbol]:
        lines, placed = self._lines(path), self._placed[path]
        while line < len(lines) and not lines[line - 1].strip("/*! \t\r"):
            line += 1
        start, end = (bisect_left(placed, at, key=lambda each: each[0].first_line) for at in (line, line + 1))
        return [symbol for _, symbol in placed[start:end]]

    def _carries(self, ends: list[str], paths: list[str]) -> None:
        self.traffic.ends.update(ends)
        self.traffic.joined.update(ends)
        self.traffic.files.update(paths)

    def _place(self, scanned: ScannedComment, owner: _Placed | None) -> None:
        comment = scanned.comment
        if scanned.members_until and not (owner and owner[1].kind in CALLABLE_KINDS):
            for place, symbol in self._placed[comment.file]:
                if comment.line <= place.line <= scanned.members_until and symbol.kind is Kind.FIELD:
                    self._give(symbol, replace(comment, role="detail"))
        elif owner and owner[1].declared_by:
            self._in_arguments[comment.file, owner[0].first_line, owner[1].declared_by].append(MacroComment(scanned))
        elif owner:
            self._place_inside(scanned, *owner)

    def _place_inside(self, scanned: ScannedComment, place: Location, symbol: Symbol) -> None:
        comment = scanned.comment
        in_head = scanned.statement < (place.line, place.column)
        if symbol.kind is Kind.MACRO and comment.line >= place.line:
            self._in_macros[symbol.name].append(
                MacroComment(scanned, [each.name for each in symbol.declaration.parameters])
            )
            self._macro_around[_key(comment)] = symbol
            self._macro_details.append((symbol, replace(comment, role="detail")))
        elif scanned.beside and in_head and (described := _as_parameter_comment(scanned, symbol)):
            self._give(symbol, described)
            if scanned.points_back:
                self._take_last_parameter(symbol, place)
        elif comment.line <= place.line or (scanned.points_back and in_head and symbol.kind in RECORD_KINDS):
            self._give(symbol, comment)
        elif symbol.kind in CALLABLE_KINDS:
            self._give(symbol, replace(comment, role="detail"))

    def _take_last_parameter(self, symbol: Symbol, place: Location) -> None:
        """Where each parameter has a comment behind it, the one behind `);` is the last parameter's."""
        comments = self._scans[place.file].comments
        at = bisect_left(comments, place.last_line, key=lambda scanned: scanned.comment.line)
        for scanned in comments[at : at + 1]:
            if (
                scanned.points_back
                and scanned.comment in symbol.comments
                and (last := _as_parameter_comment(scanned, symbol))
            ):
                symbol.comments = [*(each for each in symbol.comments if each != scanned.comment), last]

    def _describe_expansions(self) -> None:
        named = _macros_named_by(self._scans.values()) if self._in_macros else {}
        commented: dict[str, list[str]] = {}
        for key, symbols in self._expansions.items():
            ids = {symbol.id for symbol in symbols}
            for symbol in symbols:
                if symbol.parent in ids and symbol.comments:  # The comment above the macro's use is the class's.
                    symbol.comments = [each for each in symbol.comments if (each.file, each.line) > key[:2]]
            if (macro := self._macros.by_id.get(key[2])) and macro.name not in commented:
                reached = reachable([macro.name], lambda name: named.get(name, ()))
                commented[macro.name] = [name for name in reached if name in self._in_macros]
            if macro and commented[macro.name]:
                homes = (each.comment.file for name in commented[macro.name] for each in self._in_macros[name])
                ends = [f"declares {macro.name}", *(f"holds {name}" for name in commented[macro.name])]
                self._carries(ends, [key[0], *homes])
            inside = (
                each for name in (commented[macro.name] if macro else ()) for each in self._inside(name, *key[:2])
            )
            if comments := [*self._in_arguments.get(key, ()), *inside]:
                for symbol, comment in match_comments(symbols, comments):
                    self._held.add(_key(comment))
                    self._give(symbol, self._as_expanded(comment, macro, symbol.locations[0]) if macro else comment)
        self.traffic.ends.update(
            (f"declares {name}" for name in commented), (f"holds {name}" for name in self._in_macros)
        )
        for macro, comment in self._macro_details:
            if _key(comment) not in self._held:
                self._give(macro, comment)

    def _inside(self, name: str, path: str, line: int) -> list[MacroComment]:
        """The comments in a macro that is used at a line. Of a file's several definitions, the last above counts."""
        comments = self._in_macros[name]
        homes = [self._macro_around[_key(each.comment)].locations[0] for each in comments]
        last = max((home.line for home in homes if home.file == path and home.line < line), default=0)
        return [
            each
            for each, home in zip(comments, homes, strict=True)
            if not last or (home.file, home.line) == (path, last)
        ]

    def _as_expanded(self, comment: RawComment, macro: Symbol, use: Location) -> RawComment:
        """The comment may stand in another branch's definition of the macro than the one that was expanded."""
        around = self._macro_around.get(_key(comment))
        if around is None or around.name != macro.name:
            return comment
        return with_arguments(
            comment, around, "\n".join(self._lines(use.file)[use.first_line - 1 : use.last_line]), self._words
        )


def _order(comment: RawComment) -> tuple[bool, bool, str, int]:
    if comment.role == "own":
        return False, False, "", 0
    return True, comment.role == "detail", comment.file, comment.line


def _key(comment: RawComment) -> tuple[str, int, str]:
    return comment.file, comment.line, comment.text


def _with_owners(
    comments: list[ScannedComment], placed: list[_Placed]
) -> Iterator[tuple[ScannedComment, _Placed | None]]:
    """Each comment with the innermost declaration around it. Both lists are in the file's order."""
    around: list[_Placed] = []
    taken = 0
    for scanned in comments:
        line = scanned.comment.line
        while taken < len(placed) and placed[taken][0].first_line <= line:
            around.append(placed[taken])
            taken += 1
        while around and around[-1][0].last_line < line:
            around.pop()
        yield scanned, around[-1] if around else None


def _as_parameter_comment(scanned: ScannedComment, symbol: Symbol) -> RawComment | None:
    words = _PARAMETER_NAME.findall(_NO_PARAMETER_NAMES.sub("", scanned.beside))
    names = {each.name for each in symbol.declaration.parameters}
    for word in reversed(words) if scanned.points_back else words:
        if word in names:
            return replace(scanned.comment, role="param", parameter=word)
        if any(word == each.name for each in symbol.declaration.template_parameters) and not names.intersection(words):
            return replace(scanned.comment, role="tparam", parameter=word)
    return None


def _macros_named_by(scans: Iterable[Scan]) -> dict[str, list[str]]:
    """For each macro, those that its replacement names."""
    defines = [define for scan in scans for define in scan.directives.defines]
    named: dict[str, list[str]] = {define.name: [] for define in defines}
    for define in defines:
        named[define.name] += dict.fromkeys(word.name for word in define.words if word.name in named)
    return named
