"""Files of members, which several classes include between their braces.

A file's facts come from one parse and name one class, so the other classes get copies.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.ids import Ids
from docgen.frontends.cpp.link.lookup import scope_of
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.report import include_lines
from docgen.model.diagnostics import Diagnostic
from docgen.model.relations import grouped
from docgen.model.symbols import RECORD_KINDS, Symbol


class MemberFiles:
    def __init__(self, project: NativeSources, files: dict[str, FileCoverage], symbols: list[Symbol]) -> None:
        self._project, self._files = project, files
        self.diagnostics: list[Diagnostic] = []
        self.involved: set[str] = set()
        """The files of members, and those that include one."""
        self._by_id = {symbol.id: symbol for symbol in symbols}
        self._pairs: list[tuple[Symbol, Symbol]] = []
        self._in_file = grouped((symbol.locations[0].file, symbol) for symbol in symbols)

    def copies(self, ids: Ids) -> list[Symbol]:
        """The members that classes include and do not have yet."""
        return [
            copy
            for path in self._files
            for record, included in self._inclusions(path)
            for copy in self._copies(record, included, ids)
        ]

    def share_comments(self) -> None:
        """Once all comments are placed: each may have gone to a member or to any of its copies."""
        for one, other in [*(pair[::-1] for pair in self._pairs), *self._pairs]:
            path = one.locations[0].file
            shared = (each for each in one.comments if each.file == path)
            other.comments = list(dict.fromkeys([*other.comments, *shared]))

    def _inclusions(self, path: str) -> Iterator[tuple[Symbol, str]]:
        records = [each for each in self._in_file.get(path, ()) if each.kind in RECORD_KINDS]
        seen: set[tuple[str, str]] = set()
        for line, included in self._includes(path) if records else ():
            around = [each for each in records if each.locations[0].line < line < each.locations[0].last_line]
            if not around or not self._is_between_members(path, line, around[-1]):
                continue
            waiting = [included]
            for each in waiting:
                self.involved.update((path, each))
                if each not in self._files:
                    self._report(path, line, each, around[-1])
                elif (around[-1].id, each) not in seen:
                    seen.add((around[-1].id, each))
                    yield around[-1], each
                    waiting += [further for _, further in self._includes(each)]

    def _includes(self, path: str) -> list[tuple[int, str]]:
        lines = include_lines(self._project, path, self._files[path])
        return [(line.line, found.path) for line, found in lines if found.path]

    def _is_between_members(self, path: str, line: int, record: Symbol) -> bool:
        places = (each.locations[0] for each in self._in_file[path] if each.parent == record.id)
        return not any(place.first_line < line < place.last_line for place in places)

    def _report(self, path: str, line: int, included: str, record: Symbol) -> None:
        message = f"{included} is no documented file, so {record.name} lacks its members: add it to the sources"
        self.diagnostics.append(Diagnostic(path, line, "note", message))

    def _copies(self, record: Symbol, path: str, ids: Ids) -> list[Symbol]:
        symbols = self._in_file.get(path, [])
        present = {(each.parent, _place(each)): each for each in symbols}
        counterparts: dict[str, Symbol] = {}
        copies = []
        for member in symbols:
            holder = self._by_id.get(member.parent or "")
            if holder and holder.kind in RECORD_KINDS and holder.locations[0].file != path:
                parent = record if self._is_the_same_in(record, holder, member) else None
            else:
                parent = counterparts.get(member.parent or "")
            if holder and parent:
                if (key := (parent.id, _place(member))) not in present:
                    present[key] = self._copy(member, holder, parent, ids.new(f"{parent.id}\0{member.id}", path))
                    copies.append(present[key])
                counterparts[member.id] = present[key]
        for copy in copies:
            copy.declaration = copy.declaration.retargeted(
                lambda old: counterparts[old].id if old in counterparts else old
            )
        return copies

    def _copy(self, member: Symbol, holder: Symbol, parent: Symbol, new_id: str) -> Symbol:
        is_unscoped = scope_of(member) == scope_of(holder)  # As an enumerator may be.
        scope = scope_of(parent) if is_unscoped else parent.qualified_name
        copy = replace(member, id=new_id, parent=parent.id, qualified_name=f"{scope}::{member.name}", overrides=[])
        copy.locations, copy.bases, copy.comments = member.locations[:1], list(member.bases), []
        self._pairs.append((member, copy))
        return copy

    def _is_the_same_in(self, record: Symbol, holder: Symbol, member: Symbol) -> bool:
        """Not where a macro of either includer decides what it is called, or whether it is there."""
        scans = self._project.sources.scans
        includers = {each.locations[0].file for each in (record, holder)}
        macros = {define.name for path in includers for define in scans[path].directives.defines}
        maker = self._by_id.get(member.declared_by or "")
        return macros.isdisjoint([*re.findall(r"\w+", member.condition or ""), maker.name if maker else ""])


def _place(symbol: Symbol) -> tuple[int, int, str]:
    return symbol.locations[0].line, symbol.locations[0].column, symbol.name
