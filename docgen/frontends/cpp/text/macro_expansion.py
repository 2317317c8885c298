"""Expands a few chosen macros in the text of a declaration, for a reader. The compiler never sees the result."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_DEFINITION = re.compile(r"\s*(\w+)(?:\(([^()]*)\))?\s*(?:=(.*))?", re.DOTALL)
_TOKEN = re.compile(r"""\s+|\w+|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|##|.""", re.DOTALL)
_WORD = re.compile(r"\w+")
MOST_EXPANSIONS = 1000


class Macro(NamedTuple):
    """`parameters` is None for a macro without brackets, and `text` for one that is only defined."""

    parameters: tuple[str, ...] | None
    text: str | None


class TooManyExpansions(Exception):
    """The macros multiply, or call each other without end."""


def read_definition(definition: str) -> tuple[str, Macro] | None:
    """`NAME`, `NAME=text` or `NAME(a, b)=text`."""
    if not (found := _DEFINITION.fullmatch(definition)):
        return None
    parameters = None if found[2] is None else tuple(re.findall(r"\w+|\.\.\.", found[2]))
    return found[1], Macro(parameters, found[3] if parameters is None else found[3] or "")


def expand(text: str, macros: Mapping[str, Macro]) -> str:
    """As a preprocessor would, but for `#`, which no declaration needs."""
    if macros.keys().isdisjoint(_WORD.findall(text)):
        return text
    tokens = [(token, frozenset[str]()) for token in _TOKEN.findall(text)]
    try:
        return "".join(token for token, _ in _Expander(macros, len(tokens)).expand(tokens))
    except RecursionError:
        raise TooManyExpansions from None


_Tokens = list[tuple[str, frozenset[str]]]
"""Each with the macros that it came out of, which do not expand in it again."""


class _Expander:
    def __init__(self, macros: Mapping[str, Macro], size: int) -> None:
        self._macros = macros
        self._expansions = 0
        self._most_tokens = size + 100 * MOST_EXPANSIONS

    def expand(self, tokens: _Tokens) -> _Tokens:
        """What replaces a macro is searched again, together with what follows it."""
        waiting, done = tokens[::-1], []
        while waiting:
            token, origins = waiting.pop()
            macro = None if token in origins else self._macros.get(token)
            arguments = _take_arguments(waiting) if macro and macro.parameters is not None else []
            if macro is None or arguments is None:
                done.append((token, origins))
                continue
            self._expansions += 1
            waiting += reversed(self._replacement(macro, arguments, origins | {token}))
            if self._expansions > MOST_EXPANSIONS or len(waiting) + len(done) > self._most_tokens:
                raise TooManyExpansions
        return done

    def _replacement(self, macro: Macro, arguments: list[_Tokens], origins: frozenset[str]) -> _Tokens:
        parameters = macro.parameters or ()
        values = dict(zip(parameters, arguments, strict=False))
        if "..." in parameters:
            rest = arguments[len(parameters) - 1 :]
            values["__VA_ARGS__"] = [each for tokens in rest for each in ((",", origins), *tokens)][1:]
        body = ["", *_TOKEN.findall(re.sub(r"\s*##\s*", "##", (macro.text or "").strip())), ""]
        result: _Tokens = []
        for before, token, after in zip(body, body[1:], body[2:], strict=False):
            tokens = _stripped(values[token]) if token in values else [(token, origins)] * (token != "##")
            if token in values and "##" not in (before, after):
                tokens = self.expand(tokens)
            elif before == "##" and result and tokens:
                tokens = [(result.pop()[0] + tokens[0][0], origins), *tokens[1:]]
            result += tokens
        return result


def _take_arguments(waiting: _Tokens) -> list[_Tokens] | None:
    """None, and nothing taken, if no closed list follows."""
    arguments: list[_Tokens] = [[]]
    depth = 0
    for at in range(len(waiting) - 1, -1, -1):
        token = waiting[at][0]
        if not depth and token != "(":
            if token.isspace():
                continue
            return None
        depth += (token == "(") - (token == ")")
        if not depth:
            del waiting[at:]
            return arguments
        if depth == 1 and token == ",":
            arguments.append([])
        elif depth > 1 or token != "(":
            arguments[-1].append(waiting[at])
    return None


def _stripped(tokens: _Tokens) -> _Tokens:
    places = [at for at, (token, _) in enumerate(tokens) if not token.isspace()]
    return tokens[places[0] : places[-1] + 1] if places else []
