"""Assignments: to locals, and to the variables of modules, classes and instances, which are symbols."""

import ast
from dataclasses import dataclass

from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.scan import docstrings, signatures
from docgen.frontends.python.scan.calls import note_docstring
from docgen.frontends.python.scan.expressions import read, read_type
from docgen.frontends.python.scan.narrowing import dotted_path, spelled_name, term_of
from docgen.frontends.python.scan.operations import add_item, attribute_of, name_place, operate, unpack
from docgen.frontends.python.scan.quoted import type_comment
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.special_methods import BINARY
from docgen.frontends.python.summary import MODULE, NO_PARENT, Definition, mangled
from docgen.frontends.python_signatures import read_signature
from docgen.model.symbols import Location, RawComment

_INITIALISERS = ("__init__", "__post_init__", "__new__")


@dataclass
class Assignment:
    """What an assignment statement says about its target, beside the value."""

    statement: ast.stmt
    following: ast.stmt | None
    first_use: int
    value: ast.expr | None = None
    annotation: ast.expr | None = None
    annotation_term: int | None = None


def read_assignment(scope: Scope, node: ast.Assign | ast.AnnAssign, following: ast.stmt | None) -> None:
    """Read `a = b = value` or `a: T = value`."""
    builder = scope.builder
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    annotation = node.annotation if isinstance(node, ast.AnnAssign) else type_comment(builder, node)
    assignment = Assignment(node, following, len(builder.summary.uses), node.value, annotation)
    owner = scope.owner
    if scope.kind == "class" and owner == scope.definition and isinstance(targets[0], ast.Name):
        scope.owner = _variable(scope, scope.definition, targets[0], targets[0].id, assignment)
    assignment.annotation_term = read_type(scope, annotation) if annotation else None
    is_alias = annotation is not None and (dotted_path(annotation) or "").endswith("TypeAlias")
    value = (read_type if is_alias else read)(scope, node.value) if node.value else None
    scope.owner = owner
    for target in targets:
        assign(scope, target, value, assignment)
        if is_alias and isinstance(target, ast.Name):
            _mark_alias(scope, target.id)


def read_type_statement(scope: Scope, inner: Scope, node: ast.stmt, following: ast.stmt | None) -> None:
    """Read `type Name = value`. `inner` holds its type parameters."""
    target, value = vars(node)["name"], vars(node)["value"]
    assign(scope, target, read_type(inner, value), Assignment(node, following, 0, value))
    _mark_alias(scope, target.id)


def read_augmented(scope: Scope, node: ast.AugAssign) -> None:
    """Read `target += value`."""
    old, operand = read(scope, node.target), read(scope, node.value)
    new = operate(scope, node, f"__i{BINARY[type(node.op)]}__", old, operand)
    if isinstance(node.target, ast.Name) and scope.kind == "function" and node.target.id not in scope.globals:
        scope.bind(node.target.id, new)


def assign(scope: Scope, target: ast.expr, value: int | None, assignment: Assignment | None = None) -> None:
    """Bind a target. Without an `assignment`, as in `for` and `with`, a new name is no symbol."""
    match target:
        case ast.Name():
            _assign_name(scope, target, value, assignment)
        case ast.Attribute():
            _assign_attribute(scope, target, value, assignment)
        case ast.Subscript():
            container, key = read(scope, target.value), read(scope, target.slice)
            operate(scope, target, "__setitem__", container, key)
            if not isinstance(target.slice, ast.Slice):
                add_item(scope, container, value or t.UNKNOWN, key)
        case ast.Tuple() | ast.List():
            part_of = assignment and Assignment(assignment.statement, assignment.following, assignment.first_use)
            for element, part in unpack(scope, target.elts, value or t.UNKNOWN):
                assign(scope, element, part, part_of)


def bind_name(scope: Scope, name: str, term: int) -> None:
    """Bind a name by `import`, `def` or `class`, which may have been declared `global`."""
    if name in scope.globals:
        bindings = scope.builder.summary.bindings
        known = bindings.get(name)
        bindings[name] = term if known is None else scope.builder.either([known, term])
    scope.bind(name, term)


def _assign_name(scope: Scope, target: ast.Name, value: int | None, assignment: Assignment | None) -> None:
    builder, name = scope.builder, target.id
    parent = MODULE if name in scope.globals else scope.member_parent
    known = (parent, mangled(name, scope.class_name) if parent >= 0 else name) in builder.variables
    if parent == NO_PARENT or not (assignment or known):
        if assignment and assignment.annotation_term is not None:
            scope.annotations[name] = assignment.annotation_term
        annotation = scope.annotations.get(name)
        value = value or t.UNKNOWN
        scope.bind(name, builder.copy(value) if annotation is None else builder.term(t.Declared(annotation, value)))
        return
    index = _variable(scope, parent, target, name, assignment)
    _record(scope, index, value, assignment)
    defined = builder.term(t.Defined(index, value))
    if name in scope.globals:
        builder.summary.bindings.setdefault(name, builder.term(t.Defined(index)))
    if name in scope.globals or builder.definitions[index].location.line != target.lineno:
        builder.use(defined, scope.owner, *name_place(scope, target))
    if value is not None or scope.kind == "module" or "enum" in builder.definitions[parent].labels:
        scope.bind(name, defined)


