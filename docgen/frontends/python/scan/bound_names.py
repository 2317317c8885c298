"""Which names a block of code binds, and so makes local."""

import ast
from collections.abc import Iterable, Iterator

from docgen.frontends.python.scan.builder import SummaryBuilder

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def bound_names(builder: SummaryBuilder, body: Iterable[ast.AST]) -> list[str]:
    """In source order, leaving out what nested scopes bind."""
    names: list[str] = []
    for node in body:
        for statement in _statements(node):
            names += _bound_by(statement)
        if builder.has_walrus:
            names += _bound_by_walrus(node)
    return list(dict.fromkeys(names))


def nonlocal_names(body: Iterable[ast.AST]) -> set[str]:
    """The names that any nested function declares `nonlocal`."""
    nodes = (node for statement in body for node in ast.walk(statement))
    return {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}


def target_names(target: ast.AST | None) -> list[str]:
    """The names in the target of an assignment."""
    match target:
        case ast.Name():
            return [target.id]
        case ast.Tuple() | ast.List():
            return [name for element in target.elts for name in target_names(element)]
        case ast.Starred():
            return target_names(target.value)
    return []


def _statements(root: ast.AST) -> Iterator[ast.AST]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, (*_SCOPES, ast.expr)):
            for field in _BLOCKS:
                pending += reversed(getattr(node, field, ()))


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Expr() | ast.Return() | ast.If():
            return []
        case ast.Assign() | ast.Delete():
            return [name for target in node.targets for name in target_names(target)]
        case ast.AugAssign() | ast.AnnAssign() | ast.For() | ast.AsyncFor():
            return target_names(node.target)
        case ast.With() | ast.AsyncWith():
            return [name for item in node.items for name in target_names(item.optional_vars)]
        case ast.Import() | ast.ImportFrom():
            return [alias.asname or alias.name.partition(".")[0] for alias in node.names]
        case ast.match_case():
            captures = (getattr(part, "name", None) or getattr(part, "rest", None) for part in ast.walk(node.pattern))
            return [name for name in captures if name]
    name = getattr(node, "name", None)  # Of a definition, an `except` clause or a `type` statement.
    return [name] if isinstance(name, str) else target_names(name)


def _bound_by_walrus(root: ast.AST) -> list[str]:
    names, pending = [], [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.NamedExpr):
            names.append(node.target.id)
        if not isinstance(node, (*_SCOPES, ast.Lambda)):
            pending += ast.iter_child_nodes(node)
    return names
