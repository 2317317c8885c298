"""The values of string expressions: names and docstrings."""

from collections.abc import Mapping

from docgen.frontends.bindings.bound_names import StringValue
from docgen.frontends.bindings.libraries import BINDINGS
from docgen.frontends.bindings.native_index import MAX_ALIASES, TOO_INDIRECT, NativeIndex
from docgen.frontends.bindings.token_cache import TokenCache
from docgen.frontends.cpp.text.syntax import Tokens, name_at, split, text_at, text_of, to_semicolon
from docgen.frontends.cpp.text.tokens import string_value
from docgen.model.symbols import Kind

MAX_LENGTH = 100_000


class Strings:
    """Follows literals, `+`, `c_str()`, local variables and constants."""

    def __init__(self, index: NativeIndex, token_cache: TokenCache) -> None:
        self._index, self._token_cache = index, token_cache

    def value(
        self, tokens: Tokens, variables: Mapping[str, object], depth_left: int = MAX_ALIASES
    ) -> StringValue | None:
        """None if the expression is no string, or one that is only known when the code runs."""
        if tokens and not depth_left:
            self._index.report(tokens[0], TOO_INDIRECT)
        parts = [self._operand(operand, variables, depth_left) for operand in split(tokens, "+")] if depth_left else []
        if not parts or None in parts:
            return None
        texts = [part for part in parts if part]
        value = "".join(text.value for text in texts)
        if len(value) > MAX_LENGTH:
            self._index.report(texts[0].token, f"this string is cut off after {MAX_LENGTH:,} characters")
        return StringValue(value[:MAX_LENGTH], texts[0].token)

    def _operand(self, tokens: Tokens, variables: Mapping[str, object], depth_left: int) -> StringValue | None:
        if text_of(tokens[-3:]) in (".c_str()", ".data()") and len(tokens) > 3:
            tokens = tokens[:-3]
        if len(tokens) > 1 and tokens[0].text == "(":
            tokens = tokens[1:]  # A cast.
        if len(tokens) > 1 and tokens[-1].text == "s":
            tokens = tokens[:-1]
        if all(token.kind == "string" for token in tokens):
            return StringValue("".join(string_value(token.text) for token in tokens), tokens[0])
        name = name_at(tokens, 0)
        if tokens[-1].text in ("(", "{") and (len(tokens) == 1 or (name and name.last in BINDINGS.string_wrappers)):
            return self.value(next(iter(split(tokens[-1].items)), []), variables, depth_left - 1)
        if name is None or name.end < len(tokens):
            return None
        if name.last in variables:
            local = variables[name.last]
            return local if isinstance(local, StringValue) else None
        for constant in self._index.resolve(name, (Kind.VARIABLE, Kind.FIELD))[:1]:
            for siblings, at in self._token_cache.definitions(constant):
                start = next(
                    (position + 1 for position in (at + 1, at + 2) if text_at(siblings, position) == "="), None
                )
                if start and text_at(siblings, start) not in ("", ";"):
                    return self.value(to_semicolon(siblings, start), {}, depth_left - 1)
        return None
