"""The Python names that the C and C++ files of a tree bind."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from docgen.frontends.bindings.c_modules import CModules
from docgen.frontends.bindings.c_tables import ApiTables
from docgen.frontends.bindings.libraries import MARKS
from docgen.frontends.bindings.module_bodies import ModuleBodies
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.operator_calls import OperatorCalls
from docgen.frontends.bindings.operator_tables import find_tables, read_table
from docgen.frontends.bindings.static_entries import static_entry_calls
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.bindings.symbols import write_symbols
from docgen.frontends.bindings.token_cache import TokenCache
from docgen.frontends.operators import OperatorRegistry, Registered
from docgen.frontends.steps import Steps, TrackedTable
from docgen.model.extraction import Extraction
from docgen.project.tree import Tree
from docgen.runtime.digests import digest
from docgen.runtime.services import Store

_EXTENSION = re.compile(r"""Extension\(\s*(?:name\s*=\s*)?["']([\w.]+)["']""")


class _Bound(Struct):
    modules: Extraction
    operators: Registered


def extract_bindings(tree: Tree, native: Extraction, registry: OperatorRegistry, store: Store) -> Extraction:
    """A module has only the last part of its name: the Python front end finds its package."""
    texts, index = tree.contents(tree.native), NativeIndex(native)
    marked, operator_tables = _marked_files(texts), find_tables(tree)
    hops = list(static_entry_calls(tree, native, index))
    if not (marked or operator_tables):
        return Extraction(references=hops)
    listed = [read_table(tree.root, texts, table, file, index, registry) for table, file in operator_tables]
    names = {path: _name_from_build_script(tree, path) for path in marked["bodies"]}
    tracked = TrackedTable("texts", lambda: texts, b"")
    # All files make one step, since any of them may add to another's module.
    steps = Steps(store, digest("bindings", repr((sorted(marked.items()), names))), [*index.tables, tracked], _Bound)
    bound = steps.run("", partial(_read_files, marked, names, TokenCache(tracked, index), index))
    steps.save()
    registry.absorb(bound.operators)
    result = bound.modules
    result.references += [*hops, *(hop for table in listed for hop in table.references)]
    result.diagnostics = [*steps.notes(), *(found for table in listed for found in table.diagnostics)]
    result.files = [file for table in listed for file in table.files]
    result.inputs = {path: seen for table in listed for path, seen in table.inputs.items()}
    return result


def _read_files(
    marked: Mapping[str, list[str]], names: Mapping[str, str], token_cache: TokenCache, index: NativeIndex
) -> _Bound:
    strings, registry = Strings(index, token_cache), OperatorRegistry()
    operators = OperatorCalls(index, strings, registry)
    bodies, tables = ModuleBodies(index, token_cache, strings, operators), ApiTables()
    for path, name in names.items():
        bodies.read_file(path, name)
    bodies.read_uncalled_helpers()
    for path in marked["operators"]:
        operators.read_file(token_cache.tokens_around(path, "operators"))
    for path in marked["tables"]:
        tables.read(token_cache.tokens(path))
    in_c = [module for module in CModules(index, strings, tables).read() if module.name not in bodies.modules]
    return _Bound(write_symbols([*bodies.modules.values(), *in_c], index), registry.registered)


def _marked_files(texts: Mapping[str, bytes]) -> dict[str, list[str]]:
    marks = [
        (kind, word.encode())
        for kind, words in MARKS.items()
        for word in words
        if not any(other in word for other in words if other != word)
    ]
    marked = defaultdict(list)
    for path, data in texts.items():
        has_c_api = b"Py" in data
        for kind in dict.fromkeys(kind for kind, word in marks if (has_c_api or kind != "tables") and word in data):
            marked[kind].append(path)
    return marked


def _name_from_build_script(tree: Tree, path: str) -> str:
    """For a module that a macro such as `TORCH_EXTENSION_NAME` names: the extension that lists the file."""
    file_name = path.rpartition("/")[2]
    names = []
    for script in (file.path for file in tree.python if file.path.rpartition("/")[2] == "setup.py"):
        _, *parts = _EXTENSION.split(tree.text(script))
        names += [(file_name not in rest, name) for name, rest in zip(parts[::2], parts[1::2], strict=True)]
    return min(names, key=lambda found: found[0])[1].rpartition(".")[2] if names else file_name.partition(".")[0]
