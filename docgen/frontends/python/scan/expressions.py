"""Expressions to terms. Reading an expression also notes each use in it."""

import ast
import re
from collections.abc import Callable, Sequence
from typing import Any

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.bound_names import bound_names, target_names
from docgen.frontends.python.scan.facts import dotted_path, narrow, spelled_name
from docgen.frontends.python.scan.quoted import quoted_expression
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.scan.sheet import Position
from docgen.frontends.python.special_methods import BINARY, COMPARISONS, UNARY
from docgen.frontends.python.summary import NOBODY, Definition, Heading, mangled
from docgen.frontends.python.terms import UNKNOWN
from docgen.model.symbols import Location

_NAME_LIKE = re.compile(r"[\w.]{1,100}", re.ASCII)
_GENERIC = re.compile(r"Optional|Union|Callable|[Tt]ype|[Ll]ist|[Dd]ict|[Ss]et|[Tt]uple|Sequence|Mapping|Itera\w+")
_ADDING_METHODS = {"append": 1, "appendleft": 1, "add": 1, "insert": 2, "setdefault": 2}


def read(scope: Scope, node: ast.expr) -> int:
    """The term of an expression."""
    return _READERS.get(type(node), _read_parts)(scope, node)


def read_type(scope: Scope, node: ast.expr) -> int:
    """The term of an annotation, in which a string is code."""
    match node:
        case ast.Constant(str()):
            inner = quoted_expression(scope.sheet, node)
            return UNKNOWN if inner is None else read_type(scope, inner)
        case ast.Subscript():
            return _read_subscript(scope, node, is_type=True)
        case ast.BinOp(op=ast.BitOr()):
            return scope.sheet.term(t.Operator("__or__", read_type(scope, node.left), read_type(scope, node.right)))
        case ast.List() | ast.Tuple():
            return scope.sheet.term(t.Display("tuple", tuple(read_type(scope, element) for element in node.elts)))
    return read(scope, node)


def operate(scope: Scope, node: ast.expr | ast.stmt, method: str, left: int, right: int | None = None) -> int:
    """The result of syntax that calls a special method."""
    sheet = scope.sheet
    if left == UNKNOWN:
        return UNKNOWN
    if isinstance(sheet.terms[left], t.Constant) and (not right or isinstance(sheet.terms[right], t.Constant)):
        return UNKNOWN
    term = sheet.term(t.Operator(method, left, right))
    sheet.use(term, scope.owner, sheet.start(node), 0)
    return term


def name_place(scope: Scope, node: ast.expr) -> tuple[Position, int]:
    """The position and length of the last name in `a` or `a.b`; a length of 0 for any other expression."""
    line, end = scope.sheet.end(node)
    name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
    if name and scope.sheet.lines[line - 1].endswith(name, 0, end):
        return (line, end - len(name)), len(name)
    return scope.sheet.start(node), 0


def attribute_of(scope: Scope, owner: int, name: str) -> int:
    """The term of `owner.name`."""
    if owner == UNKNOWN or isinstance(scope.sheet.terms[owner], t.Constant):
        return UNKNOWN
    return scope.sheet.term(t.Attribute(owner, mangled(name, scope.class_name)))


def add_item(scope: Scope, container: int, item: int, key: int | None = None) -> None:
    """Note that the code puts an item into a container, so that iterating it has a type."""
    sheet = scope.sheet
    match sheet.terms[container]:
        case t.Attribute(owner, name) if owner == scope.receiver and scope.enclosing_class is not None:
            sheet.additions.append((scope.enclosing_class, name, item, key))
        case t.Global(name):
            sheet.additions.append((-1, name, item, key))
        case t.Defined(_, int(value)):
            sheet.grow(value, item, key)
        case _:
            sheet.grow(container, item, key)


def bind_local(scope: Scope, target: ast.expr, value: int) -> None:
    """Assign to the target of a comprehension."""
    if isinstance(target, ast.Name):
        scope.bind(target.id, scope.sheet.copy(value))
    elif isinstance(target, ast.Tuple | ast.List):
        for element, part in unpack(scope, target.elts, value):
            bind_local(scope, element, part)
    else:
        read(scope, target)


def unpack(scope: Scope, targets: Sequence[ast.expr], value: int) -> list[tuple[ast.expr, int]]:
    """Each target of `a, *b, c = value`, with what it gets."""
    sheet, pairs, shift = scope.sheet, [], 0
    for position, target in enumerate(targets):
        if isinstance(target, ast.Starred):
            shift = len(targets)
            pairs.append((target.value, sheet.reserve(t.Display("list", (sheet.term(t.Operator("__iter__", value)),)))))
        else:
            pairs.append((target, value and sheet.term(t.Unpacked(value, position - shift))))
    return pairs