def _assign_attribute(scope: Scope, target: ast.Attribute, value: int | None, assignment: Assignment | None) -> None:
    builder = scope.builder
    receiver = read(scope, target.value)
    attribute = attribute_of(scope, receiver, target.attr)
    builder.use(attribute, scope.owner, *name_place(scope, target))
    if target.attr == "__doc__" and assignment and assignment.value:
        note_docstring(scope, receiver, assignment.value)
    if scope.enclosing_class is not None and _is_receiver(scope, receiver):
        _record(scope, _field(scope, scope.enclosing_class, target, assignment), value, assignment)
    if path := dotted_path(target):
        scope.drop_refinements(path)
        if value and scope.kind == "function" and not (assignment and assignment.annotation):
            scope.set_refinement(path, builder.term(t.Assigned(attribute, value)))


def _is_receiver(scope: Scope, term: int) -> bool:
    """Whether a term is `self`, or the object that `__new__` has made."""
    if scope.receiver is None or scope.kind != "function":
        return False
    made = scope.builder.terms[term]
    callee = scope.builder.terms[made.callee] if isinstance(made, t.Call) else None
    return term == scope.receiver or (isinstance(callee, t.Attribute) and callee.name == "__new__")


def _field(scope: Scope, parent: int, target: ast.Attribute, assignment: Assignment | None) -> int:
    """A field belongs where the initialiser sets it, even if another method that sets it comes first."""
    builder = scope.builder
    count = len(builder.definitions)
    index = _variable(scope, parent, target, target.attr, assignment)
    definition = builder.definitions[index]
    if index == count:
        definition.labels = ["instance", "late"]
    if "late" in definition.labels and builder.definitions[scope.definition].name in _INITIALISERS:
        definition.labels.remove("late")
        definition.location = _location(scope, target, assignment)
        definition.initial_value = signatures.folded(builder, assignment.value if assignment else None)
    return index


def _variable(scope: Scope, parent: int, target: ast.expr, name: str, assignment: Assignment | None) -> int:
    builder = scope.builder
    key = (parent, mangled(name, scope.class_name) if parent >= 0 else name)
    if key not in builder.variables:
        definition = Definition(name, "variable", parent, _location(scope, target, assignment), read_signature(name))
        definition.initial_value = signatures.folded(builder, assignment.value if assignment else None)
        builder.variables[key] = builder.define(definition)
    return builder.variables[key]


def _location(scope: Scope, target: ast.expr, assignment: Assignment | None) -> Location:
    (line, column), _ = name_place(scope, target)
    extent = assignment.statement if assignment else target
    condition = " and ".join(scope.conditions) if scope.conditions and scope.kind != "function" else None
    path = scope.builder.summary.path
    return Location(path, line, column, "definition", extent.lineno, extent.end_lineno or line, condition)


def _record(scope: Scope, index: int, value: int | None, assignment: Assignment | None) -> None:
    builder = scope.builder
    definition = builder.definitions[index]
    if value is not None:
        if scope.kind == "module" and not scope.loops and not scope.branches:
            definition.values.clear()
        definition.values.append(value)
    if assignment is None:
        return
    if assignment.annotation and definition.annotation is None:
        definition.annotation = assignment.annotation_term
        definition.declaration = signatures.of_variable(
            builder, definition.name, assignment.annotation, assignment.first_use
        )
    if declared := builder.c_declarations.get(assignment.statement):
        definition.declaration = signatures.of_cython(builder, declared, assignment.first_use)
        definition.labels += declared.labels
        definition.native = declared.origin
    call = assignment.value if isinstance(assignment.value, ast.Call) else None
    if call and scope.kind == "class":
        given = [*enumerate(call.args[:1]), *((keyword.arg, keyword.value) for keyword in call.keywords)]
        definition.options = {str(key): signatures.folded(builder, argument) for key, argument in given}
    docstrings.document(definition, docstrings.variable_comments(builder, assignment.statement, assignment.following))
    annotated = ast.walk(assignment.annotation) if assignment.annotation else ()
    docstrings.document(
        definition, (_description(scope, node) for node in (call, *annotated) if isinstance(node, ast.Call))
    )


def _description(scope: Scope, call: ast.Call) -> RawComment | None:
    """What a call says of the field that it makes. A property has its `doc` argument, else the getter's docstring."""
    name = spelled_name(scope.builder, call.func, term_of(scope, call.func))
    if name in PYTHON.docstring_setters and call.args[1:]:
        return docstrings.string_comment(scope.builder, call.args[1])
    for keyword in call.keywords if name in PYTHON.descriptions else ():
        if keyword.arg == PYTHON.descriptions[name]:
            return docstrings.string_comment(scope.builder, keyword.value)
    if not name.endswith("property"):
        return None
    given = dict(zip(("fget", "fset", "fdel", "doc"), call.args, strict=False))
    given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    if "doc" in given:
        return docstrings.string_comment(scope.builder, given["doc"])
    getter = scope.builder.terms[term_of(scope, given["fget"])] if "fget" in given else None
    return (
        next(iter(scope.builder.definitions[getter.definition].comments), None)
        if isinstance(getter, t.Defined)
        else None
    )


def _mark_alias(scope: Scope, name: str) -> None:
    defined = scope.builder.terms[term_of(scope, ast.Name(name))]
    if isinstance(defined, t.Defined):
        definition = scope.builder.definitions[defined.definition]
        definition.annotation = None
        definition.labels.append("alias")
