"""The calls with which pybind11 and nanobind add a name to a module, a class or an enum."""

import re
from collections.abc import Mapping, Sequence

from docgen.frontends.bindings.bound_names import Argument, BoundName, Overload, StringValue
from docgen.frontends.bindings.callables import Callables, Callee
from docgen.frontends.bindings.libraries import BINDINGS
from docgen.frontends.bindings.native_index import NativeIndex
from docgen.frontends.bindings.self_operators import operation_of
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.cpp.text.syntax import Name, Tokens, name_at, split, text_at, text_of
from docgen.frontends.cpp.text.tokens import Token, string_value
from docgen.model.symbols import Kind

Arguments = Sequence[Tokens]

_MARKERS = {"kw_only": "*", "pos_only": "/"}
_PYTHON_CONSTANTS = {"true": "True", "false": "False", "nullptr": "None"}


class DefCalls:
    """`variables` are those of the function that makes the calls."""

    def __init__(self, index: NativeIndex, strings: Strings, variables: Mapping[str, object]) -> None:
        self._index, self._strings, self._variables = index, strings, variables

    def call(self, holder: BoundName, method: Token, arguments: Arguments) -> BoundName:
        """Apply `holder.method(arguments)`, and give what a chained call applies to."""
        name = self._name(arguments)
        if method.text == "def_submodule" and name:
            submodule = holder.member(name, Kind.MODULE)
            submodule.document(self._docstring(arguments[1:]))
            return submodule
        if method.text == "export_values" and holder.parent:
            for value in list(holder.members.values()):
                exported = holder.parent.member(StringValue(value.name, value.places[0]), _data_kind(holder.parent))
                exported.uses, exported.comments = list(value.uses), list(value.comments)
                exported.overloads = [Overload(result=holder.native_type)]
        elif method.text == "def" and arguments and not name:
            self._special(holder, arguments)
        elif name and len(arguments) > 1:
            _extend_to_the_end(name.token, arguments)
            self._named(holder, method.text, name, arguments[1:])
        return holder

    def make_class(
        self, maker: Name, scope: BoundName, arguments: Arguments, parents: list[BoundName]
    ) -> BoundName | None:
        """Apply `class_<T, Bases...>(scope, arguments)` or one of its kin."""
        name = self._name(arguments)
        if name is None:
            return None
        bound = scope.member(name, Kind(BINDINGS.class_makers[maker.last]))
        callables = Callables(self._index, self._variables, bound)
        if maker.arguments:
            bound.native = callables.type_of(maker.arguments[0])
            bound.native_type = callables.spelled_out(text_of(maker.arguments[0]))
            bound.bind([bound.native] if bound.native else [], maker.arguments[0][0])
        bound.bases += [*parents, *(callables.spelled_out(text_of(base)) for base in maker.arguments[1:])]
        if "exception" in maker.last:
            base = text_of(arguments[1]) if len(arguments) > 1 else ""
            bound.external_base = base.removeprefix("PyExc_") if base.startswith("PyExc_") else "Exception"
        bound.document(self._docstring(arguments[2 if maker.last == "native_enum" else 1 :]))
        return bound

    def set_attribute(self, holder: BoundName, name: StringValue, value: Tokens) -> None:
        """Apply `holder.attr(name) = value`."""
        text = self._strings.value(value, self._variables)
        if name.value == "__doc__":
            holder.document(text)
        elif name.value.isidentifier() and name.value not in holder.members:
            callee = Callables(self._index, self._variables, holder).of(value, name.value)
            is_function = "cpp_function" in text_of(value[:3])
            member = holder.member(name, Kind.FUNCTION if is_function else _data_kind(holder))
            member.uses, member.overloads = callee.uses, [callee.overload] if callee.overload else []
            member.value = repr(text.value) if text else _python_value(value).removeprefix("...")

    def _name(self, arguments: Arguments) -> StringValue | None:
        name = self._strings.value(arguments[0], self._variables) if arguments else None
        return name if name and name.value.isidentifier() else None

    def _docstring(self, extras: Arguments) -> StringValue | None:
        return next(filter(None, (self._strings.value(extra, self._variables) for extra in extras)), None)

    def _named(self, holder: BoundName, method: str, name: StringValue, arguments: Arguments) -> None:
        callables = Callables(self._index, self._variables, holder)
        if method in ("def", "def_static"):
            callee = callables.of(arguments[0], name.value)
            self._function(holder, name, callee, arguments[1:], is_static=method == "def_static")
            return
        definer = BINDINGS.definers.get(method.removesuffix("_static"))
        if definer is None:
            return
        is_writable = definer.has_setter and len(arguments) > 1 and text_of(arguments[1]) != "nullptr"
        kind, count, labels = Kind(definer.kind), 1 + is_writable, [*definer.labels, *["writable"] * is_writable]
        member = holder.member(name, kind, *labels, *(["static"] if method.endswith("_static") else []))
        callees = [callables.of(accessor, name.value) for accessor in arguments[:count]]
        member.uses += [use for callee in callees for use in callee.uses]
        member.overloads += [callees[0].overload] if callees[0].overload and kind is not Kind.ENUMERATOR else []
        member.document(self._docstring(arguments[count:]))

    def _special(self, holder: BoundName, arguments: Arguments) -> None:
        """A `def` whose first argument is no name: a constructor, an operator or pickling."""
        first, extras = arguments[0], arguments[1:]
        callables = Callables(self._index, self._variables, holder)
        maker = name_at(first, 0)
        inner = split(first[maker.end].items) if maker and text_at(first, maker.end) == "(" else []
        if maker and maker.last in BINDINGS.constructors:
            types = [text_of(part) for part in maker.arguments]
            callee = callables.of(inner[0], "__init__") if inner else callables.constructor(types, maker.token)
            callee.takes_object = False
            callee.overload = callee.overload and Overload(callee.overload.arguments, "void")
            self._function(holder, StringValue("__init__", maker.token), callee, extras)
        elif maker and maker.last == "pickle":
            for method, function in zip(("__getstate__", "__setstate__"), inner, strict=False):
                callee = callables.of(function)
                callee.takes_object = method == "__getstate__"
                if callee.overload and not callee.takes_object:
                    callee.overload = Overload(callee.overload.arguments, "void")
                self._function(holder, StringValue(method, maker.token), callee, extras)
        elif operation := operation_of(first):
            callee = callables.operator(operation.symbol, operation.operands, first[0])
            self._function(holder, StringValue(operation.method, first[0]), callee, extras)

    def _function(
        self, holder: BoundName, name: StringValue, callee: Callee, extras: Arguments, *, is_static: bool = False
    ) -> None:
        is_method = holder.kind is not Kind.MODULE
        member = holder.member(
            name, Kind.METHOD if is_method else Kind.FUNCTION, *(["staticmethod"] if is_static else [])
        )
        member.uses += callee.uses
        member.document(self._docstring(extras))
        has_self = is_method and not is_static
        native = callee.overload.arguments[has_self and callee.takes_object :] if callee.overload else None
        arguments = [*([Argument("self")] if has_self else []), *_python_arguments(native, extras)]
        member.overloads.append(
            Overload(arguments, callee.overload.result if callee.overload else "", self._stated(extras))
        )

    def _stated(self, extras: Arguments) -> str:
        for extra in extras:
            maker = name_at(extra, 0)
            if maker and maker.last == "sig" and (text := self._strings.value(extra[-1:], self._variables)):
                return "(" + " ".join(text.value.partition("def ")[2].partition("(")[2].split())
        return ""


