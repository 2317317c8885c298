"""The hops and registries that a project states itself, in its settings or in a comment."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docgen.config import CALL_PATTERN, Registry, StatedHop
from docgen.layers.stack import Stack
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Symbol

_STATEMENT = re.compile(
    r"(?:#|//|/\*|^\s*\*)[/*!\s]*docgen:\s*(calls|registry)\b\s*(.*?)(?:\s+on\s+(\w+))?\s*(?:\*/.*)?$",
    re.IGNORECASE,
)


class Statement(NamedTuple):
    """`docgen: word text on backend`."""

    word: str
    line: int
    text: str
    backend: str


Statements = Mapping[str, list[Statement]]
"""By file."""


def statements_in(text: bytes) -> list[Statement]:
    lines = enumerate(text.splitlines() if b"docgen:" in text else (), 1)
    found = ((number, _STATEMENT.search(line.decode(errors="replace"))) for number, line in lines)
    return [Statement(each[1].lower(), number, each[2], each[3] or "") for number, each in found if each]


def _with_word(statements: Statements, word: str) -> list[tuple[str, int, str, str]]:
    return [(path, *each[1:]) for path, found in statements.items() for each in found if each.word == word]


def stated_registries(statements: Statements) -> tuple[list[Registry], list[Diagnostic]]:
    """Those of comments such as `docgen: registry REGISTER(key, function) find(key) on CPU`."""
    registries, faults = [], []
    for path, line, text, backend in _with_word(statements, "registry"):
        register, lookup, *_ = [*re.findall(CALL_PATTERN, text), "", ""]
        try:
            registries.append(Registry(register=register, lookup=lookup, backend=backend))
        except ValueError as error:
            faults.append(Diagnostic(path, line, "warning", f"this registry is not used: {error}"))
    return registries, faults


def stated_hops(statements: Statements, hops: Sequence[StatedHop], layers: Stack) -> Extraction:
    """Those of the settings, and of comments such as `docgen: calls gemm_kernel on CUDA` in or above a function."""
    result = Extraction()

    def find(name: str, path: str, line: int) -> list[Symbol]:
        parts = _parts(name)
        functions = (each for each in layers.named(parts[-1]) if each.kind in CALLABLE_KINDS and each.locations)
        found = [each for each in functions if _parts(each.qualified_name)[-len(parts) :] == parts]
        found = [each for each in found if _parts(each.qualified_name) == parts] or found
        names = sorted({each.qualified_name for each in found})
        if len(names) != 1:
            cause = f"could mean {' or '.join(names)}" if names else "is no function of the documented files"
            result.diagnostics.append(Diagnostic(path, line, "warning", f"a stated hop is left out: {name} {cause}"))
        return found if len(names) == 1 else []

    def add(source: Symbol, targets: list[Symbol], path: str, line: int, reason: str, backend: str) -> None:
        for target in targets:
            place = (path, line, 0, 0)
            result.references.append(
                Reference(source.id, target.id, ReferenceKind.CALL, len(targets) == 1, *place, reason, backend)
            )

    for hop in hops:
        targets = find(hop.target, "mkdocs.yml", 1)
        for source in find(hop.source, "mkdocs.yml", 1):
            place = max(source.locations, key=lambda each: each.role == "definition")
            add(source, targets, place.file, place.line, hop.reason or "stated in the settings", hop.backend)
    for path, line, text, backend in _with_word(statements, "calls"):
        if owner := _function_at(layers.symbols_in(path), path, line):
            for name in text.split(","):
                add(owner, find(name, path, line), path, line, "stated in a comment", backend)
        else:
            result.diagnostics.append(
                Diagnostic(path, line, "warning", "a stated hop is left out: no function is here")
            )
    return result


def _parts(name: str) -> list[str]:
    return re.split(r"::|\.", name.strip().removesuffix("()"))


def _function_at(symbols: Sequence[Symbol], path: str, line: int) -> Symbol | None:
    """The innermost one around a line, or else the one that starts on the next."""
    places = ((place, each) for each in symbols if each.kind in CALLABLE_KINDS for place in each.locations)
    near = [
        (place, each)
        for place, each in places
        if place.file == path and place.first_line - 1 <= line <= place.last_line
    ]
    return max(near, key=lambda found: (found[0].first_line <= line, found[0].first_line))[1] if near else None
