"""What a condition such as `isinstance(x, C)` tells about the values in it."""

import ast

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.summary import mangled


def dotted_path(node: ast.expr) -> str | None:
    """`a.b.c`, if the expression is nothing more."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if isinstance(node, ast.NamedExpr):
        node = node.target
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else None


def spelled_name(builder: SummaryBuilder, node: ast.expr, term: int) -> str:
    """The last name in `a` or `a.b`, before any `import ... as` renamed it."""
    if isinstance(node, ast.Name):
        found = builder.terms[term]
        if isinstance(found, t.Global):
            found = builder.terms[builder.summary.bindings.get(found.name, t.UNKNOWN)]
        return found.name if isinstance(found, t.Imported) and found.name else node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def term_of(scope: Scope, node: ast.expr) -> int:
    """The term of a name, a chain of attributes or a choice of those, without noting any use."""
    builder = scope.builder
    if (path := dotted_path(node)) and (refined := scope.refinement(path)):
        return refined
    match node:
        case ast.Name(name) | ast.NamedExpr(ast.Name(name)):
            return scope.read(name)
        case ast.Attribute():
            owner = term_of(scope, node.value)
            return owner and builder.term(t.Attribute(owner, mangled(node.attr, scope.class_name)))
        case ast.Tuple():
            return builder.either(term_of(scope, element) for element in node.elts)
        case ast.BinOp(op=ast.BitOr()):
            return builder.either([term_of(scope, node.left), term_of(scope, node.right)])
    return t.UNKNOWN


def narrow(scope: Scope, condition: ast.expr, *, holds: bool) -> None:
    """Learn what follows if the condition holds, or does not."""
    match condition:
        case ast.Call(ast.Name("isinstance"), [subject, classes]):
            narrow_to(scope, subject, term_of(scope, classes), holds=holds)
        case ast.UnaryOp(ast.Not(), operand):
            narrow(scope, operand, holds=not holds)
        case ast.BoolOp(operator, operands) if isinstance(operator, ast.And) == holds:
            for operand in operands:
                narrow(scope, operand, holds=holds)
        case ast.Compare(ast.Call(ast.Name("type"), [subject]), [operator], [classes]) if isinstance(
            operator, (ast.Is, ast.Eq) if holds else (ast.IsNot, ast.NotEq)
        ):
            narrow_to(scope, subject, term_of(scope, classes), holds=True)


def narrow_to(scope: Scope, subject: ast.expr, classes: int, *, holds: bool) -> None:
    """Learn that the subject is, or is not, an instance of the classes."""
    if path := dotted_path(subject):
        scope.set_refinement(path, scope.builder.term(t.Narrowed(term_of(scope, subject), classes, holds)))
