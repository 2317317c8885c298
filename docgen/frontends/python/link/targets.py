"""The symbols that one use refers to."""

from collections.abc import Iterable
from typing import NamedTuple

from docgen.frontends.operators import OperatorRegistry
from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.link.annotations import standard_name
from docgen.frontends.python.link.calls import functions_run
from docgen.frontends.python.link.entities import Entity, Module, ModuleSource
from docgen.frontends.python.link.frameworks import dotted_name
from docgen.frontends.python.link.hierarchy import find_member
from docgen.frontends.python.link.members import AttributeLookup, look_up
from docgen.frontends.python.link.names import Computed, ImportFallback, Referent
from docgen.frontends.python.link.native_names import NativeNames
from docgen.frontends.python.link.operators import operator_methods, special_method, typed_key
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    LIBRARY,
    NONE,
    OPAQUE,
    ClassOf,
    External,
    Function,
    Hop,
    Indirect,
    Instance,
    NativeName,
    Value,
    Values,
    concrete,
    text_of,
)
from docgen.model.references import ReferenceKind

_CALLS_A_METHOD = {
    name: f"__{name}__" for name in ("len", "iter", "next", "str", "repr", "hash", "abs", "bool", "int", "float")
}


class ResolvedUse(NamedTuple):
    """`is_spelled` is false for what the code reaches without naming it, such as `__init__`."""

    id: str
    kind: ReferenceKind
    exact: bool
    is_spelled: bool
    reason: str = ""
    backend: str = ""


