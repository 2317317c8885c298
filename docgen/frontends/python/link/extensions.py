"""Gives the modules that native code binds their place among the packages, and the form of a scanned file."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from docgen.frontends.python import terms as t
from docgen.frontends.python.link.entities import Module, ModuleSource
from docgen.frontends.python.link.modules import Modules
from docgen.frontends.python.summary import MODULE, Definition, DefinitionKind, FileSummary, FormalParameter
from docgen.model.extraction import Extraction
from docgen.model.references import Reference
from docgen.model.relations import grouped
from docgen.model.symbols import Kind, Symbol


def add_extensions(modules: Modules, bound: Extraction) -> None:
    """Add a unit for each bound module. Native code knows only the last part of such a module's name."""
    children = grouped((symbol.parent, symbol) for symbol in bound.symbols)
    homes: dict[str, tuple[Module, str]] = {}
    placed = []
    for symbol in (symbol for symbol in bound.symbols if symbol.kind is Kind.MODULE):
        name = f"{homes[symbol.parent][0].name}.{symbol.name}" if symbol.parent else _full_name(modules, symbol)
        module = _module_named(modules, name)
        if not symbol.parent:
            modules.alias(symbol.name, module)
        members = list(_descendants(symbol, children))
        homes |= {
            member.id: (module, member.qualified_name[len(symbol.qualified_name) + 1 :])
            for member in [symbol, *members]
        }
        placed.append((module, symbol, members))
    for module, symbol, members in placed:
        summary = _SummaryWriter(homes).write(symbol, members)
        position = sum(not unit.is_stub for unit in module.units)
        module.units.insert(position, ModuleSource(summary, module, module.place[:-1], [*members, symbol]))


def bound_references(modules: Modules, bound: Extraction) -> list[Reference]:
    """The references of the bindings, with the ids that their symbols have now. Signatures get those ids too."""
    units = [unit for module in modules.all for unit in module.units if unit.bound]
    ids = {
        symbol.id: new
        for unit in units
        for symbol, new in zip(unit.bound or (), [*(e.id or "" for e in unit.entities), unit.module.id], strict=True)
    }
    for symbol in (symbol for unit in units for symbol in unit.bound or ()):
        symbol.declaration, *symbol.overloads = (
            declaration.retargeted(lambda old: ids.get(old, old))
            for declaration in (symbol.declaration, *symbol.overloads)
        )
    return [
        replace(r, source=ids.get(r.source, r.source), target=ids.get(r.target, r.target)) for r in bound.references
    ]


def _descendants(symbol: Symbol, children: dict[str | None, list[Symbol]]) -> Iterator[Symbol]:
    for child in children.get(symbol.id, ()):
        if child.kind is not Kind.MODULE:
            yield child
            yield from _descendants(child, children)


def _module_named(modules: Modules, name: str) -> Module:
    if modules.by_name.get(name):
        return modules.by_name[name][0]
    package, _, last = name.rpartition(".")
    above = modules.by_name[package][0].place if modules.by_name.get(package) else tuple(name.split(".")[:-1])
    module = modules.add(name, (*above, last))
    modules.adopt(module)
    return module


def _full_name(modules: Modules, symbol: Symbol) -> str:
    """By a stub, else by how the Python code imports the module, else by the build script or the module's own word."""
    short = symbol.name
    units = [unit for module in modules.all for unit in module.units]
    stubs = [m.name for m in modules.all if m.name.rpartition(".")[2] == short and m.units and m.units[0].is_stub]
    imported = Counter(name for unit in units for name in _imported_as(modules, unit, short))
    built = [name for unit in units for name in unit.summary.extension_names if name.endswith(f".{short}")]
    declared = [symbol.public_name] if symbol.public_name else []
    agreed = [name for name in [*declared, *built] if name in imported or name in stubs]
    return next(iter([*agreed, *stubs, *(name for name, _ in imported.most_common()), *built, *declared]), short)


def _imported_as(modules: Modules, unit: ModuleSource, short: str) -> Iterator[str]:
    for statement in unit.summary.imports:
        dots = len(statement.module) - len(statement.module.lstrip("."))
        parts = statement.module[dots:].split(".") if statement.module[dots:] else []
        if short in parts:
            parts = parts[: len(parts) - parts[::-1].index(short) - 1]
        elif short not in statement.names:
            continue
        spelling = "." * dots + ".".join(parts)
        package = modules.find(unit, spelling) if spelling else None
        if package and package.is_package and package.name and not _has_other(modules, package, short):
            yield f"{package.name}.{short}"


