"""Operators, subscripts, iteration, `with` and `await`: the special methods that they call, and what they give."""

from docgen.frontends.python.link.annotations import allowed_by, generic_form, standard_name
from docgen.frontends.python.link.entities import Entity
from docgen.frontends.python.link.frameworks import launch
from docgen.frontends.python.link.functions import Arguments, result_of
from docgen.frontends.python.link.generics import standard_base
from docgen.frontends.python.link.hierarchy import derives_from, find_member, is_enum
from docgen.frontends.python.link.members import member_values
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    ANYTHING,
    LIBRARY,
    NONE,
    ClassOf,
    External,
    Function,
    Indirect,
    Instance,
    NativeName,
    Standard,
    TypeForm,
    Value,
    Values,
    argument,
    concrete,
    mapped,
    text_of,
    union,
    wrapped,
)
from docgen.frontends.python.special_methods import BINARY

_ARITHMETIC = BINARY.values()
_STAND_IN = {f"__i{name}__": f"__{name}__" for name in _ARITHMETIC} | {"__ne__": "__eq__"}
_REFLECTED = {f"__{prefix}{name}__": f"__r{name}__" for name in _ARITHMETIC for prefix in ("", "i")} | {
    "__lt__": "__gt__",
    "__gt__": "__lt__",
    "__le__": "__ge__",
    "__ge__": "__le__",
}
_ITERATION = {"__iter__": "__next__", "__aiter__": "__anext__"}


def special_method(solver: Solver, receiver: Value, name: str) -> list[Function]:
    """The method of the tree that syntax calls on an object."""
    methods = []
    for value in concrete((receiver,)):
        if isinstance(value, Instance):
            member = find_member(solver, value.of, name) or find_member(solver, value.of, _STAND_IN.get(name, ""))
            found = member_values(solver, member, receiver) if member else ()
            methods += [method for method in found if isinstance(method, Function)]
    return methods


def operator_methods(solver: Solver, method: str, left: Value, right: Values) -> list[Function]:
    """As `special_method`, or the reflected method of the right operand."""
    if found := special_method(solver, left, method):
        return found
    if method in _REFLECTED and isinstance(left, Instance | Standard) and left != NONE:
        return [function for value in right for function in special_method(solver, value, _REFLECTED[method])]
    return []


def operate(solver: Solver, method: str, left: Values, right: Values = ()) -> Values:
    """What an operator gives."""
    if method in _ITERATION:
        return elements(solver, left, method)
    if method == "__or__" and left and right and all(_is_type(value) for value in (*left, *right)):
        return (TypeForm(allowed_by((*left, *right))),)
    result = union(_operate(solver, method, value, right) for value in left)
    return awaited(result, lenient=True) if method == "__aenter__" else result


def _is_type(value: Value) -> bool:
    return isinstance(value, ClassOf | TypeForm | External) or value in (NONE, *ANYTHING)


def _operate(solver: Solver, method: str, left: Value, right: Values) -> Values:
    if method == "__await__":
        # `asyncio.Queue.get` counts as the other queues' `get`, which gives the element at once.
        is_awaitable = not isinstance(left, Instance) or (
            find_member(solver, left.of, method) or derives_from(solver, left.of, "Future", "Task")
        )
        return awaited((left,), lenient=not is_awaitable)
    if functions := operator_methods(solver, method, left, right):
        return union(result_of(solver, function, Arguments([right] if right else [])) for function in functions)
    match left:
        case Standard("NoneType"):
            return ()
        case Standard("context") if method.endswith("enter__"):
            return argument(left, 0)
        case Standard("iterable" | "tuple") if method.strip("_i") in ("add", "or"):
            return wrapped("iterable", elements(solver, (left, *right)))
        case Standard("iterable" | "mapping") if method.strip("_i") in ("mul", "sub", "and", "or"):
            return (left,)
        case Standard("str", _, text) if method == "__add__" and text and text_of(right):
            return (Standard("str", (), text + text_of(right)),)
        case Standard("str" | "ExitStack" | "AsyncExitStack" as family) if method in (
            "__add__",
            "__mod__",
            "__enter__",
        ):
            return (Standard(family),)
        case Instance(cls) if is_enum(solver, cls) and method in ("__or__", "__and__", "__xor__"):
            return (left,)
    for value in concrete((left,)) if method.endswith("enter__") else ():
        if isinstance(value, Instance) and derives_from(
            solver, value.of, "AbstractContextManager", "AbstractAsyncContextManager"
        ):
            return (left,)
    return ANYTHING


