"""The Python names that the C and C++ files of a tree bind."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from docgen.frontends.bindings.c_modules import CModules
from docgen.frontends.bindings.c_tables import ApiTables
from docgen.frontends.bindings.libraries import MARKS, OperatorTable
from docgen.frontends.bindings.module_bodies import ModuleBodies
from docgen.frontends.bindings.native_index import MODULE_TAKERS, NativeIndex
from docgen.frontends.bindings.operator_calls import OperatorCalls
from docgen.frontends.bindings.operator_tables import (
    ListedOperators,
    call_pattern,
    find_tables,
    operator_calls,
    read_table,
)
from docgen.frontends.bindings.static_entries import DERIVED_FROM_ENTRY, static_entry_calls
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.bindings.symbols import write_symbols
from docgen.frontends.bindings.token_cache import TokenCache
from docgen.frontends.cpp.text.macro_expansion import leading_to
from docgen.frontends.native_code import NativeCode
from docgen.frontends.operators import OperatorRegistry, Registered
from docgen.layers.steps import Steps, name_of
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.references import Reference
from docgen.model.relations import inverted
from docgen.project.tree import Tree
from docgen.runtime.digests import digest

VIEWS = (MODULE_TAKERS, DERIVED_FROM_ENTRY)
"""Those that it needs of the native code, beside the usual ones."""

_EXTENSION = re.compile(r"""Extension\(\s*(?:name\s*=\s*)?["']([\w.]+)["']""")
_MARKS = [
    (kind, word.encode())
    for kind, words in MARKS.items()
    for word in words
    if not any(other in word for other in words if other != word)
]


class Bindings(NamedTuple):
    modules: Extraction
    """A module has only the last part of its name: the Python front end finds its package."""
    operators: list[Registered]
    calls: Extraction
    """Those in native code that lead into a library's machinery, and the tables of operators as files."""


class _Bound(Struct):
    modules: Extraction
    operators: Registered


def extract_bindings(tree: Tree, code: NativeCode, steps: Steps) -> Bindings:
    calls = steps.run("static entries", list[Reference], lambda: [*static_entry_calls(NativeIndex(code))])
    result = Bindings(Extraction(), [], Extraction(references=calls))
    for table, file in find_tables(tree):
        _add_table(tree, table, file, code, steps, result)
    if not (marked := inverted(code.texts.collect("marks of bindings", tree.native, str, _marks_in))):
        return result
    names = {path: _name_from_build_script(tree, path) for path in marked.get("bodies", ())}
    macros = steps.run("macros of bindings", dict[str, list[str]], partial(_marked_macros, code))
    # All files make one step, since any of them may add to another's module.
    read = partial(_read_files, marked, names, macros, NativeIndex(code))
    bound = steps.run(name_of("bindings", sorted(marked.items()), names, macros), _Bound, read)
    return result._replace(modules=bound.modules, operators=[*result.operators, bound.operators])


def _add_table(tree: Tree, table: OperatorTable, file: Path, code: NativeCode, steps: Steps, result: Bindings) -> None:
    path, calls = file.relative_to(tree.root).as_posix(), result.calls
    try:
        calls.inputs[path] = digest(data := file.read_bytes())
    except OSError as error:
        calls.diagnostics.append(Diagnostic(path, 1, "error", f"the operators are left out: {error.strerror}"))
        return
    read = partial(read_table, table, path, data, NativeIndex(code))
    listed = steps.run(name_of("operators", path, calls.inputs[path]), ListedOperators, read)
    result.operators.append(listed.operators)
    calls.files += listed.file.files
    calls.diagnostics += listed.file.diagnostics
    pattern, known = call_pattern(table), name_of(path, listed.overloads, list(listed.operators.operators))

    def read_calls(caller: str) -> list[Reference]:
        return list(operator_calls(table, listed, NativeIndex(code), caller))

    for caller in code.texts.collect(
        f"callers of {path}", tree.native, bool, lambda text: [True] * bool(pattern.search(text))
    ):
        calls.references += steps.run(f"{known} {caller}", list[Reference], partial(read_calls, caller))


def _marked_macros(code: NativeCode) -> dict[str, list[str]]:
    return {kind: sorted(leading_to(code.macro_outlines(), words)) for kind, words in MARKS.items()}


def _read_files(
    marked: Mapping[str, list[str]], names: Mapping[str, str], macros: Mapping[str, list[str]], index: NativeIndex
) -> _Bound:
    token_cache = TokenCache(index, macros)
    strings, registry = Strings(index, token_cache), OperatorRegistry()
    operators = OperatorCalls(index, strings, registry)
    bodies, tables = ModuleBodies(index, token_cache, strings, operators), ApiTables()
    for path, name in names.items():
        bodies.read_file(path, name)
    bodies.read_uncalled_helpers()
    for path in marked.get("operators", ()):
        operators.read_file(token_cache.tokens_around(path, "operators"))
    for path in marked.get("tables", ()):
        tables.read(token_cache.tokens(path))
    in_c = [module for module in CModules(index, strings, tables).read() if module.name not in bodies.modules]
    return _Bound(write_symbols([*bodies.modules.values(), *in_c], index), registry.registered)


def _marks_in(text: bytes) -> list[str]:
    has_c_api = b"Py" in text
    return list(dict.fromkeys(kind for kind, word in _MARKS if (has_c_api or kind != "tables") and word in text))


def _name_from_build_script(tree: Tree, path: str) -> str:
    """For a module that a macro such as `TORCH_EXTENSION_NAME` names: the extension that lists the file."""
    file_name = path.rpartition("/")[2]
    names = []
    for script in (file.path for file in tree.python if file.path.rpartition("/")[2] == "setup.py"):
        _, *parts = _EXTENSION.split(tree.text(script))
        names += [(file_name not in rest, name) for name, rest in zip(parts[::2], parts[1::2], strict=True)]
    return min(names, key=lambda found: found[0])[1].rpartition(".")[2] if names else file_name.partition(".")[0]
