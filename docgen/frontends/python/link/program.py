"""Joins the summaries of all files into symbols and references."""

from collections.abc import Sequence
from pathlib import Path

from docgen.frontends.python.depth import deep_recursion
from docgen.frontends.python.link.entities import Entity, ModuleSource, add_entities
from docgen.frontends.python.link.extensions import add_extensions, bound_references
from docgen.frontends.python.link.hierarchy import find_member
from docgen.frontends.python.link.modules import Modules
from docgen.frontends.python.link.names import NameResolver
from docgen.frontends.python.link.references import file_of, references_of, targets_by_term
from docgen.frontends.python.link.rules import RULES
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.symbols import SymbolWriter
from docgen.frontends.python.link.targets import UseResolver
from docgen.frontends.python.summary import FileSummary, mangled
from docgen.model.extraction import Extraction
from docgen.model.symbols import Kind, Language

C_LINKAGE = 'extern "C"'


def link(root: Path, summaries: Sequence[FileSummary], native: Extraction, bound: Extraction) -> Extraction:
    """The Python side of a tree, with the bound modules in it."""
    modules = Modules(root, summaries)
    add_extensions(modules, bound)
    ordered = sorted(modules.all, key=lambda module: (module.name.split("."), module.place))
    units = [unit for module in ordered for unit in module.units]
    for unit in units:
        add_entities(unit)
    files = sorted((unit for unit in units if not unit.bound), key=lambda unit: unit.summary.path)
    result = Extraction(references=bound_references(modules, bound), diagnostics=list(bound.diagnostics))
    with deep_recursion():
        solver = Solver(NameResolver(modules), RULES)
        _find_inherited_fields(solver, files)
        targets = UseResolver(solver, _foreign_symbols(native))
        found = {unit: targets_by_term(unit, targets) for unit in files}
        writer = SymbolWriter(solver, found)
        result.symbols = [symbol for module in ordered for symbol in writer.symbols(module)]
        result.files = [file_of(unit, solver.names) for unit in files]
    for unit in files:
        result.references += references_of(unit, found[unit])
        result.diagnostics += unit.summary.diagnostics
    return result


def _find_inherited_fields(solver: Solver, units: Sequence[ModuleSource]) -> None:
    """`self.name = ...` makes no new field if a base has that property, or that field and this is no initialiser."""
    for field in (entity for unit in units for entity in unit.entities if entity.kind == "variable"):
        cls = field.parent
        if isinstance(cls, Entity) and all("instance" in part.definition.labels for part in field.parts):
            inherited = find_member(solver, cls, mangled(field.name, cls.name), cls)
            if inherited and ("late" in field.labels or "property" in inherited.labels):
                field.inherited = inherited
    for field in (entity for unit in units for entity in unit.entities):
        seen = {field}
        while field.inherited and field.inherited.inherited and field.inherited not in seen:
            seen.add(field.inherited)
            field.inherited = field.inherited.inherited


def _foreign_symbols(native: Extraction) -> dict[str, list[str]]:
    """What a shared library exports under its plain name."""
    found: dict[str, list[str]] = {}
    for symbol in native.symbols:
        has_c_linkage = symbol.language is Language.C or C_LINKAGE in symbol.labels
        # C++ does not mangle the name of a global variable.
        is_plain = has_c_linkage if symbol.kind is Kind.FUNCTION else symbol.kind is Kind.VARIABLE and not symbol.parent
        if is_plain and "local" not in symbol.labels:
            found.setdefault(symbol.name, []).append(symbol.id)
    return found