def awaited(values: Values, *, lenient: bool = False) -> Values:
    """What `await` gives. If `lenient`, a value that is not awaitable stays as it is."""
    return union(
        argument(value, 0)
        if isinstance(value, Standard) and value.family == "awaitable"
        else (value,)
        if lenient
        else ANYTHING
        for value in values
    )


def elements(solver: Solver, iterables: Values, method: str = "__iter__") -> Values:
    """What a loop over these gets."""
    return union(_elements(solver, value, method) for value in iterables)


def _elements(solver: Solver, iterable: Value, method: str) -> Values:
    if functions := special_method(solver, iterable, method) or special_method(solver, iterable, _ITERATION[method]):
        is_iterator = functions[0].of.name != method
        iterators = (iterable,) if is_iterator else union(result_of(solver, f, Arguments()) for f in functions)
        return union(_next(solver, iterator, _ITERATION[method]) for iterator in iterators)
    match concrete((iterable,))[0]:
        case ClassOf(Instance(cls) as member) if is_enum(solver, cls):
            return (member,)
        case Instance() as instance:
            if fields := _tuple_fields(solver, instance):
                return union(fields)
            base = standard_base(solver, instance)
            return _next(solver, base, "") if base else subscript(solver, (iterable,), [(Standard("int"),)])
        case value:
            return _next(solver, value, "")


def _next(solver: Solver, iterator: Value, method: str) -> Values:
    match iterator:
        case Standard("NoneType"):
            return ()
        case Standard("iterable" | "mapping"):
            return argument(iterator, 0)
        case Standard("tuple", parts):
            return union(parts) if parts else ANYTHING
    results = union(result_of(solver, step, Arguments()) for step in special_method(solver, iterator, method))
    return awaited(results, lenient=True) or ANYTHING


def _tuple_fields(solver: Solver, instance: Instance) -> list[Values]:
    if not derives_from(solver, instance.of, "NamedTuple"):
        return []
    fields = (member for member in instance.of.members.values() if member.kind == "variable")
    return [member_values(solver, field, instance) for field in fields]


def unpacked(solver: Solver, values: Values, position: int) -> Values:
    """What one target of `a, b = value` gets."""
    results = []
    for value in values:
        parts = list(value.arguments) if isinstance(value, Standard) and value.family == "tuple" else []
        parts = _tuple_fields(solver, value) if isinstance(value, Instance) else parts
        results.append(parts[position] if -len(parts) <= position < len(parts) else elements(solver, (value,)))
    return union(results)


def subscript(solver: Solver, owners: Values, indexes: list[Values]) -> Values:
    """What `owner[indexes]` gives."""
    return union(_subscript(solver, owner, indexes) for owner in owners)


def typed_key(solver: Solver, owner: Value, key: Values) -> Entity | None:
    """The field of a `TypedDict` that a constant key names."""
    if isinstance(owner, Instance) and text_of(key) and derives_from(solver, owner.of, "TypedDict"):
        return find_member(solver, owner.of, text_of(key))
    return None


def _subscript(solver: Solver, owner: Value, indexes: list[Values]) -> Values:
    key = indexes[0] if len(indexes) == 1 else wrapped("tuple", *indexes)
    if functions := special_method(solver, owner, "__getitem__"):
        return union(result_of(solver, function, Arguments([key])) for function in functions)
    if field := typed_key(solver, owner, key):
        return member_values(solver, field, owner)
    match concrete((owner,))[0]:
        case External() as generic if standard_name(generic) or all(_is_type(value) for value in union(indexes)):
            return generic_form(generic, indexes)
        case ClassOf(Instance(cls)):
            return (
                (Instance(cls),) if is_enum(solver, cls) else (ClassOf(Instance(cls, tuple(map(allowed_by, indexes)))),)
            )
        case TypeForm() | Indirect():
            return (owner,)
        case Function(function) if function.kernel:
            return (launch(owner, function.kernel),)
        case Instance() as instance if base := standard_base(solver, instance):
            return _item(solver, base, key)
        case Instance(cls) if derives_from(solver, cls, "NamedTuple"):
            return _item(solver, Standard("tuple", tuple(_tuple_fields(solver, Instance(cls)))), key)
        case Standard() as container:
            return _item(solver, container, key)
    return ANYTHING


def _item(solver: Solver, container: Standard, key: Values) -> Values:
    if container == LIBRARY:
        return (NativeName(text_of(key)),) if text_of(key) else ANYTHING
    if container.family == "mapping":
        return mapped(container, text_of(key))
    if key == (Standard("slice"),):
        return wrapped("iterable", elements(solver, (container,)))
    if text_of(key).lstrip("-").isdecimal():
        return unpacked(solver, (container,), int(text_of(key)))
    return elements(solver, (container,))
