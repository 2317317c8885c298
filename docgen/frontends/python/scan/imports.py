"""Import statements, and `__all__`."""

import ast

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.assignments import bind_name
from docgen.frontends.python.scan.narrowing import term_of
from docgen.frontends.python.scan.rewriting import Position
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.summary import NO_PARENT, Import


def read_import(scope: Scope, node: ast.Import) -> None:
    """Read `import a.b` or `import a.b as c`."""
    builder = scope.builder
    for alias in node.names:
        builder.summary.imports.append(Import(alias.lineno, alias.name))
        _link_module(scope, "", alias.name, builder.start(alias))
        module = alias.name if alias.asname else alias.name.partition(".")[0]
        bind_name(scope, alias.asname or module, builder.term(t.Imported(module)))


def read_import_from(scope: Scope, node: ast.ImportFrom) -> None:
    """Read `from module import names`."""
    builder = scope.builder
    module = "." * node.level + (node.module or "")
    builder.summary.imports.append(Import(node.lineno, module, [alias.name for alias in node.names]))
    line, column = builder.start(node)
    if node.module and (start := builder.lines[line - 1].find(node.module, column + len("from"))) >= 0:
        _link_module(scope, "." * node.level, node.module, (line, start))
    for alias in node.names:
        if alias.name == "*":
            _import_all(scope, module)
        else:
            term = builder.term(t.Imported(module, alias.name))
            builder.use(term, NO_PARENT, builder.start(alias), len(alias.name))
            bind_name(scope, alias.asname or alias.name, term)


def _link_module(scope: Scope, dots: str, dotted: str, start: Position) -> None:
    if scope.builder.lines[start[0] - 1].startswith(dotted, start[1]):
        end = -1
        for part in dotted.split("."):
            end += len(part) + 1
            term = scope.builder.term(t.Imported(dots + dotted[:end]))
            scope.builder.use(term, NO_PARENT, (start[0], start[1] + end - len(part)), len(part))


def _import_all(scope: Scope, module: str) -> None:
    scope.builder.summary.stars.append(module)
    for name, term in scope.state.items():
        if not name.startswith((".", "__")):
            scope.state[name] = scope.builder.term(t.Starred(module, name, term))


def read_exports(scope: Scope, node: ast.stmt) -> None:
    """Follow a statement of the module, if it sets or changes `__all__`."""
    summary = scope.builder.summary
    match node:
        case ast.Assign([ast.Name("__all__")], value) | ast.AnnAssign(ast.Name("__all__"), _, ast.expr() as value):
            builds_on_itself = any(isinstance(part, ast.Name) and part.id == "__all__" for part in ast.walk(value))
            if summary.exports is None or not (builds_on_itself or scope.branches):
                summary.exports = []
            _add_exports(scope, value)
        case ast.AugAssign(ast.Name("__all__"), ast.Add(), value):
            _add_exports(scope, value)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), "extend" | "append"), [value])):
            _add_exports(scope, value)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), "remove"), [ast.Constant(name)])) if summary.exports:
            summary.exports = [export for export in summary.exports if export != name]


def _add_exports(scope: Scope, value: ast.expr) -> None:
    builder = scope.builder
    match value:
        case ast.Constant(str(name)) if name.isidentifier() and builder.summary.exports is not None:
            builder.summary.exports.append(name)
            line, column = builder.start(value)
            if builder.lines[line - 1].startswith(name, column + 1):
                builder.use(builder.term(t.Global(name)), NO_PARENT, (line, column + 1), len(name))
        case (
            ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.Call(ast.Name("list" | "tuple" | "sorted"), parts)
        ):
            for part in parts:
                _add_exports(scope, part)
        case ast.BinOp(left, ast.Add(), right):
            _add_exports(scope, left)
            _add_exports(scope, right)
        case ast.Starred(inner) | ast.Call(ast.Attribute(inner, "copy")):
            _add_exports(scope, inner)
        case ast.Attribute(module, "__all__"):
            builder.summary.borrowed_exports.append(term_of(scope, module))
        case ast.Name("__all__"):
            pass
        case ast.Name(name) if (
            isinstance(found := builder.terms[scope.read(name)], t.Imported) and found.name == "__all__"
        ):
            builder.summary.borrowed_exports.append(builder.term(t.Imported(found.module)))
        case _:
            # A computed list cannot be known, so the module counts as one without `__all__`.
            builder.summary.exports = None