class UseResolver:
    """Finds the targets of terms."""

    def __init__(self, solver: Solver, native: NativeNames, registry: OperatorRegistry) -> None:
        self._solver, self._native, self._registry = solver, native, registry

    def of(self, unit: ModuleSource, index: int) -> list[ResolvedUse]:
        """What a use of a term refers to."""
        term = unit.summary.terms[index]
        if isinstance(term, t.Call):
            return self._of_call(unit, term)
        if isinstance(term, t.Operator):
            return self._of_operator(unit, term.method, term.left, term.right)
        if isinstance(term, t.Subscript):
            return self._of_subscript(unit, term)
        if isinstance(term, t.Keyword):
            return self._of_keyword(unit, term)
        return self._spelled(unit, term, is_called=False)

    def _spelled(self, unit: ModuleSource, term: t.Term, *, is_called: bool) -> list[ResolvedUse]:
        solver = self._solver
        if isinstance(term, t.Attribute):
            targets = self._looked_up(look_up(solver, solver.values(unit, term.owner), term.name), is_called)
            return targets + self._of_fallback_modules(unit, term, is_called)
        if type(term) in t.NAMING_TERMS:
            referents = solver.names.of_term(unit, term)
            is_open = any(isinstance(m, Computed) and solver.values(m.unit, m.term) != (NONE,) for m in referents)
            return self._choose(referents, is_open, is_called)
        return []

    def _looked_up(self, lookup: AttributeLookup, is_called: bool) -> list[ResolvedUse]:
        return self._choose([referent for referent, _ in lookup.found], lookup.is_open, is_called)

    def _of_fallback_modules(self, unit: ModuleSource, term: t.Attribute, is_called: bool) -> list[ResolvedUse]:
        names = self._solver.names
        owner = unit.summary.terms[term.owner]
        fallbacks = (
            [m.referent for m in names.of_term(unit, owner) if isinstance(m, ImportFallback)]
            if type(owner) in t.NAMING_TERMS
            else []
        )
        found = [
            m for fallback in fallbacks if isinstance(fallback, Module) for m in names.in_module(fallback, term.name)
        ]
        return self._choose(found, True, is_called)

    def _choose(self, referents: Iterable[Referent | NativeName], is_open: bool, is_called: bool) -> list[ResolvedUse]:
        """A target is exact if it is the only one."""
        kinds: dict[str, ReferenceKind] = {}
        fallbacks = []
        for referent in referents:
            if isinstance(referent, ImportFallback):
                fallbacks += self._choose([referent.referent], True, is_called)
            elif isinstance(referent, NativeName | External):
                kinds |= dict.fromkeys(self._ids(referent), _kind(is_called))
            elif isinstance(referent, Module):
                kinds[referent.id] = ReferenceKind.USE
            elif isinstance(referent, Entity):
                for entity in (referent.inherited or referent, *referent.alternatives):
                    is_code = entity.kind != "variable" and "property" not in entity.labels
                    kinds |= dict.fromkeys(self._ids(entity) or [""], _kind(is_called and is_code))
        exact = len(kinds) == 1 and not is_open
        return [*(ResolvedUse(found, kind, exact, True) for found, kind in kinds.items() if found), *fallbacks]

    def _of_call(self, unit: ModuleSource, term: t.Call) -> list[ResolvedUse]:
        solver = self._solver
        callees = [value for value in solver.values(unit, term.callee) if value != NONE]
        callee, is_called = unit.summary.terms[term.callee], True
        if isinstance(callee, t.Subscript):
            # The use is that of the name before the brackets, which is called if this is a launch.
            callee = unit.summary.terms[callee.owner]
            is_called = any(isinstance(value, Indirect) and any(h.backend for h in value.hops) for value in callees)
        spelled = {target.id: target for target in self._spelled(unit, callee, is_called=is_called)}
        runs = [functions_run(solver, value) for value in callees]
        if len(callees) == 1 and term.arguments and (reason := PYTHON.callers.get(dotted_name(callees[0]))):
            passed = solver.values(unit, term.arguments[0])
            runs[0] += functions_run(solver, Indirect(tuple(Hop(v, reason, "", len(passed) == 1) for v in passed), ()))
        for target in self._implied(runs, all(target.exact for target in spelled.values())):
            named = spelled.setdefault(target.id, target)
            spelled[target.id] = named._replace(reason=target.reason, backend=target.backend)
        targets = list(spelled.values())
        name = standard_name(callees[0]) if len(callees) == 1 and term.arguments else ""
        if name in _CALLS_A_METHOD:
            targets += self._of_operator(unit, _CALLS_A_METHOD[name], term.arguments[0], None)
        elif name in ("getattr", "setattr", "hasattr") and len(term.arguments) > 1:
            receivers, attribute = (solver.values(unit, index) for index in term.arguments[:2])
            found = self._looked_up(look_up(solver, receivers, text_of(attribute)), False) if text_of(attribute) else []
            targets += [target._replace(is_spelled=False) for target in found if LIBRARY not in receivers]
        elif term.arguments[1:] and any(isinstance(c, External) and c.name.endswith(".in_dll") for c in callees):
            library, variable = (solver.values(unit, index) for index in term.arguments[:2])
            found = self._choose([NativeName(text_of(variable))], False, False) if LIBRARY in library else []
            targets += [target._replace(is_spelled=False) for target in found]
        return targets

    def _ids(self, callee: Value | Entity) -> list[str]:
        match callee:
            case NativeName(name):
                return self._native.exported(name)
            case External(name) if name.rpartition(".")[2] not in PYTHON.operator_methods:
                return [found] if (found := self._registry.id_of(name)) else []
            case Function(entity) | ClassOf(Instance(entity)) | (Entity() as entity):
                origin = entity.parts[0].definition.native
                return [entity.id] if entity.id else self._native.declared(origin) if origin else []
        return []

    def _implied(self, runs: list[list[Hop]], is_sure: bool) -> list[ResolvedUse]:
        """Calls that no name spells. One is exact if it happens for every value that the expression can have."""
        hops: dict[str, Hop] = {}
        sure: list[set[str]] = []
        for run in runs:
            sure.append(set())
            for hop in run:
                ids = self._ids(hop.callee)
                hops |= dict.fromkeys(ids, hop)
                sure[-1].update(ids if hop.is_sure and len(ids) == 1 else ())
                if hop.backend and isinstance(hop.callee, Function):
                    hop.callee.of.add_label("kernel")
        return [
            ResolvedUse(
                found, ReferenceKind.CALL, is_sure and all(found in ids for ids in sure), False, hop.reason, hop.backend
            )
            for found, hop in hops.items()
        ]

    def _of_operator(self, unit: ModuleSource, method: str, left: int, right: int | None) -> list[ResolvedUse]:
        solver = self._solver
        operands = [value for value in solver.values(unit, left) if value != NONE]
        if operands == [OPAQUE]:
            return []
        others: Values = () if right is None else solver.values(unit, right)
        runs = [operator_methods(solver, method, operand, others) for operand in operands]
        if method in ("__iter__", "__aiter__"):
            step = method.replace("iter", "next")
            runs = [[*run, *special_method(solver, operand, step)] for run, operand in zip(runs, operands, strict=True)]
        return self._implied([[Hop(function) for function in run] for run in runs], True)

    def _of_subscript(self, unit: ModuleSource, term: t.Subscript) -> list[ResolvedUse]:
        solver = self._solver
        owners = solver.values(unit, term.owner)
        if len(owners) == len(term.indexes) == 1 and isinstance(owners[0], Instance):
            field = typed_key(solver, owners[0], solver.values(unit, term.indexes[0]))
            if field and field.id:
                return [ResolvedUse(field.id, ReferenceKind.USE, True, False)]
        return self._of_operator(unit, "__getitem__", term.owner, None)

    def _of_keyword(self, unit: ModuleSource, term: t.Keyword) -> list[ResolvedUse]:
        solver = self._solver
        callees = solver.values(unit, term.callee)
        fields = []
        for instance in concrete(tuple(callee.instance for callee in callees if isinstance(callee, ClassOf))):
            initialiser = find_member(solver, instance.of, "__init__") if isinstance(instance, Instance) else None
            if isinstance(instance, Instance) and (initialiser is None or initialiser.fields is not None):
                field = find_member(solver, instance.of, term.name)
                fields += [field] if field and field.kind == "variable" else []
        return self._choose(fields, len(callees) > 1, False)


def _kind(is_called: bool) -> ReferenceKind:
    return ReferenceKind.CALL if is_called else ReferenceKind.USE
