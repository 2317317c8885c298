"""The Python names that the C and C++ files of a tree bind."""

import re
from contextlib import suppress

from docgen.frontends.bindings.c_modules import CModules
from docgen.frontends.bindings.c_tables import ApiTables
from docgen.frontends.bindings.module_bodies import MODULE_MACROS, ModuleBodies
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.bindings.symbols import write_symbols
from docgen.frontends.bindings.token_cache import TokenCache
from docgen.model.extraction import Extraction
from docgen.project.tree import Tree

_MODULE_MARKS = [name.encode() for name in sorted(MODULE_MACROS)]
_TABLE_MARKS = [b"PyMethodDef", b"PyModuleDef", b"PyModule_Add", b"PyTypeObject", b"PyType_Spec", b"PyDoc_STRVAR"]
_EXTENSION = re.compile(r"""Extension\(\s*(?:name\s*=\s*)?["']([\w.]+)["']""")


def extract_bindings(tree: Tree, native: Extraction) -> Extraction:
    """A module has only the last part of its name: the Python front end finds its package."""
    with_modules, with_tables = _marked_files(tree)
    if not (with_modules or with_tables):
        return Extraction()
    index = NativeIndex(native)
    token_cache = TokenCache(tree, index)
    strings = Strings(index, token_cache)
    bodies, tables = ModuleBodies(index, token_cache, strings), ApiTables()
    for path in with_modules:
        bodies.read_file(path, _name_from_build_script(tree, path))
    bodies.read_uncalled_helpers(native.symbols)
    for path in with_tables:
        tables.read(token_cache.tokens(path))
    in_c = [module for module in CModules(index, strings, tables).read() if module.name not in bodies.modules]
    return write_symbols([*bodies.modules.values(), *in_c], index)


def _marked_files(tree: Tree) -> tuple[list[str], list[str]]:
    with_modules, with_tables = [], []
    for file in tree.native:
        with suppress(OSError):
            data = (tree.root / file.path).read_bytes()
            if any(mark in data for mark in _MODULE_MARKS):
                with_modules.append(file.path)
            if b"Py" in data and any(mark in data for mark in _TABLE_MARKS):
                with_tables.append(file.path)
    return with_modules, with_tables


def _name_from_build_script(tree: Tree, path: str) -> str:
    """For a module that a macro such as `TORCH_EXTENSION_NAME` names: the extension that lists the file."""
    file_name = path.rpartition("/")[2]
    names = []
    for script in (file.path for file in tree.python if file.path.rpartition("/")[2] == "setup.py"):
        _, *parts = _EXTENSION.split(tree.text(script))
        names += [(file_name not in rest, name) for name, rest in zip(parts[::2], parts[1::2], strict=True)]
    return min(names, key=lambda found: found[0])[1].rpartition(".")[2] if names else file_name.partition(".")[0]
