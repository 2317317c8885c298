"""`def` and `class` statements."""

import ast
from collections.abc import Callable

from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.scan import docstrings, signatures
from docgen.frontends.python.scan.assignments import bind_name
from docgen.frontends.python.scan.bound_names import bound_names, nonlocal_names
from docgen.frontends.python.scan.expressions import read, read_type
from docgen.frontends.python.scan.narrowing import dotted_path, spelled_name, term_of
from docgen.frontends.python.scan.operations import name_place
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.summary import NO_PARENT, Definition, DefinitionKind, FormalParameter
from docgen.model.symbols import Location

BlockReader = Callable[[Scope, list[ast.stmt]], None]
Function = ast.FunctionDef | ast.AsyncFunctionDef

_LABELS = {
    "staticmethod": ["staticmethod"],
    "classmethod": ["classmethod"],
    "abstractmethod": ["abstract"],
    "abstractproperty": ["abstract", "property"],
    "property": ["property"],
    "cached_property": ["property", "cached"],
    "getter": ["property"],
    "setter": ["property", "accessor", "writable"],
    "deleter": ["property", "accessor"],
    **{name: ["overload"] for name in PYTHON.overload_decorators},
    "final": ["final"],
    "override": ["override"],
    "deprecated": ["deprecated"],
    "dataclass": ["dataclass"],
    "contextmanager": ["contextmanager"],
    "asynccontextmanager": ["contextmanager"],
}
_SHOWN_AS_LABELS = frozenset({"staticmethod", "classmethod", "abstractmethod", "property", "overload"})
_IMPLICIT_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")


def read_function(scope: Scope, node: Function, read_block: BlockReader) -> None:
    """Read the signature now, and the body once the scopes around it are complete."""
    builder, owner, first_use = scope.builder, scope.owner, len(scope.builder.summary.uses)
    index, definition = _define(scope, node)
    shown = _read_decorators(scope, node, index)
    generic = with_type_parameters(scope, node, definition)
    values = _read_parameters(generic, node.args, definition)
    _note_redefinition(scope, node, definition)
    if node.name == "__init__" and scope.is_proxy:
        _make_generic(scope, definition, values)
    if node.name == "__getattr__" and scope.kind == "module":
        tested = (part for test in ast.walk(node) if isinstance(test, ast.Compare) for part in ast.walk(test))
        definition.supplies = [
            each.value for each in tested if isinstance(each, ast.Constant) and isinstance(each.value, str)
        ]
    definition.annotation = read_type(generic, node.returns) if node.returns else None
    if isinstance(node, ast.AsyncFunctionDef):
        definition.labels.append("async")
    if definition.parent != NO_PARENT:
        definition.declaration = signatures.of_definition(builder, node, shown, first_use)
    bind_name(scope, node.name, builder.term(t.Defined(index)))
    inner = Scope(builder, "function", generic, index)
    if scope.kind == "class":
        inner.receiver = _receiver(scope, definition)
        if inner.receiver is not None:
            values[definition.formals[0].name] = inner.receiver
    builder.deferred.append((node.lineno, lambda: _read_body(inner, node, values, read_block)))
    scope.owner = owner


def read_class(scope: Scope, node: ast.ClassDef, read_block: BlockReader) -> None:
    """Read a class and its body."""
    builder, owner, first_use = scope.builder, scope.owner, len(scope.builder.summary.uses)
    index, definition = _define(scope, node)
    shown = _read_decorators(scope, node, index)
    generic = with_type_parameters(scope, node, definition)
    for base in node.bases:
        definition.bases.append((signatures.folded(builder, base), read_type(generic, base)))
    for keyword in node.keywords:
        term = read(generic, keyword.value)
        if keyword.arg == "metaclass":
            definition.metaclass = term
    if definition.parent != NO_PARENT:
        definition.declaration = signatures.of_definition(builder, node, shown, first_use)
    inner = Scope(builder, "class", generic, index)
    inner.is_proxy = any(isinstance(member, Function) and member.name == "__getattr__" for member in node.body)
    read_block(inner, node.body)
    for name, term in inner.state.items() if "enum" in definition.labels else ():
        bind_name(scope, name, term)  # As in C, the constants of Cython's enum belong to the scope around it.
    bind_name(scope, node.name, builder.term(t.Defined(index)))
    scope.owner = owner


def with_type_parameters(scope: Scope, node: ast.stmt, definition: Definition | None = None) -> Scope:
    """The scope that holds the `[T]` of a generic definition."""
    parameters = getattr(node, "type_params", ())
    if not parameters:
        return scope
    inner = Scope(scope.builder, "inline", scope, NO_PARENT)
    for parameter in parameters:
        bound = getattr(parameter, "bound", None)
        term = scope.builder.term(t.TypeParameter(parameter.name, read_type(inner, bound) if bound else t.UNKNOWN))
        inner.locals.add(parameter.name)
        inner.bind(parameter.name, term)
        if definition:
            definition.type_parameters.append(term)
    return inner


