"""C++ name look-up over the linked symbols, for the names that Clang left open."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from docgen.frontends.cpp.link.tables import LinkTables
from docgen.frontends.cpp.text.types import TEMPLATES, named_type, without_arguments
from docgen.layers.layer import Table
from docgen.model.relations import grouped
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol
from docgen.project.file_types import is_header

_SCOPES = RECORD_KINDS | {Kind.NAMESPACE, Kind.ENUM, Kind.TYPEDEF}
_TYPES = _SCOPES - {Kind.NAMESPACE}
LONGEST_ALIAS_CHAIN = 32


class LookupContext(NamedTuple):
    """Where a name is written."""

    file: str
    scope: str
    template_parameters: frozenset[str] = frozenset()


class LookupResult(NamedTuple):
    symbols: list[Symbol]
    certain: bool = True
    """No specialisation or unseen header could hold another answer."""


_NOTHING = LookupResult([])


class Lookup:
    """Scopes are known by their qualified names; the files that a place includes decide between twins."""

    def __init__(
        self, tables: LinkTables, reach: Callable[[str], frozenset[str]], imports: Mapping[str, list[str]]
    ) -> None:
        """`imports` has what `using` makes visible in each file being linked."""
        self._symbols, self._reach = tables.symbols, reach
        own = (symbol for symbol in self._symbols.values() if symbol.kind is not Kind.MACRO)
        self._named = tables.add(
            "members", tuple[str, str], (entry for symbol in own for entry in self._entries(symbol))
        )
        self._by_scope = Table(lambda name: grouped(self._named[name]))
        self._named_scopes = tables.add_symbols("scopes", lambda each: [each.qualified_name] * _opens_scope(each))
        entries = ((path, "", (path, ids)) for path, ids in imports.items())
        self._imports = dict(tables.add("imports", tuple[str, list[str]], entries)[""])
        self._imported: dict[str, list[Symbol]] = {}
        self._answers: dict[tuple[str, str, str, bool], LookupResult] = {}
        self._followed: list[Symbol] = []
        self.limits_met: list[tuple[Symbol, str]] = []
        """Each time that a limit has ended the search for what a type stands for: the symbol, and the reason."""

    def _entries(self, symbol: Symbol) -> Iterator[tuple[str, str, tuple[str, str]]]:
        path, scope = symbol.locations[0].file, scope_of(symbol)
        if _is_stand_in(symbol):
            named = symbol.aliased if symbol.kind is not Kind.CONSTRUCTOR else ()
            yield from ((path, symbol.name, (scope, id)) for id in named)
            return
        if symbol.kind in (Kind.CONSTRUCTOR, Kind.PROPERTY) or (symbol.primary and symbol.kind in CALLABLE_KINDS):
            return
        homes = [scope]
        parent = self._symbols.get(symbol.parent or "")
        if parent and parent.kind is Kind.ENUM:
            homes.append(parent.qualified_name)
        while parent and parent.kind is Kind.NAMESPACE and "inline" in parent.labels:
            homes.append(scope_of(parent))
            parent = self._symbols.get(parent.parent or "")
        yield from ((path, symbol.name, (home, symbol.id)) for home in dict.fromkeys(homes))

    def knows(self, name: str) -> bool:
        """Whether any scope has a member of this name."""
        return bool(self._named[name])

    def scopes_named(self, qualified_name: str) -> list[Symbol]:
        """The namespaces, classes and enums."""
        return self._named_scopes[qualified_name]

    def _members(self, scope: str, name: str) -> list[Symbol]:
        return [self._symbols[id] for id in self._by_scope[name].get(scope, ())]

    def is_record(self, symbol_id: str) -> bool:
        return self._symbols[symbol_id].kind in RECORD_KINDS

    def place_in(self, symbol: Symbol, file: str, *, in_head: bool = False) -> LookupContext:
        """The place of the names that a declaration contains. A class's head does not see its members."""
        parameters, outer = set[str](), symbol
        while True:
            parameters.update(each.name for each in outer.declaration.template_parameters)
            if not outer.parent:
                break
            outer = self._symbols[outer.parent]
        opens_scope = symbol.kind in _SCOPES and symbol.kind is not Kind.TYPEDEF and not in_head
        return LookupContext(file, symbol.qualified_name if opens_scope else scope_of(symbol), frozenset(parameters))

    def name(self, written: str, place: LookupContext, *, scopes_only: bool = False) -> LookupResult:
        """What `a::b::c` means at `place`."""
        path = without_arguments(written).replace("template ", "").replace(" ", "").split("::")
        if path[0] in place.template_parameters:
            return _NOTHING
        is_rooted = len(path) > 1 and not path[0]
        first, *rest = path[is_rooted:]
        is_scope = scopes_only or bool(rest)
        found = (
            self._in_scope("", first, place.file, is_scope) if is_rooted else self._unqualified(first, place, is_scope)
        )
        for at, name in enumerate(rest, 1):
            holder = self._behind_alias(found.symbols[0])[0] if found.symbols else None
            if holder is None:
                return _NOTHING
            inner = self.member(holder, name, place.file, scopes_only=scopes_only or at < len(rest))
            found = LookupResult(inner.symbols, inner.certain and found.certain and "<" not in written)
        return found

    def _unqualified(self, name: str, place: LookupContext, scopes_only: bool) -> LookupResult:
        key = (name, place.scope, place.file, scopes_only)
        if key not in self._answers:
            self._answers[key] = self._climb(name, place, scopes_only)
        return self._answers[key]

    def _climb(self, name: str, place: LookupContext, scopes_only: bool) -> LookupResult:
        scope, certain = place.scope, True
        while scope:
            holder = self._scope_named(scope, place.file)
            if holder:
                found = self.member(holder, name, place.file, scopes_only=scopes_only)
            else:
                found = self._in_scope(scope, name, place.file, scopes_only)
            certain = certain and found.certain
            if found.symbols:
                return LookupResult(found.symbols, certain)
            scope = scope_of(holder) if holder else scope.rpartition("::")[0]
        results = [self._in_scope("", name, place.file, scopes_only)]
        for imported in self._imported_into(place.file):
            if imported.kind is Kind.NAMESPACE:
                results.append(self._in_scope(imported.qualified_name, name, place.file, scopes_only))
            elif imported.name == name:
                results.append(LookupResult([imported]))
        symbols = list({symbol.id: symbol for found in results for symbol in found.symbols}.values())
        return LookupResult(symbols, certain and all(found.certain for found in results))

    def _scope_named(self, name: str, file: str) -> Symbol | None:
        """Of classes with one name, that which the file defines, or else includes."""
        twins = self._named_scopes[name]
        if len(twins) < 2:
            return twins[0] if twins else None
        reach = self._reach(file)
        return min(twins, key=lambda twin: (twin.locations[0].file != file, twin.locations[0].file not in reach))

    def _imported_into(self, file: str) -> list[Symbol]:
        if file not in self._imported:
            ids = (each for path in sorted(self._reach(file) & self._imports.keys()) for each in self._imports[path])
            self._imported[file] = [self._symbols[each] for each in dict.fromkeys(ids)]
        return self._imported[file]

    def _in_scope(self, scope: str, name: str, file: str, scopes_only: bool) -> LookupResult:
        named = self._members(scope, name)
        if not named:
            return _NOTHING
        if scopes_only:
            named = [symbol for symbol in named if symbol.kind in _SCOPES]
        reach = self._reach(file)
        visible = [
            symbol
            for symbol in named
            if symbol.kind is Kind.NAMESPACE or any(location.file in reach for location in symbol.locations)
        ]
        if visible:
            return LookupResult(visible)
        # A header may count on what its includers bring, and a type may be known by a forward declaration.
        others = [each for each in named if "local" not in each.labels and (each.kind in _TYPES or is_header(file))]
        return LookupResult(others, certain=False) if others else _NOTHING

    def member(self, holder: Symbol, name: str, file: str, *, scopes_only: bool = False) -> LookupResult:
        """A member of a namespace, an enum, or a class or its bases."""
        if holder.kind not in RECORD_KINDS:
            return self._in_scope(holder.qualified_name, name, file, scopes_only)
        for record in self.lineage(holder):
            own = [each for each in self.own_members(record, name) if each.kind in _SCOPES or not scopes_only]
            if own or record.name == name:
                return LookupResult(own or [record], not record.declaration.template_parameters or record is holder)
        return _NOTHING

    def namesakes(self, function: Symbol, file: str) -> list[Symbol]:
        """The overload set that a function is in."""
        found = self._in_scope(scope_of(function), function.name, file, scopes_only=False)
        return [each for each in found.symbols if each.parent == function.parent] or [function]

    def own_members(self, record: Symbol, name: str) -> list[Symbol]:
        named = self._members(record.qualified_name, name)
        return [each for each in named if each.parent == record.id or each.kind is Kind.ENUMERATOR]

    def lineage(self, record: Symbol) -> Iterator[Symbol]:
        """The class, and then its bases, nearest first."""
        records, seen = [(record, record)], {record.id}
        for each, heir in records:
            yield each
            heir = heir if each.declaration.template_parameters else each
            for base in heir.bound_bases.get(each.id, each.bases):
                if base.target and base.target not in seen:
                    seen.add(base.target)
                    records.append((self._symbols[base.target], heir))

    def _behind_alias(
        self, alias: Symbol, suffix: str = "", *, arrow: bool = False, indexed: bool = False
    ) -> tuple[Symbol | None, bool]:
        if alias.kind is not Kind.TYPEDEF:
            return alias, True
        if len(self._followed) == LONGEST_ALIAS_CHAIN:
            self.limits_met.append((self._followed[0], f"it leads through more than {LONGEST_ALIAS_CHAIN} aliases"))
        if len(self._followed) == LONGEST_ALIAS_CHAIN or any(each is alias for each in self._followed):
            return None, False
        self._followed.append(alias)
        place = self.place_in(alias, alias.locations[0].file)
        found = self.record(alias.declaration.key + suffix, place, arrow=arrow, indexed=indexed)
        self._followed.pop()
        return found

    @staticmethod
    def type_of(symbol: Symbol) -> str:
        """The key of a variable's type, a function's result, or what an alias stands for."""
        return f"::{symbol.qualified_name}" if symbol.kind in _TYPES - {Kind.TYPEDEF} else symbol.declaration.key

    def record(
        self, written: str, place: LookupContext, *, arrow: bool = False, indexed: bool = False
    ) -> tuple[Symbol | None, bool]:
        """The class whose members a value of this type has, and whether that is certain."""
        name, arguments = named_type(written)
        argument = arguments[0] if arguments else ""
        found = self.name(name, place, scopes_only=True) if name else _NOTHING
        types = sorted(
            (each for each in found.symbols if each.kind in _TYPES), key=lambda each: each.kind is Kind.TYPEDEF
        )
        is_pointer = "*" in written.rpartition(">")[2]
        if not types:
            if not argument or (is_pointer and arrow and not indexed):
                return None, False
            if name.endswith(TEMPLATES.sequences) and indexed:
                return self.record(argument, place, arrow=arrow)
            if name.endswith(TEMPLATES.pointers) and (arrow or indexed):
                return self.record(argument, place)
            return None, False
        chosen = types[0]
        if chosen.kind is Kind.TYPEDEF:
            record, certain = self._behind_alias(chosen, "*" * is_pointer, arrow=arrow, indexed=indexed)
            return record, certain and found.certain
        if (arrow and not is_pointer and self.member(chosen, "operator->", place.file).symbols) or (
            indexed and not is_pointer and self.member(chosen, "operator[]", place.file).symbols
        ):
            return (self.record(argument, place)[0] if argument else None), False
        return chosen, (found.certain or len(types) == 1) and not argument


def scope_of(symbol: Symbol) -> str:
    """The qualified name of what holds it."""
    return symbol.qualified_name.removesuffix(symbol.name).removesuffix("::")


def _is_stand_in(symbol: Symbol) -> bool:
    return "using" in symbol.labels or "deduction guide" in symbol.labels


def _opens_scope(symbol: Symbol) -> bool:
    return symbol.kind in _SCOPES and symbol.kind is not Kind.TYPEDEF and not _is_stand_in(symbol)
