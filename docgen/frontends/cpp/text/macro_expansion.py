"""The one expander of macros: for bindings, for hops, and for the signatures that a reader sees."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from docgen.frontends.cpp.text.directives import Define
from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.frontends.cpp.text.tokens import Token, tokens_of
from docgen.model.relations import reachable
from docgen.model.symbols import Symbol

MOST_TOKENS = 500_000
MOST_SIGNATURE_TOKENS = 10_000
DEEPEST = 40

_DEFINITION = re.compile(r"\s*(\w+)(?:\(([^()]*)\))?\s*(?:=(.*))?", re.DOTALL)
_body = lru_cache(maxsize=1 << 12)(tokens_of)


class Macro(NamedTuple):
    """`parameters` is None for a macro without brackets."""

    parameters: tuple[str, ...] | None
    text: str

    @classmethod
    def of(cls, define: Define, source: SourceText | None = None) -> "Macro":
        """With `source`, the white space in its literals is kept."""
        text = decode(source.bare[slice(*define.body)]) if source else define.value
        return cls(None if define.parameters is None else tuple(define.parameters), text)

    @property
    def body(self) -> list[Token]:
        """Shared, so not to be changed."""
        return _body(self.text)


def read_definition(definition: str) -> tuple[str, Macro | None] | None:
    """`NAME=text` or `NAME(a, b)=text`; `NAME` alone has no macro."""
    if not (found := _DEFINITION.fullmatch(definition)):
        return None
    parameters = None if found[2] is None else tuple(re.findall(r"\w+|\.\.\.", found[2]))
    return found[1], None if parameters is None and found[3] is None else Macro(parameters, found[3] or "")


def leading_to(macros: Sequence[Symbol], names: Iterable[str]) -> list[str]:
    """The names, and those of the macros whose replacement leads to one."""
    return reachable(names, lambda used: (macro.name for macro in macros if used in macro.declaration.initializer))


def expand_text(text: str, macros: Mapping[str, Macro]) -> str | None:
    """A signature with these macros expanded, spaced as it was written. None if they grow too large."""
    if macros.keys().isdisjoint(re.findall(r"\w+", text)):
        return text
    expander = Expander(macros.get, MOST_SIGNATURE_TOKENS)
    tokens = expander.expand(tokens_of(text))
    return None if expander.first_skipped else "".join(" " * token.is_spaced + token.text for token in tokens)


class Expander:
    """Tokens of arguments keep their place in the source, so that references still lead from them.

    The second argument of the calls that `take_names` names is left as it is.
    """

    def __init__(
        self, find: Callable[[str], Macro | None], budget: int = MOST_TOKENS, take_names: Container[str] = ()
    ) -> None:
        self._find, self._budget, self._take_names = find, budget, take_names
        self.first_skipped: Token | None = None
        """The first use that a limit left unexpanded."""

    def expand(self, tokens: list[Token], depth: int = 0) -> list[Token]:
        """What replaces a macro is searched again, together with what follows it."""
        waiting, done = tokens[::-1], list[Token]()
        while waiting:
            token = waiting.pop()
            macro = self._find(token.text) if token.kind == "word" and token.text not in token.origins else None
            if macro and (self._budget <= 0 or len(token.origins) + depth >= DEEPEST):
                self.first_skipped, macro = self.first_skipped or token, None
            elif macro and len(done) > 3 and done[-4].text in self._take_names:
                macro = None
            arguments = _take_arguments(waiting) if macro and macro.parameters is not None else []
            if macro is None or arguments is None:
                done.append(token)
                continue
            replacement = self._replacement(macro, arguments, token, depth)
            self._budget -= len(replacement) + 1
            waiting += reversed(replacement)
            if waiting and (replacement or token.is_spaced):
                waiting[-1] = replace(waiting[-1], is_spaced=token.is_spaced)
        return done

    def _replacement(self, macro: Macro, arguments: list[list[Token]], use: Token, depth: int) -> list[Token]:
        names = macro.parameters or ()
        values = dict(zip(names, [*arguments, *[[]] * len(names)], strict=False))
        if "..." in names:
            rest = arguments[len(names) - 1 :]
            values["__VA_ARGS__"] = [token for each in rest for token in (Token(",", "other"), *each)][1:]
        body, origins, result = macro.body, use.origins | {use.text}, list[Token]()
        is_open = False  # Whether the operand before a `##` left a token to paste to.
        for before, token, after in zip([use, *body], body, [*body[1:], use], strict=False):
            if token.text in ("#", "##"):
                continue
            piece, is_spaced = values.get(token.text, [token.placed_at(use)]), token.is_spaced
            if before.text == "#":
                text = "".join(part.text for part in piece).replace('"', '\\"')
                piece, is_spaced = [Token(f'"{text}"', "string").placed_at(use)], before.is_spaced
            elif before.text == "##" and is_open and piece and result[-1].text != ",":
                first = result.pop()
                piece, is_spaced = (
                    [Token(first.text + piece[0].text, "word").placed_at(use), *piece[1:]],
                    first.is_spaced,
                )
            elif token.text in values and after.text != "##":
                piece = self.expand(piece, depth + 1)
            is_open = bool(piece) or (is_open and before.text == "##")
            for at, part in enumerate(piece):
                spaced = part.is_spaced if at else is_spaced
                result.append(replace(part, items=[], origins=origins, is_spaced=spaced))
        return result


def _take_arguments(waiting: list[Token]) -> list[list[Token]] | None:
    """None, and nothing taken, if no closed list follows."""
    arguments: list[list[Token]] = [[]]
    depth = 0
    for at in range(len(waiting) - 1, -1, -1) if waiting and waiting[-1].text == "(" else ():
        text = waiting[at].text
        depth += (text == "(") - (text == ")")
        if not depth:
            del waiting[at:]
            return arguments
        if depth == 1 and text == ",":
            arguments.append([])
        elif depth > 1 or text != "(":
            arguments[-1].append(waiting[at])
    return None
