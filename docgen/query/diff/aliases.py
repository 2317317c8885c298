"""Spells C-family types in one way, so that a type that is only written otherwise is no break."""

import re
from collections import defaultdict

from msgspec.structs import replace

from docgen.export.records import Symbol
from docgen.query.index import Index
from docgen.query.names import own_name

_MOST_ALIASES_DEEP = 8
_NAME = re.compile(r"(?<![\w:])(?:::)?[A-Za-z_]\w*(?:::\w+)*")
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
_NEEDLESS_INT = re.compile(r"\b(unsigned|short|long) int\b")


class Aliases:
    """The types of one index."""

    def __init__(self, index: Index) -> None:
        self._types: defaultdict[str, list[Symbol]] = defaultdict(list)
        for symbol in index.symbols:
            if symbol.kind in {"typedef", "class", "struct", "union", "enum"} and symbol.language != "python":
                self._types[symbol.qualified_name].append(symbol)

    def expanded(self, symbol: Symbol) -> Symbol:
        """The symbol with its aliases replaced, and the project's types under their qualified names."""
        parameters = tuple(replace(each, type=self._expand(each.type, symbol)) for each in symbol.parameters)
        return replace(symbol, signature=self._expand(symbol.signature, symbol), parameters=parameters)

    def _expand(self, text: str, user: Symbol, depth: int = 0) -> str:
        def spelled(name: re.Match[str]) -> str:
            found = None if name[0] == own_name(user) else self._find(name[0], user)
            if found is None:
                from_c = _FROM_C.fullmatch(name[0])
                return _BUILT_IN.get(from_c[1], from_c[1]) if from_c else name[0]
            aliased = _aliased(found) if depth < _MOST_ALIASES_DEEP else None
            return self._expand(aliased, found, depth + 1) if aliased else found.qualified_name

        return _NEEDLESS_INT.sub(r"\1", _NAME.sub(spelled, text))

    def _find(self, name: str, user: Symbol) -> Symbol | None:
        """None also for an alias that the branches of an `#if` define differently."""
        scopes = [] if name.startswith("::") else user.qualified_name.split("::")[:-1]
        for depth in range(len(scopes), -1, -1):
            if found := self._types.get("::".join([*scopes[:depth], name.removeprefix("::")])):
                return found[0] if len(found) == 1 else None
        return None


def _aliased(symbol: Symbol) -> str | None:
    """What a simple alias stands for. A `const` in front of a pointer's alias would not mean the same."""
    name = re.escape(own_name(symbol))
    found = re.fullmatch(rf"using {name} ?= ?([^(\[{{*]+)|typedef ([^(\[{{*]+) {name}", symbol.signature)
    return (found[1] or found[2]) if found and symbol.kind == "typedef" else None