def _define(scope: Scope, node: signatures.Definition) -> tuple[int, Definition]:
    """Add the definition, and make it the owner of the uses that follow if it is a symbol."""
    builder = scope.builder
    line, column = signatures.name_position(builder, node)
    first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
    condition = " and ".join(scope.conditions) or None
    place = Location(builder.summary.path, line, column, "definition", first, node.end_lineno or line, condition)
    kind: DefinitionKind = "class" if isinstance(node, ast.ClassDef) else "function"
    definition = Definition(node.name, kind, scope.member_parent, place)
    if declared := builder.c_declarations.get(node):
        definition.labels, definition.native = list(declared.labels), declared.origin
    index = builder.define(definition)
    if scope.member_parent == scope.owner:
        scope.owner = index
        docstrings.document(
            definition, [docstrings.docstring(builder, node.body[0]), docstrings.comment_above(builder, first)]
        )
    return index, definition


def _note_redefinition(scope: Scope, node: Function, definition: Definition) -> None:
    """Overloads, a property's accessors and the variants of different branches are all one function."""
    key = definition.parent, node.name
    block, earlier = scope.builder.functions.get(key, (0, None))
    scope.builder.functions[key] = scope.block, definition
    extends = any((dotted_path(decorator) or "").startswith(f"{node.name}.") for decorator in node.decorator_list)
    if earlier and not extends and not {"overload", "prototype"} & {*earlier.labels, *definition.labels}:
        definition.is_redefinition = node.name == "_" or (block == scope.block and "accessor" not in definition.labels)


def _make_generic(scope: Scope, initialiser: Definition, values: dict[str, int]) -> None:
    """A proxy keeps the types of what it is made from, as if each bare parameter had a type variable."""
    builder = scope.builder
    for formal in initialiser.formals[1:]:
        if formal.annotation is None and formal.name in values:
            formal.annotation = builder.term(t.TypeParameter(f"{scope.class_name}.{formal.name}", t.UNKNOWN))
            builder.definitions[scope.definition].type_parameters.append(formal.annotation)
            values[formal.name] = builder.term(t.Declared(formal.annotation))


def _read_decorators(scope: Scope, node: signatures.Definition, index: int) -> list[ast.expr]:
    """Note what the decorators do, and return those that no label stands for."""
    builder, definition = scope.builder, scope.builder.definitions[index]
    result = undecorated = builder.term(t.Undecorated(index))
    shown: list[ast.expr] = []
    for decorator in reversed(node.decorator_list):
        named = decorator.func if isinstance(decorator, ast.Call) else decorator
        name = spelled_name(builder, named, term_of(scope, named))
        labels = _LABELS.get(name) or (["property"] if name.lower().endswith("property") else [])
        definition.labels += labels
        if name not in _SHOWN_AS_LABELS:
            shown.insert(0, decorator)
        if "accessor" in labels and isinstance(decorator, ast.Attribute):
            builder.use(term_of(scope, decorator.value), NO_PARENT, *name_place(scope, decorator.value))
            continue
        if isinstance(decorator, ast.Name | ast.Attribute):
            if isinstance(decorator, ast.Attribute):
                read(scope, decorator.value)
            term = term_of(scope, decorator)
            builder.use(builder.term(t.Call(term, (result,))), scope.owner, *name_place(scope, decorator))
        else:
            term = read(scope, decorator)
        definition.decorators.append(term)
        result = result if labels else builder.term(t.Call(term, (result,)))
    definition.decorated = None if result == undecorated else result
    return shown


def _read_parameters(scope: Scope, arguments: ast.arguments, definition: Definition) -> dict[str, int]:
    """Describe the parameters, and return the value that each has in the body."""
    builder = scope.builder
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults]
    parameters: list[tuple[str, ast.arg | None, ast.expr | None]] = [
        *(("", parameter, default) for parameter, default in zip(positional, defaults, strict=True)),
        ("*", arguments.vararg, None),
        *(
            ("", parameter, default)
            for parameter, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        ),
        ("**", arguments.kwarg, None),
    ]
    values = {}
    for stars, parameter, default in parameters:
        if parameter is None:
            continue
        annotation = read_type(scope, parameter.annotation) if parameter.annotation else None
        fallback = read(scope, default) if default else t.UNKNOWN
        name = stars + parameter.arg
        definition.formals.append(FormalParameter(name, annotation, not (default or stars), parameter in positional))
        if annotation is not None:
            value = builder.term(t.Declared(annotation))
        elif isinstance(builder.terms[fallback], t.Constant):
            value = t.UNKNOWN
        else:
            value = builder.copy(builder.either([t.UNKNOWN, fallback]))
        values[parameter.arg] = (
            builder.reserve(t.Display("list", (value,)) if stars == "*" else t.Display("dict", (value,), (t.UNKNOWN,)))
            if stars and value
            else value
        )
    return values


def _receiver(scope: Scope, method: Definition) -> int | None:
    if not method.formals or not method.formals[0].positional:
        return None
    if "staticmethod" in method.labels and method.name != "__new__":
        return None
    is_class = "classmethod" in method.labels or method.name in _IMPLICIT_CLASS_METHODS
    return scope.builder.term(t.SelfParameter(scope.definition, is_class))


def _read_body(scope: Scope, node: Function, values: dict[str, int], read_block: BlockReader) -> None:
    builder = scope.builder
    scope.locals = {*values, *bound_names(builder, node.body)}
    if builder.has_nonlocal:
        for name in sorted(nonlocal_names(node.body) & scope.locals):
            scope.share(name)
    for formal in builder.definitions[scope.definition].formals:
        if formal.annotation is not None and formal.name in values:
            scope.annotations[formal.name] = formal.annotation
    for name, value in values.items():
        scope.bind(name, value)
    read_block(scope, node.body)
