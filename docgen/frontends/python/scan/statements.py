"""Statements, in the order in which they run: each name has the values that can reach it."""

import ast
from collections.abc import Callable
from typing import Any

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan import assignments, definitions, imports, signatures
from docgen.frontends.python.scan.bound_names import bound_names
from docgen.frontends.python.scan.expressions import read
from docgen.frontends.python.scan.narrowing import dotted_path, narrow
from docgen.frontends.python.scan.operations import operate
from docgen.frontends.python.scan.patterns import read_pattern
from docgen.frontends.python.scan.scopes import Loop, Scope, State

_IMPORT_ERRORS = frozenset({"ImportError", "ModuleNotFoundError"})


def read_block(scope: Scope, body: list[ast.stmt]) -> None:
    """Read statements one after another."""
    outer = scope.block
    for node, following in zip(body, [*body[1:], None], strict=False):
        scope.block = body[0].lineno
        read_statement(scope, node, following)
    scope.block = outer


def read_statement(scope: Scope, node: ast.stmt, following: ast.stmt | None) -> None:
    """Read a statement. The one that follows may be its docstring."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        assignments.read_assignment(scope, node, following)
    elif type(node).__name__ == "TypeAlias":
        assignments.read_type_statement(scope, definitions.with_type_parameters(scope, node), node, following)
    else:
        _READERS.get(type(node), _read_parts)(scope, node)
    if scope.kind == "module":
        imports.read_exports(scope, node)


def _read_parts(scope: Scope, node: ast.stmt) -> None:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            read(scope, child)


def _read_return(scope: Scope, node: ast.Return) -> None:
    if node.value:
        value = read(scope, node.value)
        if scope.kind == "function":
            scope.builder.definitions[scope.definition].values.append(value)
    scope.reachable = False


def _read_raise(scope: Scope, node: ast.Raise) -> None:
    _read_parts(scope, node)
    scope.reachable = False


def _read_assert(scope: Scope, node: ast.Assert) -> None:
    _read_parts(scope, node)
    narrow(scope, node.test, holds=True)


def _read_delete(scope: Scope, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            operate(scope, target, "__delitem__", read(scope, target.value), read(scope, target.slice))
        else:
            read(scope, target)
        if isinstance(target, ast.Name):
            scope.drop_refinements(target.id)
            scope.state.pop(target.id, None)


def _read_jump(scope: Scope, node: ast.Break | ast.Continue) -> None:
    if scope.loops and scope.reachable:
        loop = scope.loops[-1]
        (loop.breaks if isinstance(node, ast.Break) else loop.continues).append(dict(scope.state))
    scope.reachable = False


def _read_global(scope: Scope, node: ast.Global) -> None:
    if scope.kind != "module":
        scope.globals.update(node.names)


def _read_nonlocal(scope: Scope, node: ast.Nonlocal) -> None:
    for name in node.names:
        scope.declare_nonlocal(name)


def _read_if(scope: Scope, node: ast.If) -> None:
    read(scope, node.test)
    for_checkers = (dotted_path(node.test) or "").endswith("TYPE_CHECKING")
    condition = "" if for_checkers or scope.kind == "function" else signatures.folded(scope.builder, node.test)
    before, exits = scope.state, []
    for body, holds in ((node.body, True), (node.orelse, False)):
        scope.enter(before)
        narrow(scope, node.test, holds=holds)
        outer = scope.conditions
        if condition:
            scope.conditions = [*outer, condition if holds else f"not ({condition})"]
        scope.branches += 1
        read_block(scope, body)
        scope.branches -= 1
        scope.conditions = outer
        exits.append(scope.leave())
    if for_checkers and exits[0] is not None and exits[1] is not None:
        exits = [exits[1] | {name: term for name, term in exits[0].items() if before.get(name) != term}]
    scope.join(exits)


def _read_loop(scope: Scope, node: ast.For | ast.AsyncFor | ast.While) -> None:
    builder = scope.builder
    element = t.UNKNOWN
    if not isinstance(node, ast.While):
        method = "__aiter__" if isinstance(node, ast.AsyncFor) else "__iter__"
        element = operate(scope, node.iter, method, read(scope, node.iter))
    carried = _open_loop(scope, node)
    if isinstance(node, ast.While):
        read(scope, node.test)
    head, loop = scope.state, Loop()
    scope.enter(head)
    if isinstance(node, ast.While):
        narrow(scope, node.test, holds=True)
    else:
        assignments.assign(scope, node.target, element)
    scope.loops.append(loop)
    read_block(scope, node.body)
    scope.loops.pop()
    for state in filter(None, [scope.leave(), *loop.continues]):
        for name, either in carried.items():
            builder.widen(either, state.get(name, either))
    scope.enter(head)
    read_block(scope, node.orelse)
    endless = isinstance(node, ast.While) and isinstance(node.test, ast.Constant) and bool(node.test.value)
    scope.join([None if endless else scope.leave(), *loop.breaks])


def _open_loop(scope: Scope, node: ast.stmt) -> dict[str, int]:
    """Give each name that the loop binds a term that can take the values of earlier rounds."""
    carried = {}
    for name in bound_names(scope.builder, [node]):
        if name in scope.state or (scope.kind == "function" and name not in scope.globals) or scope.kind == "module":
            scope.drop_refinements(name)
            before = (scope.state[name],) if name in scope.state else ()
            carried[name] = scope.state[name] = scope.builder.reserve(t.Either(before))
    return carried


def _read_with(scope: Scope, node: ast.With | ast.AsyncWith) -> None:
    prefix = "__a" if isinstance(node, ast.AsyncWith) else "__"
    for item in node.items:
        manager = read(scope, item.context_expr)
        entered = operate(scope, item.context_expr, prefix + "enter__", manager)
        operate(scope, item.context_expr, prefix + "exit__", manager)
        if item.optional_vars:
            assignments.assign(scope, item.optional_vars, entered)
    read_block(scope, node.body)


def _read_try(scope: Scope, node: ast.Try | ast.TryStar) -> None:
    scope.branches += 1
    before = dict(scope.state)
    counts = {name: len(scope.history.get(name, ())) for name in bound_names(scope.builder, node.body)}
    read_block(scope, node.body)
    interrupted = _interrupted(scope, before, counts)
    read_block(scope, node.orelse)
    exits = [completed := scope.leave()]
    only_imports = all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in node.body)
    for handler in node.handlers:
        scope.enter(interrupted)
        _read_handler(scope, handler)
        if completed is not None and scope.reachable and (only_imports or _catches_import_error(handler)):
            _prefer_imports(scope, completed, interrupted)
        exits.append(scope.leave())
    scope.join(exits)
    scope.branches -= 1
    reachable = scope.reachable
    read_block(scope, node.finalbody)
    scope.reachable = scope.reachable and reachable


def _interrupted(scope: Scope, before: State, counts: dict[str, int]) -> State:
    """The state in which a handler starts: the `try` block may have stopped anywhere."""
    state = {key: term for key, term in before.items() if key[0] != "." or scope.state.get(key) == term}
    for name, count in counts.items():
        values = [*([before[name]] if name in before else []), *scope.history.get(name, [])[count:]]
        if values:
            state[name] = scope.builder.either(values)
    return state


def _read_handler(scope: Scope, handler: ast.ExceptHandler) -> None:
    classes = read(scope, handler.type) if handler.type else t.UNKNOWN
    if handler.name:
        scope.bind(handler.name, scope.builder.term(t.Narrowed(t.UNKNOWN, classes, holds=True)))
    read_block(scope, handler.body)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    nodes = ast.walk(handler.type) if handler.type else ()
    return any(isinstance(node, ast.Name) and node.id in _IMPORT_ERRORS for node in nodes)


def _prefer_imports(scope: Scope, completed: State, interrupted: State) -> None:
    for name, fallback in scope.state.items():
        first = completed.get(name, t.UNKNOWN)
        if fallback != interrupted.get(name) and isinstance(scope.builder.terms[first], t.Imported):
            completed[name] = scope.state[name] = scope.builder.term(t.Fallback(first, fallback))


def _read_match(scope: Scope, node: ast.Match) -> None:
    subject = read(scope, node.subject)
    before, exits = scope.state, []
    scope.branches += 1
    for case in node.cases:
        scope.enter(before)
        matched = read_pattern(scope, case.pattern, subject)
        if matched != subject and (path := dotted_path(node.subject)):
            scope.set_refinement(path, matched)
        if case.guard:
            read(scope, case.guard)
            narrow(scope, case.guard, holds=True)
        read_block(scope, case.body)
        exits.append(scope.leave())
    scope.branches -= 1
    last = node.cases[-1]
    exhaustive = isinstance(last.pattern, ast.MatchAs) and not (last.pattern.pattern or last.guard)
    scope.join(exits if exhaustive else [*exits, before])


_READERS: dict[type[ast.stmt], Callable[[Scope, Any], object]] = {
    ast.Expr: lambda scope, node: read(scope, node.value),
    ast.AugAssign: assignments.read_augmented,
    ast.Return: _read_return,
    ast.Raise: _read_raise,
    ast.Assert: _read_assert,
    ast.Delete: _read_delete,
    ast.Global: _read_global,
    ast.Nonlocal: _read_nonlocal,
    ast.If: _read_if,
    ast.Match: _read_match,
    ast.Import: imports.read_import,
    ast.ImportFrom: imports.read_import_from,
    ast.ClassDef: lambda scope, node: definitions.read_class(scope, node, read_block),
    ast.FunctionDef: lambda scope, node: definitions.read_function(scope, node, read_block),
    ast.AsyncFunctionDef: lambda scope, node: definitions.read_function(scope, node, read_block),
    **dict.fromkeys((ast.Break, ast.Continue), _read_jump),
    **dict.fromkeys((ast.For, ast.AsyncFor, ast.While), _read_loop),
    **dict.fromkeys((ast.With, ast.AsyncWith), _read_with),
    **dict.fromkeys((ast.Try, ast.TryStar), _read_try),
}
