"""Calls such as `MyFunction::apply(...)`, where a library's base template runs the static methods of its subclass."""

import re
from collections.abc import Iterator

from docgen.frontends.bindings.libraries import STATIC_ENTRIES
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.layers.views import symbols_by
from docgen.model.references import Reference, ReferenceKind

DERIVED_FROM_ENTRY = symbols_by(
    "derived from entry",
    lambda symbol: {entry.base for base in symbol.bases for entry in STATIC_ENTRIES if re.match(entry.base, base.text)},
)


def static_entry_calls(index: NativeIndex) -> Iterator[Reference]:
    """The library's header may be absent, so a call is found from the reference to the class before it."""
    for entry in STATIC_ENTRIES:
        classes = index.layer.read(DERIVED_FROM_ENTRY, entry.base, outline=True)
        call = re.compile(rf"\s*(?:<[^;()]*>\s*)?::\s*{entry.name}\s*[(<]")
        lines: dict[str, list[str]] = {}
        for use in (use for each in classes for use in index.references_to(each.id) if use.length):
            if use.file not in lines:
                lines[use.file] = [decode(line) for line in SourceText(index.texts[use.file]).raw.splitlines()]
            following = "\n".join(lines[use.file][use.line - 1 : use.line + 1])
            for name, reason in entry.runs.items() if call.match(following, use.column + use.length) else ():
                found = index.members(index.symbol(use.target), name)
                position = use.file, use.line, use.column, 0
                yield from (
                    Reference(use.source, m.id, ReferenceKind.CALL, len(found) == 1, *position, reason) for m in found
                )
