"""Follows the address of a function to the calls that are made through it.

Each field, global variable and function result is one cell, whatever the object. A parameter is no cell: the hop goes
to the caller that passes the address, so that two callers of one helper do not reach each other's functions.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.expressions import CALLS, Expression, Form, LocalName, ParsedDefinition
from docgen.frontends.hops.findings import Findings
from docgen.frontends.hops.program import VALUE_KINDS, Program, argument, hop
from docgen.frontends.hops.tables import FunctionTables
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol

LAUNCHERS = [CallPattern.of(text) for text in CONVENTIONS.launchers]
_KERNEL_WORD = re.compile(r"kernels|[a-z_]kernel|kernel_", re.IGNORECASE)
_CALLERS = [CallPattern.of(text) for text in CONVENTIONS.callers]


class _Called(NamedTuple):
    at: Token
    is_launch: bool
    through: str = ""
    """The local pointer, or the function that is given the address."""
    is_passed: bool = False


class _Stored(NamedTuple):
    cell: str


class _Returned(NamedTuple):
    pass


_Fate = _Called | _Stored | _Returned


class Pointers:
    def __init__(self, program: Program) -> None:
        self._program, self._tables = program, FunctionTables(program)
        self._of_parameters: dict[tuple[str, int], list[_Fate]] = {}
        self._found = Findings()

    def follow_addresses(self, path: str) -> Findings:
        """Those that one file takes, up to a call or a cell."""
        for use in self._program.addresses(path):
            if use.kind is ReferenceKind.USE:
                self._follow_address(use)
            else:
                self._follow_lambda(use)
        return self._found

    def _follow_address(self, use: Reference) -> None:
        for body, name in self._program.expressions_at(use):
            for fate in self._fates(body, name, set()):
                if not isinstance(fate, _Called):
                    self._store(fate.cell if isinstance(fate, _Stored) else use.source, use.target, name.token)
                elif fate.through:
                    self._found.hops.append(hop(use.source, use.target, fate.at, _reason(fate, fate.through)))
                else:
                    self._found.launches.append(use)

    def _follow_lambda(self, use: Reference) -> None:
        """A lambda in a table is no symbol, so what it calls stands for it."""
        for body, name in self._program.expressions_at(use):
            spot = (name.token.line, name.token.column)
            later = (each for each in body.expressions[name.order :] if each.form is Form.LAMBDA)
            if around := next((each for each in later if (each.token.line, each.token.column) < spot), None):
                for fate in self._fates(body, around, set()):
                    if isinstance(fate, _Stored):
                        self._store(fate.cell, use.target, name.token)

    def _store(self, cell: str, function: str, at: Token) -> None:
        self._found.stored.append(hop(cell, function, at, ""))

    def follow_stored(self, stored: list[Reference]) -> Findings:
        """A call through a field or a variable is a call of that, and its hops stand where the addresses are taken."""
        held = defaultdict[str, dict[str, Reference]](dict)
        for entry in stored:
            held[entry.source].setdefault(entry.target, entry)
        fates: dict[str, list[tuple[Reference, _Fate]]] = {}
        waiting = list(held)
        while waiting:
            cell = waiting.pop()
            if cell not in fates:
                fates[cell] = list(self._fates_of_cell(cell))
            for use, fate in fates[cell]:
                other = fate.cell if isinstance(fate, _Stored) else use.source
                if not isinstance(fate, _Called) and not held[cell].keys() <= held[other].keys():
                    held[other] = held[cell] | held[other]
                    waiting.append(other)
        for cell, own in fates.items():
            if calls := [(use, fate) for use, fate in own if isinstance(fate, _Called)]:
                self._call_cell(self._program.symbol(cell), calls, held[cell])
        return self._found

    def _call_cell(self, cell: Symbol, calls: list[tuple[Reference, _Called]], held: dict[str, Reference]) -> None:
        if cell.qualified_name.rpartition("::")[0] in CONVENTIONS.dispatchers:
            return
        self._found.cpu_kernels += [target for target in held if self._is_micro_kernel(target, cell.id)]
        if cell.kind in VALUE_KINDS:
            self._found.launches += [use for use, _ in calls]
            self._found.hops += [replace(each, source=cell.id, reason=f"held by {cell.name}") for each in held.values()]
            return
        for use, fate in calls:  # A getter runs nothing itself.
            reason = _reason(fate, fate.through if fate.is_passed else cell.name)
            self._found.hops += [hop(use.source, target, fate.at, reason) for target in held]

    def _is_micro_kernel(self, id: str, cell: str) -> bool:
        """It works on its arguments and gives nothing back, and the project calls it or its table a kernel."""
        function, table = self._program.symbol(id), self._program.symbol(cell)
        names = (name for each in (function, table) for name in (each.qualified_name, each.locations[0].file))
        return (
            function.declaration.key == "void"
            and bool(function.declaration.parameters)
            and any(map(_KERNEL_WORD.search, names))
        )

    def _fates_of_cell(self, cell: str) -> Iterator[tuple[Reference, _Fate]]:
        is_result = self._program.symbol(cell).kind in CALLABLE_KINDS
        for use in self._program.references_to(cell):
            for body, name in self._program.expressions_at(use):
                value = (name.parent if name.is_called() else None) if is_result else name
                yield from ((use, fate) for fate in (self._fates(body, value, set()) if value else ()))

    def _fates(self, body: ParsedDefinition, value: Expression, seen: set[LocalName]) -> Iterator[_Fate]:
        """What becomes of the address that an expression has as its value, or holds as a container."""
        while whole := value.parent:
            if whole.form is Form.RETURN:
                yield _Returned()
            elif whole.form is Form.ASSIGNMENT and value is whole.parts[1]:
                yield from self._stored(body, whole.parts[0], seen)
            elif whole.form is Form.LIST:
                yield from self._in_list(body, value, seen)
            elif whole.form in CALLS and value is not whole.parts[0]:
                for fate in self._as_argument(body, whole, value, seen):
                    yield from self._fates(body, whole, seen) if isinstance(fate, _Returned) else [fate]
            elif whole.form in CALLS and not (_is_accessor(value) and value.token.text != "second"):
                # `table.at(i)` gives the address, but `it->second(x)` calls it.
                yield from [_Called(whole.token, whole.form is Form.LAUNCH)] * (not whole.is_initialiser)
            elif whole.form in (Form.CHOICE, Form.ELEMENT, *CALLS) or _is_accessor(whole):
                value = whole
                continue
            return

    def _stored(self, body: ParsedDefinition, target: Expression, seen: set[LocalName]) -> Iterator[_Fate]:
        while target.form is Form.ELEMENT:
            target = target.parts[0]
        if target.local:
            for fate in self._of_local(body, target.local, seen):
                is_plain = isinstance(fate, _Called) and not fate.through
                yield fate._replace(through=target.token.text) if isinstance(fate, _Called) and is_plain else fate
        yield from (_Stored(symbol.id) for symbol in self._program.symbols_of(target, VALUE_KINDS))

    def _of_local(self, body: ParsedDefinition, local: LocalName, seen: set[LocalName]) -> Iterator[_Fate]:
        if local not in seen:
            seen.add(local)
            for use in local.uses:
                yield from self._fates(body, use, seen)

    def _as_argument(
        self, body: ParsedDefinition, call: Expression, value: Expression, seen: set[LocalName]
    ) -> Iterator[_Fate]:
        """`_Returned` says that the call has the address as its value."""
        program, callee, position = self._program, call.parts[0], call.parts.index(value) - 1
        is_launch = value is argument(call, LAUNCHERS, "function")
        if is_launch or value is argument(call, _CALLERS, "function"):
            yield _Called(call.token, is_launch, "" if is_launch else call.token.text, not is_launch)
        elif functions := program.callees(call):
            yield from self._passed(functions, position, call.token)
        elif record := self._tables.record_named(callee):
            yield from self._in_record(record, [position], call.token)
        elif callee.form is Form.MEMBER and callee.token.text in CONVENTIONS.inserters:
            yield from self._stored(body, callee.parts[0], seen)
        elif position == 0 and (call.is_initialiser or self._is_conversion(callee)):
            yield _Returned()

    def _is_conversion(self, callee: Expression) -> bool:
        return callee.token.text in CONVENTIONS.wrappers or bool(self._program.symbols_of(callee, [Kind.TYPEDEF]))

    def _passed(self, functions: list[Symbol], position: int, at: Token) -> Iterator[_Fate]:
        for function in functions:
            key = (function.id, position)
            if key not in self._of_parameters:
                self._of_parameters[key] = []  # It may pass the address to itself.
                self._of_parameters[key] = [
                    fate
                    for body in self._program.bodies(function)
                    for parameter in body.parameters[position : position + 1]
                    for fate in self._of_local(body, parameter, set())
                ]
            for fate in self._of_parameters[key]:
                yield _Called(at, fate.is_launch, function.name, True) if isinstance(fate, _Called) else fate

    def _in_list(self, body: ParsedDefinition, value: Expression, seen: set[LocalName]) -> Iterator[_Fate]:
        item, positions = value, list[int]()
        while item.parent and item.parent.form is Form.LIST:
            positions.insert(0, item.parent.parts.index(item))
            item = item.parent
        if found := self._tables.row(body, item, positions):
            yield from self._in_record(*found, value.token)
        else:
            yield from self._fates(body, item, seen)

    def _in_record(self, record: Symbol, positions: list[int], at: Token) -> Iterator[_Fate]:
        member = self._tables.member(record, positions)
        if member and member[0].kind is Kind.CONSTRUCTOR:
            yield from self._passed([member[0]], member[1], at)
        elif member:
            yield _Stored(member[0].id)


def _is_accessor(member: Expression) -> bool:
    return member.form is Form.MEMBER and member.token.text in CONVENTIONS.accessors


def _reason(fate: _Called, name: str) -> str:
    if fate.is_passed:
        return f"passed to {name}, which {'launches' if fate.is_launch else 'calls'} it"
    return f"{'launch' if fate.is_launch else 'call'} through {name}"
