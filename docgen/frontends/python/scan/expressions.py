"""Expressions to terms. Reading an expression also notes each use in it."""

import ast
import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.bound_names import bound_names, target_names
from docgen.frontends.python.scan.calls import Readers, read_call
from docgen.frontends.python.scan.narrowing import dotted_path, narrow, spelled_name
from docgen.frontends.python.scan.operations import attribute_of, name_place, operate, unpack
from docgen.frontends.python.scan.quoted import quoted_expression
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.special_methods import BINARY, COMPARISONS, UNARY
from docgen.frontends.python.summary import NO_PARENT, Definition
from docgen.frontends.python.terms import UNKNOWN
from docgen.model.symbols import Location

_NAME_LIKE = re.compile(r"[\w.]{1,100}", re.ASCII)
_OPERATOR_MARK = re.compile(r"::|\)\s*->")
"""In the name or the schema of an operator."""
_GENERIC = re.compile(r"Optional|Union|Callable|[Tt]ype|[Ll]ist|[Dd]ict|[Ss]et|[Tt]uple|Sequence|Mapping|Itera\w+")


def read(scope: Scope, node: ast.expr) -> int:
    """The term of an expression."""
    return _READERS.get(type(node), _read_parts)(scope, node)


def read_type(scope: Scope, node: ast.expr) -> int:
    """The term of an annotation, in which a string is code."""
    match node:
        case ast.Constant(str()):
            inner = quoted_expression(scope.builder, node)
            return UNKNOWN if inner is None else read_type(scope, inner)
        case ast.Subscript():
            return _read_subscript(scope, node, read(scope, node.value), is_type=True)
        case ast.BinOp(op=ast.BitOr()):
            return scope.builder.term(t.Operator("__or__", read_type(scope, node.left), read_type(scope, node.right)))
        case ast.List() | ast.Tuple():
            return scope.builder.term(t.Display("tuple", tuple(read_type(scope, element) for element in node.elts)))
    return read(scope, node)


def _read_parts(scope: Scope, node: ast.expr) -> int:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            read(scope, child)
    kind = {ast.JoinedStr: "str", ast.Slice: "slice"}.get(type(node))
    return scope.builder.term(t.Constant(kind)) if kind else UNKNOWN


def _read_constant(scope: Scope, node: ast.Constant) -> int:
    value = node.value
    keep = (type(value) is int and value < 16) or (
        isinstance(value, str) and (_NAME_LIKE.fullmatch(value) or _is_about_operator(value))
    )
    return scope.builder.term(t.Constant(type(value).__name__, str(value) if keep or type(value) is bool else ""))


def _is_about_operator(text: str) -> bool:
    return text.isascii() and _OPERATOR_MARK.search(text) is not None


def _read_formatted(scope: Scope, node: ast.JoinedStr) -> int:
    """One that may name an operator counts as the sum of its parts."""
    if not any(isinstance(part, ast.Constant) and _is_about_operator(str(part.value)) for part in node.values):
        return _read_parts(scope, node)
    term = scope.builder.term
    parts = [
        term(t.Constant("str", str(part.value) if str(part.value).isascii() else ""))
        if isinstance(part, ast.Constant)
        else read(scope, part.value if isinstance(part, ast.FormattedValue) and not part.format_spec else part)
        for part in node.values
    ]
    return reduce(lambda left, right: term(t.Operator("__add__", left, right)), parts)


def _read_call(scope: Scope, node: ast.Call) -> int:
    """In `name[index](...)`, the call is the use of the name, since it may be a launch."""
    if isinstance(node.func, ast.Subscript) and isinstance(node.func.value, ast.Name | ast.Attribute):
        callee = _read_subscript(scope, node.func, _look_up(scope, node.func.value))
        return read_call(scope, node, callee, _ARGUMENT_READERS)
    return read_call(scope, node, _look_up(scope, node.func), _ARGUMENT_READERS)


def _look_up(scope: Scope, node: ast.expr) -> int:
    """Like `read`, but the last name of the expression is not noted as a use."""
    if isinstance(node, ast.Name):
        return scope.read(node.id)
    if isinstance(node, ast.Attribute):
        return attribute_of(scope, read(scope, node.value), node.attr)
    return read(scope, node)


