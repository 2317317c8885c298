"""Calls that find a function by its name: a kernel of a device's program, or an entry of a registry."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from docgen.frontends.cpp.text.syntax import sequences, split, walk
from docgen.frontends.cpp.text.tokens import string_value
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.expressions import Expression, Form, ParsedDefinition
from docgen.frontends.hops.findings import Findings
from docgen.frontends.hops.program import Program, argument, hop
from docgen.frontends.hops.strings import Pattern, Patterns, StringPatterns, without_parameters
from docgen.model.references import Reference, ReferenceKind
from docgen.model.relations import grouped
from docgen.model.symbols import DEVICE_KERNEL, Symbol


class RegisteredFunction(NamedTuple):
    function: str
    backend: str = ""


class Lookups:
    """The hop goes to the function that spells the name, however many others hand it on to the look-up.

    A name must start with known text. With `open_ended`, one that is not known at all leads to every entry.
    """

    def __init__(
        self, program: Program, entries: Mapping[str, Sequence[RegisteredFunction]], *, open_ended: bool
    ) -> None:
        self._program, self._strings, self._entries, self._open_ended = (
            program,
            StringPatterns(program),
            entries,
            open_ended,
        )
        self._matches: list[tuple[Symbol, Expression, Pattern, str]] = []
        self._seen: set[tuple[str, Pattern]] = set()

    def follow(self, calls: Sequence[CallPattern], paths: Iterable[str]) -> Findings:
        """`paths` are the files that may hold one of the `calls`."""
        waiting: list[tuple[Symbol, Expression, Patterns]] = []
        for path in paths:
            for owner, body, call in self._program.callers_by_name(path, [each.name[-1] for each in calls]):
                if key := argument(call, calls, "key"):
                    waiting.append((owner, call, self._strings.of(body, key)))
        while waiting:
            owner, call, patterns = waiting.pop()
            passed = frozenset(each for each in patterns if any(isinstance(part, int) for part in each))
            callers = self._calls_of(owner) if passed else []
            self._add_matches(owner, call, patterns - passed if callers else without_parameters(patterns))
            # A function that calls itself with a longer name would never end.
            if new := frozenset(each for each in passed if (owner.id, each) not in self._seen):
                self._seen.update((owner.id, each) for each in new)
                for caller, body, outer in callers:
                    filled = self._strings.with_arguments(new, body, outer)
                    is_recursive = any((caller.id, each) in self._seen for each in passed) and filled != new
                    waiting.append((caller, outer, without_parameters(filled) if is_recursive else filled))
        return Findings(hops=list(self._hops()))

    def _calls_of(self, function: Symbol) -> list[tuple[Symbol, ParsedDefinition, Expression]]:
        """With those of the methods that it overrides. A constructor is called by its class's name."""
        program, found = self._program, []
        uses = (use for id in (function.id, *function.overrides) for use in program.references_to(id))
        for id in dict.fromkeys(use.source for use in uses if use.kind is ReferenceKind.CALL and use.source):
            for body in program.bodies(program.symbol(id)):
                calls = (
                    each for each in body.expressions if each.form is Form.CALL and each.token.text == function.name
                )
                for call in calls:
                    if {each.id for each in program.callees(call)} & {function.id, *function.overrides}:
                        found.append((program.symbol(id), body, call))
        return found

    def _add_matches(self, owner: Symbol, call: Expression, patterns: Patterns) -> None:
        for pattern in sorted(patterns, key=lambda each: (None in each, str(each))):
            if pattern and (pattern[0] or self._open_ended):
                expression = re.compile("".join(".*" if part is None else re.escape(str(part)) for part in pattern))
                self._matches += [(owner, call, pattern, name) for name in filter(expression.fullmatch, self._entries)]

    def _hops(self) -> Iterator[Reference]:
        """Where one function spells `pool_…` and another `pool_max_…`, the names of the second are not the first's."""
        families = grouped((name, str(pattern[0] or "")) for _, _, pattern, name in self._matches if None in pattern)
        for owner, call, pattern, name in self._matches:
            is_open = pattern[1:] == (None,) and pattern[0]
            if not (is_open and any("_" in start[len(str(pattern[0])) :] for start in families[name])):
                shown = "".join("…" if part is None else str(part) for part in pattern)
                for function, backend in self._entries[name]:
                    yield hop(owner.id, function, call.token, f'named "{shown}"', backend)


def renamed_kernels(program: Program, path: str) -> Iterator[tuple[str, Symbol]]:
    """The names that an attribute gives, as in `template [[host_name("add_f32")]] kernel add_t add<float>;`."""
    names = (name for mark in CONVENTIONS.kernel_names for name in program.reader.names_for(mark))
    for tokens in sequences(program.tokens_of(path)) if program.holds(path, names) else ():
        for statement in split(tokens, ";"):
            inside = [each for token in statement if token.text == "[" for each in walk(token.items)]
            marks = [at for at, token in enumerate(inside) if token.text in CONVENTIONS.kernel_names]
            words = [token.text for token in statement if token.kind == "word" and marks]
            kernels = [each for word in words for each in program.named(word) if DEVICE_KERNEL in each.labels]
            if kernels and marks and inside[marks[0] + 1 :]:
                strings = (token for token in inside[marks[0] + 1].items if token.kind == "string")
                yield "".join(string_value(token.text) for token in strings), kernels[-1]
