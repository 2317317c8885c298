"""The YAML tables from which a framework's build generates its operators."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml
from msgspec import Struct

from docgen.frontends.bindings.libraries import NATIVE_OPERATORS, OperatorTable
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.cpp.text.expressions import arguments_after
from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.operators import OperatorRegistry, Registered, backend_name, operator_name
from docgen.frontends.python_signatures import read_signature
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.files import File
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Language, Location, Symbol
from docgen.project.tree import Tree

_OUT = "_out"
_DISPATCHED = "the dispatcher runs the operator"
_Entry = dict[tuple[str, ...], tuple[str, Location]]
"""Each scalar of an entry with its place, by the keys that lead to it."""


class _Overload(NamedTuple):
    fewest_arguments: int
    most_arguments: int
    implementations: list[tuple[str, str]]
    """The id and the backend of each."""


_Overloads = dict[str, list[_Overload]]
"""By the name that C++ calls them: that of the operator, with `_out` for those that take `out=`."""


def find_tables(tree: Tree) -> list[tuple[OperatorTable, Path]]:
    """Those in the folders that were searched."""
    paths = ((table, Path(folder, table.file)) for table in NATIVE_OPERATORS.tables for folder in sorted(tree.folders))
    return [(table, path) for table, path in paths if path.is_file() and path.resolve().is_relative_to(tree.root)]


class ListedOperators(Struct):
    """What one table says."""

    file: Extraction
    """The table as a file, for its source page."""
    operators: Registered
    overloads: _Overloads


def read_table(table: OperatorTable, path: str, data: bytes, index: NativeIndex) -> ListedOperators:
    result, registry = Extraction(files=[File(path, Language.YAML)]), OperatorRegistry()
    overloads: _Overloads = defaultdict(list)
    try:
        for entry in _entries(data.decode("utf-8-sig", "replace"), path):
            if not _register(table, entry, index, registry, overloads):
                line = next((place.line for _, place in entry.values()), 1)
                result.diagnostics.append(
                    Diagnostic(path, line, "warning", "left out: this entry has no `func` with a name")
                )
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None) or error
        message = f"the operators from here on are left out: {' '.join(str(problem).split())}"
        result.diagnostics.append(Diagnostic(path, mark.line + 1 if mark else 1, "error", message))
    return ListedOperators(result, registry.registered, overloads)


def call_pattern(table: OperatorTable) -> re.Pattern[bytes]:
    """Of a call from C++. Its group is the operator's name."""
    prefix = re.escape(table.callers.encode())
    return re.compile(prefix + rb"(?<!\w" + prefix + rb")(\w+)\s*\(")


def operator_calls(table: OperatorTable, listed: ListedOperators, index: NativeIndex, path: str) -> Iterator[Reference]:
    """The functions that C++ calls are generated from the table too, and are absent where nothing was built.

    An operator is one symbol. So where the number of arguments rules out an overload, the call is only a use of it,
    and the hops that this gives lead to the others' implementations.
    """
    source, known, overloads = SourceText(index.texts[path]), listed.operators.operators, listed.overloads
    for found in call_pattern(table).finditer(source.statements):
        name = Token(decode(found[1]), "word", path, *source.position(found.start(1)))
        called = f"{table.namespace}::{name.text}"
        operator = called.removesuffix(_OUT) if called in overloads and called not in known else called
        if operator in known and (caller := index.function_around(name)):
            # Where the generated header is present, the name is a link to its function already.
            place = path, name.line, name.column, 0 if index.seen_at(name) else len(name.text)
            chosen = _chosen(overloads, called, operator, source.statements, found.end(1))
            kind, reason = (ReferenceKind.USE, "") if chosen else (ReferenceKind.CALL, _DISPATCHED)
            for target, backend in chosen:
                yield Reference(caller.id, target, ReferenceKind.CALL, False, *place[:3], 0, _DISPATCHED, backend)
            yield Reference(caller.id, OperatorRegistry.id(operator), kind, True, *place, reason)