def _read_name(scope: Scope, node: ast.Name | ast.Attribute) -> int:
    builder = scope.builder
    term = _look_up(scope, node)
    if isinstance(node, ast.Attribute) or type(builder.terms[term]) in t.NAMING_TERMS:
        builder.use(term, scope.owner, *name_place(scope, node))
    if (scope.has_refinements or scope.kind == "inline") and (path := dotted_path(node)):
        return scope.refinement(path) or term
    return term


def _read_subscript(scope: Scope, node: ast.Subscript, owner: int, *, is_type: bool = False) -> int:
    builder = scope.builder
    name = spelled_name(builder, node.value, owner)
    is_type = (is_type or _GENERIC.fullmatch(name) is not None) and name != "Literal"
    parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    indexes = tuple(
        read_type(scope, part) if is_type and not (name == "Annotated" and position) else read(scope, part)
        for position, part in enumerate(parts)
    )
    if owner == UNKNOWN:
        return UNKNOWN
    term = builder.term(t.Subscript(owner, indexes))
    if not is_type:
        builder.use(term, scope.owner, builder.start(node), 0)
    return term


def _read_binary(scope: Scope, node: ast.BinOp) -> int:
    # A long sum leans to the left, and is read without recursion.
    chain = [node]
    while isinstance(chain[-1].left, ast.BinOp):
        chain.append(chain[-1].left)
    term = read(scope, chain[-1].left)
    for step in reversed(chain):
        term = operate(scope, step, f"__{BINARY[type(step.op)]}__", term, read(scope, step.right))
    return term


def _read_unary(scope: Scope, node: ast.UnaryOp) -> int:
    operand = read(scope, node.operand)
    if isinstance(node.op, ast.Not):
        return scope.builder.term(t.Constant("bool"))
    if isinstance(constant := scope.builder.terms[operand], t.Constant):
        negated = constant.type == "int" and constant.text and isinstance(node.op, ast.USub)
        return scope.builder.term(t.Constant(constant.type, str(-int(constant.text)) if negated else ""))
    return operate(scope, node, UNARY[type(node.op)], operand)


def _read_comparison(scope: Scope, node: ast.Compare) -> int:
    left, result = read(scope, node.left), UNKNOWN
    for operator, comparator in zip(node.ops, node.comparators, strict=True):
        right = read(scope, comparator)
        if method := COMPARISONS.get(type(operator)):
            result = operate(scope, node, method, *((right, left) if method == "__contains__" else (left, right)))
        left = right
    return result


def _read_boolean(scope: Scope, node: ast.BoolOp) -> int:
    is_and, values, exits = isinstance(node.op, ast.And), [], []
    for operand in node.values:
        values.append(read(scope, operand))
        exits.append(dict(scope.state))
        narrow(scope, operand, holds=is_and)
    reachable = scope.reachable
    scope.join(exits)
    scope.reachable = reachable
    return scope.builder.copy(values[-1] if is_and else scope.builder.either(values))


def _read_conditional(scope: Scope, node: ast.IfExp) -> int:
    read(scope, node.test)
    before, reachable, values, exits = scope.state, scope.reachable, [], []
    for branch, holds in ((node.body, True), (node.orelse, False)):
        scope.enter(before)
        narrow(scope, node.test, holds=holds)
        values.append(read(scope, branch))
        exits.append(scope.state)
    scope.join(exits)
    scope.reachable = reachable
    return scope.builder.copy(scope.builder.either(values))


def _read_walrus(scope: Scope, node: ast.NamedExpr) -> int:
    value = scope.builder.copy(read(scope, node.value))
    scope.running.bind(node.target.id, value)
    return value


def _read_sequence(scope: Scope, node: ast.List | ast.Tuple | ast.Set) -> int:
    items = [read(scope, element) for element in node.elts]
    if isinstance(node, ast.Tuple) and len(items) <= 16 and not any(isinstance(e, ast.Starred) for e in node.elts):
        return scope.builder.term(t.Display("tuple", tuple(items)))
    return scope.builder.reserve(t.Display("list", tuple(dict.fromkeys(items))))


