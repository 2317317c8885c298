"""Joins a template's arguments with its dependent calls: `launch<Add>(x)` leads to the `Add::apply` that it runs.

The hop goes to the function that names the arguments, since the template itself runs another functor for each caller.
"""

from collections.abc import Iterator
from functools import partial

from docgen.frontends.hops.expressions import CALLS
from docgen.frontends.hops.program import Program, hop
from docgen.frontends.hops.types import ANY_TYPE, BoundType, TypeContext, Types
from docgen.layers.steps import note, shared
from docgen.model.references import Reference
from docgen.runtime.tracking import Fact

_MOST_INSTANTIATIONS = 200
"""For one call."""


class Instantiations:
    def __init__(self, program: Program) -> None:
        self._program, self._types = program, Types(program)
        self._callees: dict[BoundType, tuple[list[BoundType], set[Fact]]] = {}
        self._targets: dict[BoundType, tuple[list[str], set[Fact]]] = {}
        self._depends: dict[str, tuple[bool, set[Fact]]] = {}

    def hops_in(self, path: str) -> Iterator[Reference]:
        for use in self._program.template_calls(path):
            if shared(self._depends, use.target, partial(self._has_dependent_calls, use.target)):
                for body, name in self._program.expressions_at(use):
                    for function in (
                        self._types.callees(TypeContext(body), name.parent) if name.parent and name.is_called() else ()
                    ):
                        for target in self._run_by(function):
                            yield hop(use.source, target, name.token, f"template argument of {name.token.text}")

    def _has_dependent_calls(self, id: str) -> bool:
        """Asked first, since most templates have none, and their callers then need not be read."""
        waiting = [id]
        for each in waiting:
            names = self._types.parameters_around(self._program.symbol(each))
            for callee in self._bound_callees(BoundType(each, tuple((name, ANY_TYPE) for name in names))):
                if callee.is_argument:
                    return True
                waiting += [callee.id] * (callee.id not in waiting)
        return False

    def _run_by(self, function: BoundType) -> list[str]:
        """The functions that run because of its bindings."""
        return shared(self._targets, function, lambda: self._search(function)) if function.bindings else []

    def _search(self, start: BoundType) -> list[str]:
        waiting, seen, targets = [start], {start}, set[str]()
        for function in waiting:
            for callee in self._bound_callees(function):
                targets.update([callee.id] * callee.is_argument)
                if (plain := callee.plain()).bindings and plain not in seen:
                    seen.add(plain)
                    waiting.append(plain)
            if len(seen) > _MOST_INSTANTIATIONS:
                symbol = self._program.symbol(start.id)
                message = (
                    f"the arguments of {symbol.name} are followed through {_MOST_INSTANTIATIONS} instantiations only"
                )
                note(symbol.locations[0].file, symbol.locations[0].line, message)
                break
        return sorted(targets)

    def _bound_callees(self, function: BoundType) -> list[BoundType]:
        """The calls in a function that one of its template's arguments decides, or is handed to."""

        def read() -> list[BoundType]:
            bindings = tuple((name, value.as_argument()) for name, value in function.bindings)
            found = []
            for body in self._program.bodies(self._program.symbol(function.id)):
                for call in (each for each in body.expressions if each.form in CALLS):
                    found += [
                        each for each in self._types.callees(TypeContext(body, bindings), call) if each.holds_argument()
                    ]
                    if ANY_TYPE in found[-1:]:
                        return found
            return found

        return shared(self._callees, function, read)
