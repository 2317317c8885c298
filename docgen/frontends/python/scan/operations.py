"""What code does with values that are already read: operators, attributes, adding to a container, unpacking."""

import ast
from collections.abc import Sequence

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.rewriting import Position
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.summary import mangled
from docgen.frontends.python.terms import UNKNOWN


def operate(scope: Scope, node: ast.expr | ast.stmt, method: str, left: int, right: int | None = None) -> int:
    """The result of syntax that calls a special method."""
    builder = scope.builder
    if left == UNKNOWN:
        return UNKNOWN
    if isinstance(builder.terms[left], t.Constant) and (not right or isinstance(builder.terms[right], t.Constant)):
        return UNKNOWN
    term = builder.term(t.Operator(method, left, right))
    builder.use(term, scope.owner, builder.start(node), 0)
    return term


def name_place(scope: Scope, node: ast.expr) -> tuple[Position, int]:
    """The position and length of the last name in `a` or `a.b`; a length of 0 for any other expression."""
    line, end = scope.builder.end(node)
    name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
    if name and scope.builder.lines[line - 1].endswith(name, 0, end):
        return (line, end - len(name)), len(name)
    return scope.builder.start(node), 0


def attribute_of(scope: Scope, owner: int, name: str) -> int:
    """The term of `owner.name`."""
    if owner == UNKNOWN or isinstance(scope.builder.terms[owner], t.Constant):
        return UNKNOWN
    return scope.builder.term(t.Attribute(owner, mangled(name, scope.class_name)))


def add_item(scope: Scope, container: int, item: int, key: int | None = None) -> None:
    """Note that the code puts an item into a container, so that iterating it has a type."""
    builder = scope.builder
    match builder.terms[container]:
        case t.Attribute(owner, name) if owner == scope.receiver and scope.enclosing_class is not None:
            builder.additions.append((scope.enclosing_class, name, item, key))
        case t.Global(name):
            builder.additions.append((-1, name, item, key))
        case t.Defined(_, int(value)) | t.Assigned(_, value):
            builder.grow(value, item, key)
        case _:
            builder.grow(container, item, key)


def unpack(scope: Scope, targets: Sequence[ast.expr], value: int) -> list[tuple[ast.expr, int]]:
    """Each target of `a, *b, c = value`, with what it gets."""
    builder, pairs, shift = scope.builder, [], 0
    for position, target in enumerate(targets):
        if isinstance(target, ast.Starred):
            shift = len(targets)
            pairs.append(
                (target.value, builder.reserve(t.Display("list", (builder.term(t.Operator("__iter__", value)),))))
            )
        else:
            pairs.append((target, value and builder.term(t.Unpacked(value, position - shift))))
    return pairs
