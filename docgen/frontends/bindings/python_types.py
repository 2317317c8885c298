"""C++ types as Python sees them."""

import re
from collections.abc import Iterable

from docgen.frontends.bindings.bound_names import BoundName
from docgen.frontends.bindings.libraries import BINDINGS
from docgen.frontends.bindings.native_index import MAX_ALIASES, TOO_INDIRECT, NativeIndex
from docgen.frontends.cpp.text.syntax import Name, names_in, parse, text_of
from docgen.model.symbols import Kind

Pieces = list[str | BoundName]
"""An annotation: text, and the bound classes that it names."""

_QUALIFIERS = ("const", "volatile", "struct", "enum", "class")
_INTEGER = re.compile(r"u?int(?:\w*_t)?|long|short|unsigned|signed|(?:Py_)?s?size_t|ptrdiff_t")


class PythonTypes:
    """`classes` are all bound classes and enums."""

    def __init__(self, index: NativeIndex, classes: Iterable[BoundName]) -> None:
        self._index = index
        self._by_name: dict[str, list[BoundName]] = {}
        for bound in classes:
            written = [name.last for name in names_in(parse(bound.native_type))][-1:]
            for name in dict.fromkeys([*written, *([bound.native.name] if bound.native else [])]):
                self._by_name.setdefault(name, []).append(bound)

    def annotation(self, cpp_type: str, context: BoundName, depth_left: int = MAX_ALIASES) -> Pieces:
        """Empty if the type has no known counterpart."""
        name = next((name for name in names_in(parse(cpp_type)) if name.last not in _QUALIFIERS), None)
        if not depth_left:
            self._index.report(context.places[0], TOO_INDIRECT)
        if name is None or not depth_left:
            return []
        if bound := self._bound(name, context):
            return [bound]
        inner = [self.annotation(text_of(part), context, depth_left - 1) or ["object"] for part in name.arguments]
        if inner and name.last in BINDINGS.holders:
            return inner[0]
        if inner and name.last in ("optional", "variant"):
            return _joined([*inner, ["None"]] if name.last == "optional" else inner, " | ")
        if inner and name.last in BINDINGS.containers:
            container, count = BINDINGS.containers[name.last]
            return [f"{container}[", *_joined(inner[:count], ", "), "]"]
        if name.last == "void" and "*" in cpp_type:
            return []
        if name.last in BINDINGS.plain_types or _INTEGER.fullmatch(name.last):
            return [BINDINGS.plain_types.get(name.last, "int")]
        aliases = {s.declaration.type.text for s in self._index.with_name(name.last) if s.kind is Kind.TYPEDEF}
        return self.annotation(aliases.pop(), context, depth_left - 1) if len(aliases) == 1 else []

    def _bound(self, name: Name, context: BoundName) -> BoundName | None:
        """Of several classes of one name, the one with these template arguments or this scope, else the nearest."""
        arguments = "<" + ",".join(text_of(part) for part in name.arguments) + ">" if name.arguments else ""
        written = ("::".join(name.parts) + arguments).replace(" ", "")
        found = self._by_name.get(name.last, [])
        if name.parts[0] == "std":
            found = [bound for bound in found if bound.native_type.replace(" ", "") == written]
        for is_better in (
            lambda bound: bound.native_type.replace(" ", "").endswith(written),
            lambda bound: bound.native and f"::{bound.native.qualified_name}".endswith("::" + "::".join(name.parts)),
            lambda bound: context in (bound, bound.parent) or bound is context.parent,
        ):
            found = list(filter(is_better, found)) or found
        return found[0] if len(found) == 1 else None


def _joined(parts: list[Pieces], separator: str) -> Pieces:
    return [piece for part in parts for piece in (separator, *part)][1:]