def _chosen(overloads: _Overloads, called: str, operator: str, code: bytes, name_end: int) -> list[tuple[str, str]]:
    """The implementations that can take a call's arguments, if the operator has others for calls without `out=`."""
    count = len(arguments_after(code, name_end) or ())
    named = overloads.get(called, ())
    fitting = [each.implementations for each in named if each.fewest_arguments <= count <= each.most_arguments]
    chosen = dict.fromkeys(pair for own in fitting for pair in own)
    is_choice = any(pair not in chosen for each in overloads.get(operator, ()) for pair in each.implementations)
    return list(chosen) if is_choice and all(fitting) else []


def _entries(text: str, path: str) -> Iterator[_Entry]:
    """From the parser's events, so that nesting and aliases cost nothing."""
    entry: _Entry = {}
    keys: list[str | None] = []
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            keys.append(None if isinstance(event, yaml.MappingStartEvent) else "")
            continue
        if isinstance(event, yaml.ScalarEvent) and keys and keys[-1] is None:
            keys[-1] = event.value or "~"
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            keys.pop()
            if len(keys) == 1:
                yield entry
                entry = {}
        elif isinstance(event, yaml.ScalarEvent) and len(keys) < 4 and (mark := event.start_mark):
            place = Location(path, mark.line + 1, mark.column, "definition", mark.line + 1, mark.line + 1)
            entry[tuple(filter(None, keys))] = event.value, place
        if keys and keys[-1]:
            keys[-1] = None


def _register(
    table: OperatorTable, entry: _Entry, index: NativeIndex, registry: OperatorRegistry, overloads: _Overloads
) -> bool:
    texts = defaultdict(str, {keys[0]: text for keys, (text, _) in entry.items() if len(keys) == 1})
    operator = operator_name(texts["func"], table.namespace)
    if not operator:
        return False
    name, (schema, place) = operator.partition("::")[2], entry["func",]
    registry.define(operator, place, schema)
    variants = ["module"] if texts["python_module"] else (texts["variants"] or "function").replace(",", " ").split()
    for pattern in (pattern for variant in variants for pattern in table.python_names.get(variant, ())):
        registry.aliases[pattern.format(name=name, module=texts["python_module"])] = operator
    dispatch = {keys[1]: value for keys, value in entry.items() if keys[0] == "dispatch" and keys[1:]}
    if (delegate := operator_name(texts["structured_delegate"], table.namespace)) not in ("", operator):
        reference = Reference(
            registry.id(operator), "", ReferenceKind.CALL, True, place.file, place.line, place.column, 0
        )
        registry.add_caller(delegate, reference)
    is_out = "!" in schema.partition("*")[2].partition("->")[0]
    if not (dispatch or delegate):
        dispatch = {"": (texts["dispatch"] or name + _OUT * is_out, place)}
    parameters = read_signature(schema, (), 0).parameters
    # C++ may give several of those after the `*` as one argument.
    positional = read_signature(schema.partition(", *")[0] + ")", (), 0).parameters if "*" in schema else parameters
    overload = _Overload(sum(not each.default for each in positional), len(parameters), [])
    overloads[operator + _OUT * is_out].append(overload)
    for backends, (function, at) in dispatch.items():
        found = _implementations(table, function, len(parameters), index)
        length = len(function) if backends else 0
        references = [
            Reference("", s.id, ReferenceKind.BINDING, len(found) == 1, at.file, at.line, at.column, length)
            for s in found
        ]
        for backend in map(str.strip, backends.split(",")):
            registry.implement(operator, backend, references, at, is_out=is_out)
            overload.implementations.extend((symbol.id, backend_name(backend)) for symbol in found)
    return True


def _implementations(table: OperatorTable, function: str, parameter_count: int, index: NativeIndex) -> list[Symbol]:
    """Of overloads, those with the schema's number of parameters."""
    names = [pattern.format(name=function) for pattern in table.implementations]
    named = (
        symbol
        for name in names
        for symbol in index.with_name(name.rpartition("::")[2])
        if symbol.qualified_name == name
    )
    found = [symbol for symbol in named if symbol.kind in CALLABLE_KINDS and "local" not in symbol.labels]
    return [symbol for symbol in found if len(symbol.declaration.parameters) == parameter_count] or found
