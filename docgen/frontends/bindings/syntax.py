"""As much C++ syntax as bindings need: brackets, lists, qualified names and statements."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.frontends.bindings.tokens import Token, lex

Tokens = Sequence[Token]

MAX_DEPTH = 100
_CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
_ENDS_A_COMPARISON = frozenset({";", "||", "?", "=", "{"})
_HEADS = frozenset({"if", "for", "while", "switch", "catch"})
_LEADS = frozenset({"else", "do", "try", "constexpr"})


def nest(tokens: Tokens) -> list[Token]:
    """Put what stands between brackets into the opening one. Template arguments count as bracketed."""
    stack = [Token("", "other")]
    for token in tokens:
        if token.text == _CLOSER.get(stack[-1].text):
            group = stack.pop()
            group.items, group.end = _nest_angles(group.items), (token.line, token.column)
        elif token.text not in (")", "]", "}"):
            stack[-1].items.append(token)
            if token.text in ("(", "[", "{") and len(stack) < MAX_DEPTH:
                stack.append(token)
    return _nest_angles(stack[0].items)


def _nest_angles(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    open_at: list[int] = []
    for token in tokens:
        if token.text == ">" and open_at and result[-1].text != "operator":
            start = open_at.pop()
            result[start].items, result[start].kind = result[start + 1 :], "angles"
            del result[start + 1 :]
            continue
        if token.text == "<" and result and result[-1].kind == "word" and result[-1].text not in ("operator", "self"):
            open_at = [*open_at[-MAX_DEPTH:], len(result)]
        elif token.text in _ENDS_A_COMPARISON:
            open_at = []
        result.append(token)
    return result


def parse(text: str, use: Token | None = None) -> list[Token]:
    """The nested tokens of a piece of text, such as a type. They count as standing where `use` does."""
    tokens = lex(text)[0]
    return nest(
        [Token(t.text, t.kind, use.file, use.line, use.column, is_written=False) for t in tokens] if use else tokens
    )


def split(tokens: Tokens, separator: str = ",") -> list[list[Token]]:
    """The parts between separators, without empty ones."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.text == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def walk(tokens: Tokens) -> Iterator[Token]:
    """All tokens at any depth, in source order."""
    for token in tokens:
        yield token
        yield from walk(token.items)


def sequences(tokens: Tokens) -> Iterator[Tokens]:
    """The tokens, and the contents of each bracket at any depth."""
    yield tokens
    yield from (token.items for token in walk(tokens) if token.items)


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
    parts: list[str] = []
    name = None
    at += text_at(tokens, at) == "::"
    while at < len(tokens) and tokens[at].kind == "word":
        at += tokens[at].text in ("template", "typename") and at + 1 < len(tokens)
        token, at = tokens[at], at + 1
        if token.text == "operator":
            return Name([*parts, token.text + text_of(tokens[at:])], token, [], len(tokens))
        parts.append(token.text)
        has_arguments = at < len(tokens) and tokens[at].kind == "angles"
        name = Name(list(parts), token, split(tokens[at].items) if has_arguments else [], at + has_arguments)
        if text_at(tokens, name.end) != "::":
            break
        at = name.end + 1
    return name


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
            token.text in _HEADS | _LEADS or (token.text == "(" and text_at(block, at - 1) in _HEADS | {"constexpr"})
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
    for position in range(at + 1, min(len(tokens), at + 200)):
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
    tokens = split(tokens, "=")[0] if any(token.text != "=" for token in tokens) else []
    words = [token for token in tokens if token.text not in ("const", "unsigned", "struct")]
    has_name = len(words) > 1 and words[-1].kind == "word" and words[-2].text != "::" and words[-1] is tokens[-1]
    return (tokens[-1].text, text_of(tokens[:-1])) if has_name else ("", text_of(tokens))
