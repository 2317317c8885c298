"""Expands the project's own macros, which often spell a binding or a table row."""

from collections.abc import Callable
from dataclasses import replace

from docgen.frontends.bindings.tokens import Macro, Token

MAX_EXPANDED_TOKENS = 500_000
MAX_NESTING = 40


class Expander:
    """Tokens of arguments keep their place in the source, so that references still lead from them."""

    def __init__(self, find: Callable[[str], Macro | None]) -> None:
        self._find = find
        self._budget = MAX_EXPANDED_TOKENS
        self.first_skipped: Token | None = None
        """The first use that a limit left unexpanded."""

    def expand(self, tokens: list[Token], active: frozenset[str] = frozenset()) -> list[Token]:
        """The tokens with macro uses replaced."""
        result: list[Token] = []
        at = 0
        while at < len(tokens):
            token = tokens[at]
            at += 1
            macro = self._find(token.text) if token.kind == "word" and token.text not in active else None
            if macro and (self._budget <= 0 or len(active) >= MAX_NESTING):
                self.first_skipped, macro = self.first_skipped or token, None
            arguments: list[list[Token]] | None = []
            if macro and macro.parameters is not None:
                arguments, at = _arguments(tokens, at)
            if macro is None or arguments is None:
                result.append(token)
            elif len(result) > 3 and result[-4].text in ("PyModule_AddIntMacro", "PyModule_AddStringMacro"):
                result.append(token)  # These take the name of a macro.
            else:
                result += self.expand(self._substitute(macro, arguments, token, active), active | {token.text})
        return result

    def _substitute(
        self, macro: Macro, arguments: list[list[Token]], use: Token, active: frozenset[str]
    ) -> list[Token]:
        names = macro.parameters or []
        values = dict(zip(names, [*arguments, *[[]] * len(names)], strict=False))
        if "__VA_ARGS__" in names:
            values["__VA_ARGS__"] = [t for rest in arguments[len(names) - 1 :] for t in (Token(",", "other"), *rest)][
                1:
            ]
        result: list[Token] = []
        for before, token, after in zip([use, *macro.body], macro.body, [*macro.body[1:], use], strict=False):
            piece = values.get(token.text, [_placed(token.text, token.kind, use)])
            if before.text == "#":
                piece = [_placed('"' + "".join(part.text for part in piece).replace('"', '\\"') + '"', "string", use)]
            elif before.text == "##" and result and piece and result[-1].text != ",":
                piece = [_placed(result.pop().text + piece[0].text, "word", use), *piece[1:]]
            elif token.text in values and after.text != "##":
                piece = self.expand(piece, active)
            if token.text not in ("#", "##"):
                result += (replace(part, items=[]) for part in piece)
        self._budget -= len(result) + 1
        return result


def _placed(text: str, kind: str, use: Token) -> Token:
    return Token(text, kind, use.file, use.line, use.column, is_written=False)


def _arguments(tokens: list[Token], start: int) -> tuple[list[list[Token]] | None, int]:
    """The arguments that start at `start`, and where they end."""
    arguments: list[list[Token]] = [[]]
    depth = 0
    for at in range(start, len(tokens)) if tokens[start : start + 1] and tokens[start].text == "(" else ():
        text = tokens[at].text
        depth += (text == "(") - (text == ")")
        if depth == 0:
            return arguments, at + 1
        if text == "," and depth == 1:
            arguments.append([])
        elif at > start:
            arguments[-1].append(tokens[at])
    return None, start
