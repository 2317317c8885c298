"""Looks through the names in a type's key, so that a type that is only named otherwise is no break."""

import re
from collections import defaultdict
from hashlib import blake2b

from msgspec.structs import replace

from docgen.export.records import DeclaredParameter, Symbol
from docgen.frontends.cpp.text.types import parameter_key, type_key, with_inner_pointers
from docgen.query.index import Index
from docgen.query.names import declared, display_name

_NAME = re.compile(r"(?<![\w:])(?:::)?[^\W\d]\w*(?:::\w+)*")
# The widths that are the same on every common platform.
_BUILT_IN = {
    "int8_t": "signed char",
    "uint8_t": "unsigned char",
    "int16_t": "short",
    "uint16_t": "unsigned short",
    "int32_t": "int",
    "uint32_t": "unsigned",
}
_FROM_C = re.compile(r"(?:::)?(?:std::)?(\w+_t|va_list|FILE)")
_SPELLED_OUT = 500
"""Aliases of aliases can double in length at each step, so a longer type goes by its digest."""


def template_prefix(symbol: Symbol) -> str:
    """In an expanded type, each of the symbol's own template parameters is this and its position."""
    return f"_T{display_name(symbol).count('::')}_"


class TypeAliases:
    """The types of one index. Of an alias that the branches of an `#if` define differently, `branch` picks one."""

    def __init__(self, index: Index, branch: int | None = None) -> None:
        self._index, self._branch = index, branch
        self._meanings: dict[str, str] = {}
        self._types: defaultdict[str, list[Symbol]] = defaultdict(list)
        for symbol in index.symbols:
            if (
                symbol.kind in {"typedef", "class", "struct", "union", "enum", "concept"}
                and symbol.language != "python"
            ):
                self._types[symbol.qualified_name].append(symbol)

    def expanded(self, symbol: Symbol, *, aliases: bool) -> Symbol:
        """With template parameters numbered and the project's types in full; with `aliases`, what those stand for."""

        def expand(text: str) -> str:
            return with_inner_pointers(self._expand(text, symbol, aliases=aliases))

        def each(parameters: tuple[DeclaredParameter, ...] | None) -> tuple[DeclaredParameter, ...] | None:
            return parameters and tuple(
                replace(one, type_key=parameter_key(expand(one.type_key))) for one in parameters
            )

        old = declared(symbol)
        lists = {"parameters": each(old.parameters), "template_parameters": each(old.template_parameters)}
        keys = {"type_key": type_key(expand(old.type_key)), "constraint": type_key(expand(old.constraint))}
        return replace(symbol, declaration=replace(old, **lists, **keys))

    def _expand(self, key: str, user: Symbol, *, aliases: bool) -> str:
        def spelled(name: re.Match[str]) -> str:
            first, colons, rest = name[0].partition("::")
            if first in (numbers := self._template_parameters(user)):
                return numbers[first] + colons + rest
            if (found := self._find(name[0], user)) is None:
                from_c = _FROM_C.fullmatch(name[0]) if aliases else None
                return _BUILT_IN.get(from_c[1], from_c[1]) if from_c else name[0].removeprefix("::")
            if found.kind == "concept":
                return f"concept {display_name(found)}"
            return self._meaning(found) if aliases and found is not user else display_name(found)

        return _NAME.sub(spelled, key)

    def _template_parameters(self, symbol: Symbol) -> dict[str, str]:
        outer = self._template_parameters(self._index.symbol(symbol.parent)) if symbol.parent else {}
        own = enumerate(declared(symbol).template_parameters or ())
        return outer | {each.name: f"{template_prefix(symbol)}{at}" for at, each in own if each.name}

    def _meaning(self, type: Symbol) -> str:
        """An array's or a function's type cannot be put in the place of a name."""
        if type.id not in self._meanings:
            self._meanings[type.id] = display_name(type)
            key = declared(type).type_key
            if type.kind == "typedef" and key and declared(type).template_parameters is None and not {*"(["} & {*key}:
                text = self._expand(key, type, aliases=True)
                self._meanings[type.id] = text if len(text) < _SPELLED_OUT else f"_{blake2b(text.encode()).hexdigest()}"
        return self._meanings[type.id]

    def _find(self, name: str, user: Symbol) -> Symbol | None:
        """Without a branch, only the name of such an alias is known."""
        scopes = [] if name.startswith("::") else user.qualified_name.split("::")[:-1]
        for depth in range(len(scopes), -1, -1):
            if found := self._types.get("::".join([*scopes[:depth], name.removeprefix("::")])):
                if self._branch is not None:
                    return found[min(self._branch, len(found) - 1)]
                return found[0] if len(found) == 1 else replace(found[0], id=found[0].qualified_name, kind="class")
        return None
