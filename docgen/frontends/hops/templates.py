"""Joins a template's arguments with its dependent calls: `launch<Add>(x)` leads to the `Add::apply` that it runs.

The hop goes to the function that names the arguments, since the template itself runs another functor for each caller.
"""

from collections.abc import Iterator

from docgen.frontends.hops.expressions import CALLS, Expression
from docgen.frontends.hops.program import Program
from docgen.frontends.hops.types import ANY_TYPE, Bindings, Scope, Type, Types
from docgen.model.diagnostics import Diagnostic
from docgen.model.references import ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Symbol

_DEEPEST_INSTANTIATION = 24


class Instantiations:
    def __init__(self, program: Program) -> None:
        self._program, self._types = program, Types(program)
        self._targets: dict[tuple[str, Bindings], frozenset[str]] = {}
        self._depends: dict[str, bool] = {}
        self._depth = 0

    def follow(self) -> None:
        program = self._program
        for use in program.references:
            if use.kind is ReferenceKind.CALL and use.source and self._has_dependent_calls(use.target):
                for body, name in program.expressions_at(use):
                    if name.parent and name.is_called():
                        self._add_hops(program.symbols[use.source], Scope(body), name.parent)

    def _has_dependent_calls(self, id: str) -> bool:
        if id not in self._depends:
            names = self._types.parameters_around(self._program.symbols[id])
            self._depends[id] = bool(names and self._run_by(Type(id, tuple((name, ANY_TYPE) for name in names))))
        return self._depends[id]

    def _add_hops(self, source: Symbol, scope: Scope, call: Expression) -> None:
        for function in self._types.callees(scope, call):
            for target in sorted(self._run_by(function)):
                self._program.add_hop(source.id, target, call.token, f"template argument of {call.token.text}")

    def _run_by(self, function: Type) -> frozenset[str]:
        """The functions that run because of its bindings."""
        symbol, key = self._program.symbols[function.id], (function.id, function.bindings)
        if not function.bindings or symbol.kind not in CALLABLE_KINDS:
            return frozenset()
        if key not in self._targets:
            if self._depth == _DEEPEST_INSTANTIATION:
                message = (
                    f"template arguments are followed only {_DEEPEST_INSTANTIATION} calls deep, up to {symbol.name}"
                )
                place = symbol.locations[0]
                self._program.diagnostics.add(Diagnostic(place.file, place.line, "note", message))
                return frozenset()
            self._targets[key] = frozenset()  # It may call itself.
            self._depth += 1
            self._targets[key] = frozenset(self._targets_in(symbol, function.bindings))
            self._depth -= 1
        return self._targets[key]

    def _targets_in(self, symbol: Symbol, bindings: Bindings) -> Iterator[str]:
        is_probe = any(value is ANY_TYPE for _, value in bindings)
        for body in self._program.bodies(symbol):
            scope = Scope(body, tuple((name, value.as_argument()) for name, value in bindings))
            for call in (each for each in body.expressions if each.form in CALLS):
                for function in self._types.callees(scope, call):
                    if is_probe:
                        if function.is_argument or (
                            function.holds_argument() and self._has_dependent_calls(function.id)
                        ):
                            yield function.id
                            return
                    elif function.holds_argument():
                        yield from [function.id] * function.is_argument
                        yield from self._run_by(function.plain())
