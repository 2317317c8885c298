"""The references and imports of one file."""

from itertools import pairwise

from docgen.frontends.python import terms as t
from docgen.frontends.python.link.entities import Module, ModuleSource
from docgen.frontends.python.link.names import NameResolver
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.targets import ResolvedUse, UseResolver
from docgen.frontends.python.summary import MODULE, NO_PARENT, Import
from docgen.model.files import File, Include
from docgen.model.references import NO_OWNER, Reference
from docgen.model.symbols import Language


def targets_by_term(unit: ModuleSource, targets: UseResolver, solver: Solver) -> dict[int, list[ResolvedUse]]:
    """The targets of each term that the file uses."""
    found: dict[int, list[ResolvedUse]] = {}
    for use in unit.summary.uses:
        if use.term not in found:
            found[use.term] = targets.of(unit, use.term)
            solver.report_limit(unit, use.line)
    return found


def references_of(unit: ModuleSource, found: dict[int, list[ResolvedUse]]) -> list[Reference]:
    """In source order."""
    owners = {MODULE: unit.module.id, NO_PARENT: NO_OWNER}
    owners |= {index: entity.id or unit.module.id for index, entity in enumerate(unit.entities)}
    path = unit.summary.path
    references = [
        Reference(
            owners[use.owner],
            target,
            kind,
            exact,
            path,
            use.line,
            use.column,
            use.length if is_spelled else 0,
            reason,
            backend,
        )
        for use in unit.summary.uses
        for target, kind, exact, is_spelled, reason, backend in found[use.term]
    ]
    references.sort(key=lambda reference: (reference.line, reference.column))
    for named, overload in pairwise(references):
        # In `operator.overload(...)`, both names are the one call.
        if named.target == overload.target and (named.line, named.column + named.length + 1) == (
            overload.line,
            overload.column,
        ):
            named.kind = overload.kind
    return references


def file_of(unit: ModuleSource, names: NameResolver) -> File:
    """The file with its imports."""
    summary = unit.summary
    includes = [include for statement in summary.imports for include in _includes(unit, names, statement)]
    includes += [Include(line, path, path if path in names.modules.paths else None) for line, path in summary.included]
    used = (summary.terms[use.term] for use in summary.uses)
    named = (summary.terms[term.callee] if isinstance(term, t.Call) else term for term in used)
    undefined = sum(isinstance(term, t.Global | t.Imported) and not names.of_term(unit, term) for term in named)
    includes = sorted(dict.fromkeys(includes), key=lambda include: include.line)
    return File(summary.path, Language.PYTHON, includes, summary.unplaced, unresolved=undefined)


def _includes(unit: ModuleSource, names: NameResolver, statement: Import) -> list[Include]:
    """`from package import module` imports that module, and the package only for the sake of other names."""
    module = names.modules.find(unit, statement.module)
    if module is None:
        return [Include(statement.line, statement.module, None)]
    submodules = [
        submodule
        for name in statement.names
        if (submodule := names.modules.submodule(module, name)) and submodule in names.in_module(module, name)
    ]
    imported = submodules if statement.names and len(submodules) == len(statement.names) else [module, *submodules]
    return [Include(statement.line, found.name or statement.module, _path(found, unit)) for found in imported]


def _path(module: Module, importer: ModuleSource) -> str | None:
    return next((unit.summary.path for unit in module.units if unit is not importer), None)
