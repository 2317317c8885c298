"""Calls and decorators that put a function into a registry: of operators, or of a generic function."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.frontends.operators import OperatorRegistry, operator_at, operator_name
from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON, REGISTRATION_NAMES, RegistryFunction
from docgen.frontends.python.link.calls import arguments_of, functions_run
from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.frameworks import decorators_of, dotted_name
from docgen.frontends.python.link.functions import Arguments
from docgen.frontends.python.link.operators import elements
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    External,
    Function,
    Instance,
    Standard,
    StandardMethod,
    Value,
    Values,
    argument,
    text_of,
)
from docgen.frontends.python_signatures import read_signature
from docgen.model.declarations import Declaration
from docgen.model.declarations import text_of as pieces_text
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import Location

_GENERIC_FUNCTIONS = ("functools.singledispatch", "functools.singledispatchmethod")
_BY_TYPE = "singledispatch chooses by the argument's type"


class _Application(NamedTuple):
    """A call. `decorated` is the function that its result is applied to."""

    call: t.Call
    decorated: Values
    place: Location


class Registrations:
    """Adds to `registry` what concerns operators, and to `result` the rest."""

    def __init__(self, solver: Solver, registry: OperatorRegistry, result: Extraction) -> None:
        self._solver, self._registry, self._result = solver, registry, result

    def read(self, unit: ModuleSource) -> None:
        """Take what one file registers."""
        relays = {call for definition in unit.summary.definitions for call, _ in definition.relays}
        relayed = {unit.summary.terms[call] for call in relays}
        for application in self._applications(unit):
            call, place = application.call, application.place
            callee = unit.summary.terms[call.callee]
            if isinstance(callee, t.Attribute) and callee.name == "register":
                self._add_variant(unit, self._solver.values(unit, callee.owner), application)
            outcomes = self._apply(unit, call, application, {})
            if outcomes and not any(outcomes) and call not in relayed:
                message = "the operator that this registers is named at run time, so it is not documented"
                self._result.diagnostics.append(Diagnostic(place.file, place.line, "note", message))
            self._solver.report_limit(unit, place.line)

    def _apply(self, unit: ModuleSource, call: t.Call, origin: _Application, passed: dict[str, Values]) -> list[bool]:
        """For each registration that a call makes, whether its operator is known.

        `passed` replaces arguments, by position or keyword, where the call is in a helper that `origin` calls.
        """
        outcomes = []
        for callee in self._solver.values(unit, call.callee):
            name = (
                f"{callee.receiver.family}.{callee.name}" if isinstance(callee, StandardMethod) else dotted_name(callee)
            )
            helper = callee.of.parts[0] if isinstance(callee, Function) and call is origin.call else None
            if name.rpartition(".")[2] not in REGISTRATION_NAMES and not (helper and helper.definition.relays):
                continue
            own = arguments_of(self._solver, unit, call)
            arguments = Arguments(
                [passed.get(str(at), values) for at, values in enumerate(own.positional)],
                {key: passed.get(key, values) for key, values in own.keywords.items()},
            )
            if found := _registration(name, callee, arguments):
                outcomes.append(self._add_operator(*found, origin))
            elif helper and isinstance(callee, Function):
                formals = [formal.name for formal in helper.definition.formals[callee.receiver is not None :]]
                given = arguments.by_role({formal: formal for formal in formals})
                for inner, parameters in helper.definition.relays:
                    if isinstance(relayed := helper.unit.summary.terms[inner], t.Call):
                        replaced = {key: given[formal] for key, formal in parameters.items() if formal in given}
                        outcomes += self._apply(helper.unit, relayed, origin, replaced)
        return outcomes

    def _applications(self, unit: ModuleSource) -> Iterator[_Application]:
        summary, seen = unit.summary, set()
        for definition, entity in zip(summary.definitions, unit.entities, strict=True):
            for index in definition.decorators if definition.kind == "function" else ():
                term = summary.terms[index]
                seen.add(index)
                yield _Application(
                    term if isinstance(term, t.Call) else t.Call(index), (Function(entity),), definition.location
                )
        # Backwards, so that `register(...)(function)` comes before its inner call.
        found = []
        for use in reversed(summary.uses):
            call = summary.terms[use.term]
            if isinstance(call, t.Call) and use.term not in seen:
                seen.add(use.term)
                place = Location(summary.path, use.line, use.column, "definition", use.line, use.line)
                if isinstance(inner := summary.terms[call.callee], t.Call) and call.arguments:
                    seen.add(call.callee)
                    found.append(_Application(inner, self._solver.values(unit, call.arguments[0]), place))
                elif call.arguments or call.keywords:
                    found.append(_Application(call, (), place))
        yield from reversed(found)

    def _add_variant(self, unit: ModuleSource, owners: Values, application: _Application) -> None:
        variants = application.decorated or arguments_of(self._solver, unit, application.call).at(1, "func")
        for generic in (owner.of for owner in owners if isinstance(owner, Function) and owner.of.id):
            if any(dotted_name(value) in _GENERIC_FUNCTIONS for value, _, _ in decorators_of(self._solver, generic)):
                for reference in self._references(variants, application.place, ReferenceKind.CALL):
                    reference.source, reference.exact, reference.reason = generic.id or "", False, _BY_TYPE
                    self._result.references.append(reference)

    def _add_operator(
        self,
        function: RegistryFunction,
        arguments: Arguments,
        library: Standard | Instance | None,
        application: _Application,
    ) -> bool:
        roles = {
            key: role for key, role in function.parameters.items() if role != "function" or not application.decorated
        }
        given, place = arguments.by_role(roles), application.place
        named = given.get("name") or given.get("schema", ())
        namespace = text_of(argument(library, 0)) if library else ""
        operator = operator_name(text_of(named), namespace) or next((operator_at(dotted_name(v)) for v in named), "")
        if not operator:
            return False
        implementations = application.decorated or given.get("function", ())
        inferred = _inferred_schema(operator, implementations)
        if function.defines:
            self._registry.define(operator, place, text_of(given.get("schema", ())), inferred)
        devices = given.get("backend") or (argument(library, 1) if library else ())
        references = self._references(implementations, place, ReferenceKind.BINDING)
        for backend in (self._texts(devices) or [function.backend]) if references or not function.defines else ():
            self._registry.implement(operator, backend, references, place, inferred)
        return True

    def _texts(self, values: Values) -> list[str]:
        """The strings that a value is or holds."""
        strings = (*values, *elements(self._solver, values))
        return [value.text for value in strings if isinstance(value, Standard) and value.family == "str" and value.text]

    def _references(self, functions: Values, place: Location, kind: ReferenceKind) -> list[Reference]:
        runs = [run for function in functions for run in functions_run(self._solver, function)]
        entities = [run.callee.of for run in runs if isinstance(run.callee, Function) and run.callee.of.id]
        for entity in entities:
            entity.add_label("registered")
        position = place.file, place.line, place.column, 0
        return [Reference("", entity.id or "", kind, len(functions) == 1, *position) for entity in entities]


def _registration(
    name: str, callee: Value, arguments: Arguments
) -> tuple[RegistryFunction, Arguments, Standard | Instance | None] | None:
    """What a call does, with its arguments and the object that holds the namespace."""
    owner, _, method = name.rpartition(".")
    if operator_at(owner) and method in PYTHON.operator_methods:
        positional = [(External(owner),), *arguments.positional]
        return PYTHON.registrations[PYTHON.operator_methods[method]], Arguments(positional, arguments.keywords), None
    if name not in PYTHON.registrations:
        return None
    if isinstance(callee, StandardMethod | Function) and isinstance(callee.receiver, Standard | Instance):
        return PYTHON.registrations[name], arguments, callee.receiver
    # The older form, `impl(library, ...)`, means `library.impl(...)`.
    for library in (value for value in arguments.at(0) if isinstance(value, Standard | Instance)):
        cls = library.family if isinstance(library, Standard) else library.of.qualified_name
        if function := PYTHON.registrations.get(f"{cls}.{method}"):
            return function, Arguments(arguments.positional[1:], arguments.keywords), library
    return PYTHON.registrations[name], arguments, None


def _inferred_schema(operator: str, implementations: Values) -> Declaration | None:
    match implementations:
        case [Function(Entity(parts=[part, *_]))]:
            rest = pieces_text(part.definition.declaration.around_name()[2])
            return read_signature(operator.partition("::")[2] + rest, (), 0) if rest else None
    return None