def _read_dict(scope: Scope, node: ast.Dict) -> int:
    keys, items = [], []
    for key, value in zip(node.keys, node.values, strict=True):
        keys.append(read(scope, key) if key else UNKNOWN)
        term = read(scope, value)
        items.append(term if key else term and scope.builder.term(t.Subscript(term, (UNKNOWN,))))
    return scope.builder.reserve(t.Display("dict", tuple(items), tuple(keys)))


def _read_comprehension(scope: Scope, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> int:
    inner = Scope(scope.builder, "inline", scope)
    inner.locals = {name for clause in node.generators for name in target_names(clause.target)}
    for position, clause in enumerate(node.generators):
        iterable = read(inner if position else scope, clause.iter)
        method = "__aiter__" if clause.is_async else "__iter__"
        _bind_local(inner, clause.target, operate(inner, clause.iter, method, iterable))
        for condition in clause.ifs:
            read(inner, condition)
            narrow(inner, condition, holds=True)
    if isinstance(node, ast.DictComp):
        key = read(inner, node.key)
        return scope.builder.reserve(t.Display("dict", (read(inner, node.value),), (key,)))
    return scope.builder.reserve(t.Display("list", (read(inner, node.elt),)))


def _bind_local(scope: Scope, target: ast.expr, value: int) -> None:
    if isinstance(target, ast.Name):
        scope.bind(target.id, scope.builder.copy(value))
    elif isinstance(target, ast.Tuple | ast.List):
        for element, part in unpack(scope, target.elts, value):
            _bind_local(scope, element, part)
    else:
        read(scope, target)


def _read_lambda(scope: Scope, node: ast.Lambda, first: int = UNKNOWN) -> int:
    builder, arguments = scope.builder, node.args
    for default in filter(None, [*arguments.defaults, *arguments.kw_defaults]):
        read(scope, default)
    place = Location(builder.summary.path, node.lineno, 0, "definition", node.lineno, node.lineno)
    definition = Definition("lambda", "function", NO_PARENT, place)
    index = builder.define(definition)
    inner = Scope(builder, "function", scope, index)
    parameters = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, arguments.vararg, arguments.kwarg]
    inner.locals = {parameter.arg for parameter in parameters if parameter} | set(bound_names(builder, [node.body]))
    if first and parameters[0]:
        inner.bind(parameters[0].arg, first)
    builder.deferred.append((node.lineno, lambda: definition.values.append(read(inner, node.body))))
    return builder.term(t.Undecorated(index))


def _read_yield(scope: Scope, node: ast.Yield | ast.YieldFrom) -> int:
    value = read(scope, node.value) if node.value else scope.builder.term(t.Constant("NoneType"))
    if scope.running.kind == "function":
        element = operate(scope, node, "__iter__", value) if isinstance(node, ast.YieldFrom) else value
        scope.builder.definitions[scope.running.definition].yields.append(element)
    return UNKNOWN


_ARGUMENT_READERS = Readers(read, read_type, _read_lambda)
_READERS: dict[type[ast.expr], Callable[[Scope, Any], int]] = {
    ast.Name: _read_name,
    ast.Attribute: _read_name,
    ast.Constant: _read_constant,
    ast.Call: _read_call,
    ast.JoinedStr: _read_formatted,
    ast.Subscript: lambda scope, node: _read_subscript(scope, node, read(scope, node.value)),
    ast.BinOp: _read_binary,
    ast.UnaryOp: _read_unary,
    ast.Compare: _read_comparison,
    ast.BoolOp: _read_boolean,
    ast.IfExp: _read_conditional,
    ast.NamedExpr: _read_walrus,
    ast.Dict: _read_dict,
    ast.Lambda: _read_lambda,
    ast.Await: lambda scope, node: operate(scope, node, "__await__", read(scope, node.value)),
    ast.Starred: lambda scope, node: operate(scope, node, "__iter__", read(scope, node.value)),
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), _read_sequence),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp), _read_comprehension),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), _read_yield),
}
