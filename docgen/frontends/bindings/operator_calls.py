"""The calls with which C++ defines and implements operators."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from docgen.frontends.bindings.bound_names import BoundName, StringValue, bindings
from docgen.frontends.bindings.callables import Callables, Callee
from docgen.frontends.bindings.libraries import NATIVE_OPERATORS
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.cpp.text import syntax
from docgen.frontends.cpp.text.syntax import Tokens, name_at, split, text_at, text_of
from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.operators import OperatorRegistry, operator_name
from docgen.frontends.python_signatures import read_signature
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import Kind

_BACKEND = re.compile(NATIVE_OPERATORS.backend_name)


@dataclass(eq=False)
class OperatorLibrary(BoundName):
    """The handle in the body of a library macro. Its name is the namespace."""

    backend: str = ""


class OperatorCalls:
    """Adds what it reads to `registry`."""

    def __init__(self, index: NativeIndex, strings: Strings, registry: OperatorRegistry) -> None:
        self._index, self._strings, self._registry = index, strings, registry

    def call(
        self, library: OperatorLibrary, method: Token, arguments: Sequence[Tokens], variables: Mapping[str, object]
    ) -> None:
        """Apply `library.def(schema, function)` or `library.impl(name, backend, function)`."""
        if not (arguments and method.text.startswith(("def", "impl"))):
            return
        functions = [argument for argument in arguments[1:] if not _backend_of(argument) and argument[0].text != "{"]
        callee = _implementation(Callables(self._index, variables, library), functions[0]) if functions else None
        backend = next(filter(None, map(_backend_in, arguments[1:])), library.backend)
        text = self._strings.value(arguments[0], variables)
        self._register(text, library.name, method, [(backend, callee)] if callee else [], defines=method.text == "def")

    def read_file(self, tokens: Tokens) -> None:
        """Read the chains of registrars, and the look-ups of operators by name."""
        for sequence in syntax.sequences(tokens):
            for at, token in enumerate(sequence):
                if token.text in NATIVE_OPERATORS.registrars:
                    self._read_chain(sequence, at + 1 + (text_at(sequence, at + 1).isidentifier()))
                elif token.text in NATIVE_OPERATORS.finders and text_at(sequence, at + 1) == "(":
                    self._read_look_up(token, split(sequence[at + 1].items))

    def _read_chain(self, tokens: Tokens, at: int) -> None:
        while text_at(tokens, at) == "(":
            arguments = split(tokens[at].items)
            if arguments and arguments[0][0].text != "{":
                self._read_registration(tokens[at], arguments)
            at += 3 if text_at(tokens, at + 1) == "." else len(tokens)

    def _read_registration(self, call: Token, arguments: list[list[Token]]) -> None:
        """`(schema, function)`, `(schema, options)` or `(options)`, where the options are a chain of calls."""
        callables = Callables(self._index, {}, BoundName("", Kind.MODULE))
        text, kernels = self._strings.value(arguments[0], {}), []
        is_function = bool(arguments[1:]) and not any(token.text == "options" for token in arguments[1])
        if is_function and (callee := _implementation(callables, arguments[1])):
            kernels.append(("", callee))
        for at, token in enumerate(arguments[-1]) if not is_function else ():
            name = name_at(arguments[-1], at) if text_at(arguments[-1], at - 1) == "." else None
            given = split(arguments[-1][name.end].items) if name and text_at(arguments[-1], name.end) == "(" else []
            if token.text == "schema" and given:
                text = self._strings.value(given[0], {})
            elif name and token.text in NATIVE_OPERATORS.kernel_options and (name.arguments or given):
                callee = _implementation(callables, (name.arguments or given)[-1])
                kernels += [(_backend_of(given[0]) if given else "", callee)] if callee else []
        self._register(text, "", call, kernels, defines=True)

    def _register(
        self, text: StringValue | None, namespace: str, call: Token, kernels: list[tuple[str, Callee]], *, defines: bool
    ) -> None:
        operator = operator_name(text.value, namespace) if text else ""
        if not (text and operator):
            self._index.report(call, "the operator that this registers is named at run time, so it is not documented")
            return
        place = self._index.location(text.token)
        if defines:
            overload = kernels[0][1].overload if kernels else None
            listed = ", ".join(f"{each.type} {each.name or '_'}" for each in overload.arguments) if overload else "..."
            self._registry.define(
                operator, place, text.value, read_signature(f"{operator.partition('::')[2]}({listed})")
            )
        is_out = text.value.partition("(")[0].partition(".")[2].endswith("out")
        for backend, callee in kernels:
            references = [Reference("", u.target, u.kind, u.exact, u.file, u.line, u.column, 0) for u in callee.uses]
            self._registry.implement(operator, backend, references, place, is_out=is_out)

    def _read_look_up(self, finder: Token, arguments: list[list[Token]]) -> None:
        text = self._strings.value(arguments[0], {}) if arguments else None
        caller = self._index.function_around(finder) if text else None
        if text and caller:
            position = finder.file, text.token.line, text.token.column + 1, len(text.value) * text.token.is_written
            reference = Reference(
                caller.id, "", ReferenceKind.CALL, True, *position, "the dispatcher finds the operator by name"
            )
            self._registry.add_caller(operator_name(text.value), reference)


def _implementation(callables: Callables, tokens: Tokens) -> Callee | None:
    """None for what a call without arguments makes, such as a fallthrough. A functor runs its `operator()`."""
    if tokens[-1].text == "(" and not tokens[-1].items:
        return None
    if _backend_in(tokens) and not _backend_of(tokens):
        tokens = split(tokens[-1].items)[-1]
    callee = callables.of(tokens)
    if not callee.uses and not syntax.lambda_in(tokens):
        callee.uses = bindings(callables.call_operators(tokens), tokens[0])
    return callee


def _backend_of(tokens: Tokens) -> str:
    found = _BACKEND.fullmatch(text_of(tokens))
    return found[1] if found else ""


def _backend_in(tokens: Tokens) -> str:
    """That of `kCUDA`, or of `dispatch(kCUDA, function)`."""
    inner = split(tokens[-1].items) if tokens[-1].text == "(" else []
    return _backend_of(inner[0] if len(inner) == 2 else tokens)