def _read_parts(scope: Scope, node: ast.expr) -> int:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            read(scope, child)
    kind = {ast.JoinedStr: "str", ast.Slice: "slice"}.get(type(node))
    return scope.sheet.term(t.Constant(kind)) if kind else UNKNOWN


def _read_constant(scope: Scope, node: ast.Constant) -> int:
    value = node.value
    keep = (type(value) is int and value < 16) or (isinstance(value, str) and _NAME_LIKE.fullmatch(value))
    return scope.sheet.term(t.Constant(type(value).__name__, str(value) if keep or type(value) is bool else ""))


def _look_up(scope: Scope, node: ast.expr) -> int:
    """Like `read`, but the last name of the expression is not noted as a use."""
    if isinstance(node, ast.Name):
        return scope.read(node.id)
    if isinstance(node, ast.Attribute):
        return attribute_of(scope, read(scope, node.value), node.attr)
    return read(scope, node)


def _read_name(scope: Scope, node: ast.Name | ast.Attribute) -> int:
    sheet = scope.sheet
    term = _look_up(scope, node)
    if isinstance(node, ast.Attribute) or type(sheet.terms[term]) in t.NAMING_TERMS:
        sheet.use(term, scope.owner, *name_place(scope, node))
    if (scope.has_facts or scope.kind == "inline") and (path := dotted_path(node)):
        return scope.recall(path) or term
    return term


def _read_call(scope: Scope, node: ast.Call) -> int:
    sheet = scope.sheet
    callee = _look_up(scope, node.func)
    name = spelled_name(sheet, node.func, callee)
    arguments, is_open = _read_arguments(scope, node, name)
    keywords = _read_keywords(scope, node, name, callee)
    if callee == UNKNOWN:
        return UNKNOWN
    if name == "super" and not arguments and scope.receiver is not None and scope.enclosing_class is not None:
        arguments = [sheet.term(t.Defined(scope.enclosing_class)), scope.receiver]
    called = sheet.terms[callee]
    if isinstance(called, t.Attribute) and len(arguments) == _ADDING_METHODS.get(name):
        add_item(scope, called.owner, arguments[-1], arguments[0] if name == "setdefault" else None)
    elif isinstance(called, t.Attribute) and name == "extend" and arguments:
        add_item(scope, called.owner, sheet.term(t.Operator("__iter__", arguments[0])))
    elif name.endswith("Extension"):
        _note_extension(scope, [*arguments[:1], *(value for key, value in keywords if key == "name")])
    term = sheet.term(t.Call(callee, tuple(arguments), tuple(keywords), is_open or len(keywords) < len(node.keywords)))
    sheet.use(term, scope.owner, *name_place(scope, node.func))
    return term


def _note_extension(scope: Scope, names: list[int]) -> None:
    for name in names:
        if isinstance(constant := scope.sheet.terms[name], t.Constant) and "." in constant.text:
            scope.sheet.summary.extension_names.append(constant.text)


def _read_arguments(scope: Scope, node: ast.Call, name: str) -> tuple[list[int], bool]:
    arguments, is_open = [], False
    for position, argument in enumerate(node.args):
        is_type = (name == "cast" and position == 0) or (name in ("TypeVar", "NewType") and position > 0)
        term = read_type(scope, argument) if is_type else read(scope, argument)
        is_open = is_open or isinstance(argument, ast.Starred)
        if not is_open:
            arguments.append(term)
    return arguments, is_open


def _read_keywords(scope: Scope, node: ast.Call, name: str, callee: int) -> list[tuple[str, int]]:
    sheet, keywords = scope.sheet, []
    for keyword in node.keywords:
        term = read_type(scope, keyword.value) if name == "TypeVar" else read(scope, keyword.value)
        if keyword.arg:
            keywords.append((keyword.arg, term))
            if callee != UNKNOWN and (name[:1].isupper() or name == "cls"):
                sheet.use(
                    sheet.term(t.Keyword(callee, keyword.arg)), scope.owner, sheet.start(keyword), len(keyword.arg)
                )
    return keywords


