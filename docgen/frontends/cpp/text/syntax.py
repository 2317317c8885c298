"""As much C++ syntax as bindings and hops need: brackets, lists, qualified names and statements."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from docgen.frontends.cpp.text.brackets import angle_end, group_ends
from docgen.frontends.cpp.text.reader import read_declaration
from docgen.frontends.cpp.text.tokens import Token, tokens_of

Tokens = Sequence[Token]

MAX_DEPTH = 100
_CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
STATEMENT_HEADS = frozenset({"if", "for", "while", "switch", "catch"})
_LEADS = frozenset({"else", "do", "try", "constexpr"})


def nest(tokens: Tokens, too_deep: list[Token] | None = None) -> list[Token]:
    """Put what stands between brackets into the opening one. Template arguments count as bracketed.

    `too_deep` gains the brackets that the limit leaves flat.
    """
    pieces = [b" " if token.kind == "string" or token.text[0] == "'" else token.text.encode() for token in tokens]
    code, ends = b"".join(pieces), accumulate(map(len, pieces))
    closers, stack = group_ends(code), list[tuple[Token, int]]()
    group, group_end = Token("", "other"), len(code) + 1
    top = group.items
    for at, (token, end) in enumerate(zip(tokens, ends, strict=True)):
        if end >= group_end:
            group.end = token.line, token.column
            group, group_end = stack.pop()
        elif token.text not in (")", "]", "}"):
            group.items.append(token)
            if token.text not in _CLOSER:
                continue
            if len(stack) + 1 >= MAX_DEPTH:
                if too_deep is not None and token.text != "<":
                    too_deep.append(token)
            elif token.text != "<":
                stack.append((group, group_end))
                group, group_end = token, closers.get(end, len(code))
            elif _may_open_arguments(tokens, at) and (closer := angle_end(code, end - 1)):
                stack.append((group, group_end))
                group, group_end, token.kind = token, closer, "angles"
    return top


def _may_open_arguments(tokens: Tokens, at: int) -> bool:
    follows_name = at > 0 and tokens[at - 1].kind == "word" and tokens[at - 1].text not in ("operator", "self")
    return follows_name and text_at(tokens, at + 1) != "<"


def parse(text: str, use: Token | None = None) -> list[Token]:
    """The nested tokens of a piece of text, such as a type. They count as standing where `use` does."""
    return nest([token.placed_at(use) for token in tokens_of(text)] if use else tokens_of(text))


def split(tokens: Tokens, separator: str = ",") -> list[list[Token]]:
    """The parts between separators, without empty ones."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.text == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def to_semicolon(tokens: Tokens, start: int) -> Tokens:
    """The rest of a statement."""
    return tokens[start : next((at for at in range(start, len(tokens)) if tokens[at].text == ";"), None)]


def walk(tokens: Tokens) -> Iterator[Token]:
    """All tokens at any depth, in source order."""
    for token in tokens:
        yield token
        yield from walk(token.items)


def sequences(tokens: Tokens) -> Iterator[Tokens]:
    """The tokens, and the contents of each bracket at any depth."""
    yield tokens
    waiting = [token.items for token in reversed(tokens) if token.items]
    while waiting:
        yield (inner := waiting.pop())
        waiting += [token.items for token in reversed(inner) if token.items]


def text_of(tokens: Tokens) -> str:
    """The tokens as text, with spaces only between words and after commas."""
    text = ""
    for token in tokens:
        text += " " if token.kind != "angles" and re.match(r"\w\w|,.", text[-1:] + token.text[0]) else ""
        text += token.text
        if token.kind == "angles" or token.text in ("(", "[", "{"):
            text += text_of(token.items) + _CLOSER[token.text]
    return text


def text_at(tokens: Tokens, at: int) -> str:
    """The text of a token that may not be there."""
    return tokens[at].text if 0 <= at < len(tokens) else ""


class NamePart(NamedTuple):
    token: Token
    arguments: list[list[Token]] | None


def qualified_name(tokens: Tokens, at: int = 0) -> tuple[list[NamePart], int]:
    """The parts of the name that starts at a position, and where it ends."""
    parts: list[NamePart] = []
    at += text_at(tokens, at) == "::"
    while True:
        at += text_at(tokens, at) in ("template", "typename")
        if at >= len(tokens) or tokens[at].kind != "word":
            return parts, at
        has_arguments = at + 1 < len(tokens) and tokens[at + 1].kind == "angles"
        parts.append(NamePart(tokens[at], split(tokens[at + 1].items) if has_arguments else None))
        at += 1 + has_arguments
        if text_at(tokens, at) != "::":
            return parts, at
        at += 1


class Name(NamedTuple):
    """A qualified name. `arguments` are the template arguments of its last part."""

    parts: list[str]
    token: Token
    arguments: list[list[Token]]
    end: int

    @property
    def last(self) -> str:
        """The unqualified name."""
        return self.parts[-1]


def name_at(tokens: Tokens, at: int) -> Name | None:
    """The qualified name that starts at a position."""
    parts, end = qualified_name(tokens, at)
    if not parts:
        return None
    words, (token, arguments) = [part.token.text for part in parts], parts[-1]
    if token.text == "operator":
        return Name([*words[:-1], "operator" + text_of(tokens[tokens.index(token, at) + 1 :])], token, [], len(tokens))
    return Name(words, token, arguments or [], end - (tokens[end - 1].text == "::"))


def names_in(tokens: Tokens) -> Iterator[Name]:
    """The qualified names outside brackets."""
    at = 0
    while at < len(tokens):
        name = name_at(tokens, at)
        at = name.end if name else at + 1
        if name:
            yield name


def statements(block: Tokens) -> Iterator[Tokens]:
    """The simple statements of a block, as if every branch ran. A block inside it is a statement of one token."""
    current: list[Token] = []
    for at, token in enumerate(block):
        if token.text == ";":
            yield current
            current = []
        elif current:
            current.append(token)
        elif token.text == "{":
            yield [token]
        elif not (
            token.text in STATEMENT_HEADS | _LEADS
            or (token.text == "(" and text_at(block, at - 1) in STATEMENT_HEADS | {"constexpr"})
        ):
            current.append(token)


class FunctionBody(NamedTuple):
    """A function's definition, or a lambda. `result` is a trailing return type."""

    parameters: list[list[Token]]
    result: Tokens
    body: Token


def function_body_at(tokens: Tokens, at: int) -> FunctionBody | None:
    """The parameters and the body that follow a function's name, or a lambda's brackets."""
    parameters, arrow = None, None
    for position in range(at + 1, len(tokens)):
        token = tokens[position]
        if token.text == "{":
            return FunctionBody(split(parameters or ()), tokens[arrow:position] if arrow else (), token)
        if token.text == ";":
            break
        if token.text == "(" and parameters is None:
            parameters = token.items
        elif token.text == "->" and arrow is None:
            arrow = position + 1
    return None


def lambda_in(tokens: Tokens) -> FunctionBody | None:
    """The lambda that an expression is."""
    start = int(text_at(tokens, 0) == "+")
    return function_body_at(tokens, start) if text_at(tokens, start) == "[" else None


def declared_parameter(tokens: Tokens) -> tuple[str, str]:
    """The name, which may be missing, and the type of a parameter."""
    parameters = read_declaration(f"void f({text_of(tokens)})").parameters
    return (parameters[0].name, parameters[0].type.text) if parameters else ("", "void")
