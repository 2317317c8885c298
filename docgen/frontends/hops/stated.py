"""The hops and registries that a project states itself, in its settings or in a comment."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from docgen.config import CALL_PATTERN, Registry, StatedHop
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Symbol
from docgen.project.tree import Tree

_STATEMENT = re.compile(
    r"(?:#|//|/\*|^\s*\*)[/*!\s]*docgen:\s*(calls|registry)\b\s*(.*?)(?:\s+on\s+(\w+))?\s*(?:\*/.*)?$",
    re.IGNORECASE,
)


def _statements(texts: dict[str, bytes], word: str) -> Iterator[tuple[str, int, str, str]]:
    """The file, the line, the text and the backend of each."""
    for path, text in texts.items():
        for number, line in enumerate(text.splitlines() if b"docgen:" in text else (), 1):
            if (found := _STATEMENT.search(line.decode(errors="replace"))) and found[1].lower() == word:
                yield path, number, found[2], found[3] or ""


def stated_registries(texts: dict[str, bytes]) -> tuple[list[Registry], list[Diagnostic]]:
    """Those of comments such as `docgen: registry REGISTER(key, function) find(key) on CPU`."""
    registries, faults = [], []
    for path, line, text, backend in _statements(texts, "registry"):
        register, lookup, *_ = [*re.findall(CALL_PATTERN, text), "", ""]
        try:
            registries.append(Registry(register=register, lookup=lookup, backend=backend))
        except ValueError as error:
            faults.append(Diagnostic(path, line, "warning", f"this registry is not used: {error}"))
    return registries, faults


def stated_hops(tree: Tree, hops: Sequence[StatedHop], symbols: Sequence[Symbol]) -> Extraction:
    """Those of the settings, and of comments such as `docgen: calls gemm_kernel on CUDA` in or above a function."""
    functions, result = defaultdict(list), Extraction()
    comments = list(_statements(tree.contents((*tree.native, *tree.python)), "calls"))
    for symbol in symbols if hops or comments else ():
        if symbol.kind in CALLABLE_KINDS and symbol.locations:
            functions[_parts(symbol.qualified_name)[-1]].append(symbol)

    def find(name: str, path: str, line: int) -> list[Symbol]:
        parts = _parts(name)
        found = [each for each in functions[parts[-1]] if _parts(each.qualified_name)[-len(parts) :] == parts]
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
    for path, line, text, backend in comments:
        if owner := _function_at(symbols, path, line):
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