def _read_subscript(scope: Scope, node: ast.Subscript, *, is_type: bool = False) -> int:
    sheet = scope.sheet
    owner = read(scope, node.value)
    name = spelled_name(sheet, node.value, owner)
    is_type = (is_type or _GENERIC.fullmatch(name) is not None) and name != "Literal"
    parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    indexes = tuple(
        read_type(scope, part) if is_type and not (name == "Annotated" and position) else read(scope, part)
        for position, part in enumerate(parts)
    )
    if owner == UNKNOWN:
        return UNKNOWN
    term = sheet.term(t.Subscript(owner, indexes))
    if not is_type:
        sheet.use(term, scope.owner, sheet.start(node), 0)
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
        return scope.sheet.term(t.Constant("bool"))
    if isinstance(constant := scope.sheet.terms[operand], t.Constant):
        negated = constant.type == "int" and constant.text and isinstance(node.op, ast.USub)
        return scope.sheet.term(t.Constant(constant.type, str(-int(constant.text)) if negated else ""))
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
    return scope.sheet.copy(values[-1] if is_and else scope.sheet.either(values))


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
    return scope.sheet.copy(scope.sheet.either(values))


def _read_walrus(scope: Scope, node: ast.NamedExpr) -> int:
    value = scope.sheet.copy(read(scope, node.value))
    scope.running.bind(node.target.id, value)
    return value


def _read_sequence(scope: Scope, node: ast.List | ast.Tuple | ast.Set) -> int:
    items = [read(scope, element) for element in node.elts]
    if isinstance(node, ast.Tuple) and len(items) <= 16 and not any(isinstance(e, ast.Starred) for e in node.elts):
        return scope.sheet.term(t.Display("tuple", tuple(items)))
    return scope.sheet.reserve(t.Display("list", tuple(dict.fromkeys(items))))


def _read_dict(scope: Scope, node: ast.Dict) -> int:
    keys, items = [], []
    for key, value in zip(node.keys, node.values, strict=True):
        keys.append(read(scope, key) if key else UNKNOWN)
        term = read(scope, value)
        items.append(term if key else term and scope.sheet.term(t.Subscript(term, (UNKNOWN,))))
    return scope.sheet.reserve(t.Display("dict", tuple(dict.fromkeys(items)), tuple(dict.fromkeys(keys))))


def _read_comprehension(scope: Scope, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> int:
    inner = Scope(scope.sheet, "inline", scope)
    inner.locals = {name for clause in node.generators for name in target_names(clause.target)}
    for position, clause in enumerate(node.generators):
        iterable = read(inner if position else scope, clause.iter)
        method = "__aiter__" if clause.is_async else "__iter__"
        bind_local(inner, clause.target, operate(inner, clause.iter, method, iterable))
        for condition in clause.ifs:
            read(inner, condition)
            narrow(inner, condition, holds=True)
    if isinstance(node, ast.DictComp):
        key = read(inner, node.key)
        return scope.sheet.reserve(t.Display("dict", (read(inner, node.value),), (key,)))
    return scope.sheet.reserve(t.Display("list", (read(inner, node.elt),)))


def _read_lambda(scope: Scope, node: ast.Lambda) -> int:
    sheet, arguments = scope.sheet, node.args
    for default in filter(None, [*arguments.defaults, *arguments.kw_defaults]):
        read(scope, default)
    place = Location(sheet.summary.path, node.lineno, 0, "definition", node.lineno, node.lineno)
    definition = Definition("lambda", "function", NOBODY, place, Heading())
    index = sheet.define(definition)
    inner = Scope(sheet, "function", scope, index)
    parameters = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, arguments.vararg, arguments.kwarg]
    inner.locals = {parameter.arg for parameter in parameters if parameter} | set(bound_names(sheet, [node.body]))
    sheet.deferred.append((node.lineno, lambda: definition.values.append(read(inner, node.body))))
    return sheet.term(t.Undecorated(index))


def _read_yield(scope: Scope, node: ast.Yield | ast.YieldFrom) -> int:
    value = read(scope, node.value) if node.value else scope.sheet.term(t.Constant("NoneType"))
    if scope.running.kind == "function":
        element = operate(scope, node, "__iter__", value) if isinstance(node, ast.YieldFrom) else value
        scope.sheet.definitions[scope.running.definition].yields.append(element)
    return UNKNOWN


_READERS: dict[type[ast.expr], Callable[[Scope, Any], int]] = {
    ast.Name: _read_name,
    ast.Attribute: _read_name,
    ast.Constant: _read_constant,
    ast.Call: _read_call,
    ast.Subscript: _read_subscript,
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