def _data_kind(holder: BoundName) -> Kind:
    return Kind.VARIABLE if holder.kind is Kind.MODULE else Kind.FIELD


def _python_arguments(native: list[Argument] | None, extras: Arguments) -> list[Argument]:
    """The C++ parameters, under the names and with the defaults that `arg("x") = 1` gives them."""
    named = [argument for extra in extras if (argument := _named_argument(extra))]
    if native is None:
        return named or [Argument("*args"), Argument("**kwargs")]
    pending, arguments = list(named), []
    for position, parameter in enumerate(native):
        while pending and pending[0].name in _MARKERS.values():
            arguments.append(pending.pop(0))
        if variadic := re.search(r"::(kw)?args\b", parameter.type):
            arguments.append(Argument("**kwargs" if variadic[1] else "*args"))
        else:
            given = pending.pop(0) if pending else Argument("")
            arguments.append(Argument(given.name or parameter.name or f"arg{position}", parameter.type, given.default))
    if arguments and not named and not arguments[-1].name.startswith("*"):
        return [*arguments, Argument("/")]
    return [*arguments, *(marker for marker in pending if marker.name == "/")]


def _named_argument(extra: Tokens) -> Argument | None:
    maker = name_at(extra, 0)
    sides = split(extra, "=")
    default = _python_value(sides[1]) if len(sides) > 1 else ""
    if extra[0].kind == "string" and text_at(extra, 1) == "_a":
        return Argument(string_value(extra[0].text), default=default)
    if maker and maker.last in _MARKERS:
        return Argument(_MARKERS[maker.last])
    if maker and maker.last in ("arg", "arg_v") and maker.end < len(extra):
        inner = split(extra[maker.end].items)
        name = string_value(inner[0][0].text) if inner and inner[0][0].kind == "string" else ""
        return Argument(name, default=_python_value(inner[1]) if len(inner) > 1 else default)
    return None


def _python_value(tokens: Tokens) -> str:
    """A C++ value as Python would write it; `...` where it cannot."""
    text = text_of(tokens)
    if re.fullmatch(r"(?:\w+::)*(?:none\(\)|nullopt)", text):
        return "None"
    if number := re.fullmatch(r"(-?(?:0x[\da-fA-F]+|[\d.]+(?:[eE][-+]?\d+)?))[fFuUlL]*", text):
        return number[1]
    if len(tokens) == 1 and tokens[0].kind == "string":
        return repr(string_value(text))
    if re.fullmatch(r"(?:\w+::)+\w+", text):
        return ".".join(text.split("::")[-2:])
    return _PYTHON_CONSTANTS.get(text, "...")


def _extend_to_the_end(name: Token, arguments: Arguments) -> None:
    """So that the code shown for a bound name is the whole call."""
    if name in arguments[0] and arguments[-1] and (last := arguments[-1][-1]).file == name.file:
        name.end = max((last.line, last.column), last.end)
