"""Joins the summaries of all files into symbols and references."""

from collections.abc import Sequence
from pathlib import Path

from docgen.frontends.native_code import NativeCode
from docgen.frontends.operators import OperatorRegistry
from docgen.frontends.python.depth import deep_recursion
from docgen.frontends.python.link.decorations import complete_entities
from docgen.frontends.python.link.entities import add_entities
from docgen.frontends.python.link.extensions import add_extensions, bound_references
from docgen.frontends.python.link.modules import Modules
from docgen.frontends.python.link.names import NameResolver
from docgen.frontends.python.link.native_names import NativeNames
from docgen.frontends.python.link.references import file_of, references_of, targets_by_term
from docgen.frontends.python.link.registrations import Registrations
from docgen.frontends.python.link.rules import RULES
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.symbols import SymbolWriter
from docgen.frontends.python.link.targets import UseResolver
from docgen.frontends.python.summary import FileSummary
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind


def link(
    root: Path, summaries: Sequence[FileSummary], native: NativeCode, bound: Extraction, registry: OperatorRegistry
) -> Extraction:
    """The Python side of a tree, with the bound modules in it."""
    modules = Modules(root, summaries)
    add_extensions(modules, bound)
    ordered = sorted(modules.all, key=lambda module: (module.name.split("."), module.place))
    units = [unit for module in ordered for unit in module.units]
    for unit in units:
        add_entities(unit)
    files = sorted((unit for unit in units if not unit.bound), key=lambda unit: unit.summary.path)
    result = Extraction([], bound_references(modules, bound), list(bound.files), list(bound.diagnostics))
    with deep_recursion():
        solver = Solver(NameResolver(modules, registry.aliases), RULES)
        complete_entities(solver, files)
        registrations = Registrations(solver, registry, result)
        for unit in files:
            registrations.read(unit)
        targets = UseResolver(solver, NativeNames(native), registry)
        found = {unit: targets_by_term(unit, targets, solver) for unit in files}
        writer = SymbolWriter(solver, found)
        result.symbols = [symbol for module in ordered for symbol in writer.symbols(module)]
        result.files += [file_of(unit, solver.names) for unit in files]
    for unit in files:
        result.references += references_of(unit, found[unit])
        result.diagnostics += unit.summary.diagnostics
    for symbol in result.symbols:
        operator, place = registry.aliases.get(symbol.qualified_name), next(iter(symbol.locations), None)
        if operator and place and (place.role == "declaration" or "bound" in symbol.labels):
            binding = Reference(symbol.id, "", ReferenceKind.BINDING, True, place.file, place.line, place.column, 0)
            registry.add_caller(operator, binding)
    return result
