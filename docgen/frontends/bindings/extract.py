"""The Python names that the C and C++ files of a tree bind."""

import re
from collections import defaultdict
from contextlib import suppress

from docgen.frontends.bindings.c_modules import CModules
from docgen.frontends.bindings.c_tables import ApiTables
from docgen.frontends.bindings.libraries import BINDINGS, NATIVE_OPERATORS
from docgen.frontends.bindings.module_bodies import BODY_MACROS, ModuleBodies
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.operator_calls import OperatorCalls
from docgen.frontends.bindings.operator_tables import find_tables, read_table
from docgen.frontends.bindings.static_entries import static_entry_calls
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.bindings.symbols import write_symbols
from docgen.frontends.bindings.token_cache import TokenCache
from docgen.frontends.operators import OperatorRegistry
from docgen.model.extraction import Extraction
from docgen.project.tree import Tree

_MARKS = {
    "bodies": BODY_MACROS,
    "tables": (*BINDINGS.struct_fields, "PyModule_Add", "PyDoc_STRVAR"),
    "operators": (*NATIVE_OPERATORS.registrars, *NATIVE_OPERATORS.finders),
}
"""A file is read for each of these if it holds one of the words."""
_EXTENSION = re.compile(r"""Extension\(\s*(?:name\s*=\s*)?["']([\w.]+)["']""")


def extract_bindings(tree: Tree, native: Extraction, registry: OperatorRegistry) -> Extraction:
    """A module has only the last part of its name: the Python front end finds its package."""
    marked, operator_tables = _marked_files(tree), find_tables(tree)
    hops = list(static_entry_calls(tree, native))
    if not (marked or operator_tables):
        return Extraction(references=hops)
    index = NativeIndex(native)
    token_cache = TokenCache(tree, index)
    strings = Strings(index, token_cache)
    operators = OperatorCalls(index, strings, registry)
    listed = [read_table(tree, table, file, index, registry) for table, file in operator_tables]
    bodies, tables = ModuleBodies(index, token_cache, strings, operators), ApiTables()
    for path in marked["bodies"]:
        bodies.read_file(path, _name_from_build_script(tree, path))
    bodies.read_uncalled_helpers(native.symbols)
    for path in marked["operators"]:
        operators.read_file(token_cache.tokens_around(path, _MARKS["operators"]))
    for path in marked["tables"]:
        tables.read(token_cache.tokens(path))
    in_c = [module for module in CModules(index, strings, tables).read() if module.name not in bodies.modules]
    result = write_symbols([*bodies.modules.values(), *in_c], index)
    result.references += hops
    result.diagnostics = [*index.diagnostics, *(found for table in listed for found in table.diagnostics)]
    result.files = [file for table in listed for file in table.files]
    result.inputs = {path: seen for table in listed for path, seen in table.inputs.items()}
    return result


def _marked_files(tree: Tree) -> dict[str, list[str]]:
    marks = [
        (kind, word.encode())
        for kind, words in _MARKS.items()
        for word in words
        if not any(other in word for other in words if other != word)
    ]
    marked = defaultdict(list)
    for file in tree.native:
        with suppress(OSError):
            data = tree.as_utf8(file.path)
            has_c_api = b"Py" in data
            for kind in {kind for kind, word in marks if (has_c_api or kind != "tables") and word in data}:
                marked[kind].append(file.path)
    return marked


def _name_from_build_script(tree: Tree, path: str) -> str:
    """For a module that a macro such as `TORCH_EXTENSION_NAME` names: the extension that lists the file."""
    file_name = path.rpartition("/")[2]
    names = []
    for script in (file.path for file in tree.python if file.path.rpartition("/")[2] == "setup.py"):
        _, *parts = _EXTENSION.split(tree.text(script))
        names += [(file_name not in rest, name) for name, rest in zip(parts[::2], parts[1::2], strict=True)]
    return min(names, key=lambda found: found[0])[1].rpartition(".")[2] if names else file_name.partition(".")[0]
