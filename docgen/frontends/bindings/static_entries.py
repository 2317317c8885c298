"""Calls such as `MyFunction::apply(...)`, where a library's base template runs the static methods of its subclass."""

import re
from collections.abc import Iterator

from docgen.frontends.bindings.libraries import STATIC_ENTRIES
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.project.tree import Tree


def static_entry_calls(tree: Tree, native: Extraction, index: NativeIndex) -> Iterator[Reference]:
    """The library's header may be absent, so a call is found from the reference to the class before it."""
    for entry in STATIC_ENTRIES:
        base = re.compile(entry.base)
        classes = {symbol.id for symbol in native.symbols if any(base.match(each.text) for each in symbol.bases)}
        if not classes:
            continue
        call = re.compile(rf"\s*(?:<[^;()]*>\s*)?::\s*{entry.name}\s*[(<]")
        lines: dict[str, list[str]] = {}
        for use in (reference for reference in native.references if reference.target in classes and reference.length):
            if use.file not in lines:
                lines[use.file] = tree.text(use.file).split("\n")
            following = "\n".join(lines[use.file][use.line - 1 : use.line + 1])
            for name, reason in entry.runs.items() if call.match(following, use.column + use.length) else ():
                found = index.members(index.by_id[use.target], name)
                position = use.file, use.line, use.column, 0
                yield from (
                    Reference(use.source, m.id, ReferenceKind.CALL, len(found) == 1, *position, reason) for m in found
                )