def _has_other(modules: Modules, package: Module, name: str) -> bool:
    """Whether `package.name` is Python code."""
    submodule = modules.submodule(package, name)
    if submodule and submodule.units and not submodule.units[0].is_stub:
        return True
    for unit in package.units:
        bound = unit.summary.terms[unit.summary.bindings.get(name, t.UNKNOWN)]
        if isinstance(bound, t.Defined) or bound == t.Imported(name):
            return True
    return False


class _SummaryWriter:
    """`homes` has the module of each bound symbol, and its dotted name in that module."""

    def __init__(self, homes: dict[str, tuple[Module, str]]) -> None:
        self._homes = homes
        self._terms: list[t.Term] = [t.Unknown()]

    def write(self, module: Symbol, members: Sequence[Symbol]) -> FileSummary:
        summary = FileSummary(module.locations[0].file, self._terms, comment=next(iter(module.comments), None))
        positions = {module.id: MODULE} | {member.id: position for position, member in enumerate(members)}
        for position, member in enumerate(members):
            summary.definitions.append(self._definition(member, positions[member.parent or ""]))
            if member.parent == module.id:
                summary.bindings[member.name] = self._add(t.Defined(position))
        return summary

    def _add(self, term: t.Term) -> int:
        self._terms.append(term)
        return len(self._terms) - 1

    def _definition(self, symbol: Symbol, parent: int) -> Definition:
        is_class = symbol.kind in (Kind.CLASS, Kind.ENUM)
        is_function = symbol.kind in (Kind.FUNCTION, Kind.METHOD, Kind.PROPERTY)
        kind: DefinitionKind = "class" if is_class else "function" if is_function else "variable"
        definition = Definition(symbol.name, kind, parent, symbol.locations[0], symbol.declaration, list(symbol.labels))
        definition.labels += {Kind.ENUM: ["enum"], Kind.PROPERTY: ["property"]}.get(symbol.kind, [])
        definition.comments = symbol.comments
        definition.initial_value = symbol.declaration.initializer
        definition.formals = [
            FormalParameter(p.name, None, not p.default, p.name[:1] != "*") for p in symbol.declaration.parameters
        ]
        definition.bases = [(base.text, self._bound_class(base.target)) for base in symbol.bases]
        definition.annotation = None if is_class else self._result(symbol)
        return definition

    def _bound_class(self, symbol_id: str | None) -> int:
        if symbol_id not in self._homes:
            return t.UNKNOWN
        module, path = self._homes[symbol_id]
        term = self._add(t.Imported(module.name))
        for name in path.split("."):
            term = self._add(t.Attribute(term, name))
        return term

    def _result(self, symbol: Symbol) -> int | None:
        """The type behind the `->` of a function, or behind the `:` of an attribute."""
        result = symbol.declaration.type
        if any(overload.key != result.key for overload in symbol.overloads):
            return None
        try:
            tree = ast.parse(result.text, mode="eval").body
        except SyntaxError:
            return None
        starts = accumulate((len(piece.text) for piece in result.pieces), initial=0)
        return self._annotation(tree, {at: p.target for at, p in zip(starts, result.pieces, strict=False) if p.target})

    def _annotation(self, node: ast.expr, links: dict[int, str]) -> int:
        match node:
            case ast.Subscript(owner, index):
                parts = index.elts if isinstance(index, ast.Tuple) else [index]
                return self._add(
                    t.Subscript(self._annotation(owner, {}), tuple(self._annotation(p, links) for p in parts))
                )
            case ast.BinOp(left, _, right):
                return self._add(t.Operator("__or__", self._annotation(left, links), self._annotation(right, links)))
            case ast.Name() | ast.Attribute() if node.col_offset in links:
                return self._bound_class(links[node.col_offset])
            case ast.Name("list" | "dict" | "tuple" | "set" | "str" | "int" | "float" | "bool" as name):
                return self._add(t.Imported("builtins", name))
            case ast.Constant(None):
                return self._add(t.Constant("NoneType"))
        return t.UNKNOWN
