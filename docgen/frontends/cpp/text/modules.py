"""C++20 modules. Clang needs each one built first, so an import is treated as an `#include` of the interface."""

import re

from msgspec import Struct

from docgen.frontends.cpp.text.brackets import group_end
from docgen.frontends.cpp.text.directives import TOP, Directives, IncludeLine
from docgen.frontends.cpp.text.source import SourceText, fold

_LINE = re.compile(rb'^[ \t]*(export\s+)?(module|import)\b\s*([\w.: \t]*|<[^>\n]+>|"[^"\n]+")\s*;', re.MULTILINE)
_EXPORT = re.compile(rb"\bexport\b(\s*\{)?")


IMPORT = "module "
"""Stands before a module's name where a header's would be."""


class ModuleUnit(Struct, array_like=True, gc=False):
    name: str = ""
    """By which others import the file."""
    edits: list[tuple[int, int, str]] = []
    """These make an ordinary file of it."""


def read_module_unit(source: SourceText, directives: Directives) -> ModuleUnit:
    """This also adds the imports to the includes."""
    unit, code, own = ModuleUnit(), source.statements, None
    for line in _LINE.finditer(code) if b"import" in code or b"module" in code else ():
        name, text = fold(source.bare[slice(*line.span(3))]), ""
        if line[2] == b"import" and name.startswith(("<", '"')):
            _include(source, directives, line, name[1:-1], angled=name[0] == "<")
            text = f"#include{name}"
        elif line[2] == b"import" and name:
            name = name.replace(" ", "")
            _include(source, directives, line, IMPORT + (own or "") * name.startswith(":") + name)
        elif line[2] == b"import" or (own is None and code[: line.start()].strip()):
            continue  # A variable, or a type that is named `module`.
        elif (name := name.replace(" ", "")) and not own:
            own = name.partition(":")[0]
            if line[1] or ":" in name:
                unit.name = name
            else:
                _include(source, directives, line, IMPORT + name)
        else:
            own = own or ""
        unit.edits.append((*line.span(), text if len(text.encode()) <= len(line[0]) else ""))
    for word in _EXPORT.finditer(code) if own else ():
        if not any(start <= word.start() < end for start, end, _ in unit.edits):
            closer = group_end(code, word.end() - 1) if word[1] else 0
            unit.edits += [(*word.span(), ""), *([(closer - 1, closer, "")] if closer else [])]
    return unit


def _include(
    source: SourceText, directives: Directives, line: re.Match[bytes], name: str, *, angled: bool = True
) -> None:
    number = source.line(line.start(2))
    around = (at for at, branch in enumerate(directives.branches) if branch.line < number < branch.end_line)
    directives.includes.append(IncludeLine(number, line.span(3), name, angled, max(around, default=TOP), False, False))
