"""Cuts the signature of a Python name into a declaration.

It also reads the two dialects that put a type before a name: Cython's, and the schemas of PyTorch's operators.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docgen.model.declarations import Declaration, Parameter, Piece, Role, text_of

STRING = r"""(?:\"\"\"(?:\\.|[^\\])*?\"\"\"|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')"""

_TOKEN = re.compile(rf"{STRING}|->|[\w.]+|\S")
_KEYWORDS = frozenset({"def", "class", "cdef", "cpdef", "ctypedef", "struct", "union", "enum", "fused"})
_SPECIFIERS = frozenset({"async", "inline", "public", "readonly", "api", "packed"})

Link = tuple[int, int, str]
"""The start and the end of a name in the text, and the symbol that it names."""


class _Token(NamedTuple):
    text: str
    start: int
    end: int
    depth: int
    """A bracket has the depth of what is around it."""


def read_signature(text: str, links: Iterable[Link] = (), name_offset: int | None = None) -> Declaration:
    """`text` is on one line. Without `name_offset`, the name follows `def` or `class`, or else comes first."""
    return _SignatureReader(text, links).read(name_offset) if text.strip() else Declaration()


def _tokens(text: str) -> Iterator[_Token]:
    depth = 0
    for found in _TOKEN.finditer(text):
        depth -= found[0] in ")]}"
        yield _Token(found[0], found.start(), found.end(), depth)
        depth += found[0] in "([{"


class _SignatureReader:
    def __init__(self, text: str, links: Iterable[Link]) -> None:
        self._text, self._tokens = text, list(_tokens(text))
        self._links = sorted(links, reverse=True)
        self._pieces: list[Piece] = []
        self._done = 0

    def read(self, name_offset: int | None) -> Declaration:
        outer = [token for token in self._tokens if token.depth == 0]
        if name_offset is None:
            at = next((at + 1 for at, token in enumerate(outer[:-1]) if token.text in ("def", "class")), 0)
        else:
            at = next((at for at, token in enumerate(outer) if token.start == name_offset), 0)
        self._read_head(outer[:at])
        self._take(Role.NAME, outer[at : at + 1])
        is_class = any(token.text == "class" for token in outer[:at])
        rest, generics, parameters = outer[at + 1 :], [], []
        if rest[1:] and rest[0].text == "[" and (is_class or rest[2:]):
            generics, rest = self._read_list(rest[0], rest[1], Role.TEMPLATE, Role.TEMPLATE_PARAMETER), rest[2:]
        if rest[1:] and rest[0].text == "(" and not is_class:
            parameters, rest = self._read_list(rest[0], rest[1], Role.LIST, Role.PARAMETER), rest[2:]
        if rest and rest[0].text in ("->", ":"):
            self._take(Role.TYPE, rest[1:])
        else:
            self._take(Role.BASES if is_class else Role.QUALIFIER, rest)
        self._cut(Role.PUNCTUATION, len(self._text))
        return Declaration(tuple(self._pieces), tuple(parameters), tuple(generics), _key(self._pieces))

    def _read_head(self, tokens: list[_Token]) -> None:
        start = next((at for at, token in enumerate(tokens) if token.text in _KEYWORDS | _SPECIFIERS), len(tokens))
        marks = [at for at in range(start) if tokens[at].text == "@" and tokens[at + 1].start == tokens[at].end]
        for first, last in zip(marks, [*marks[1:], start], strict=False):
            self._take(Role.ATTRIBUTE, tokens[first:last])
        while start < len(tokens) and tokens[start].text in _KEYWORDS | _SPECIFIERS:
            self._take(Role.KEYWORD if tokens[start].text in _KEYWORDS else Role.SPECIFIER, tokens[start : start + 1])
            start += 1
        self._take(Role.TYPE, tokens[start:])

    def _read_list(self, opener: _Token, closer: _Token, role: Role, placeholder: Role) -> list[Parameter]:
        """The markers `/` and `*` are punctuation between two commas."""
        parameters, in_lambda = [], False
        current: list[_Token] = []
        self._take(role, [opener])
        inner = (token for token in self._tokens if opener.start < token.start < closer.start and token.depth == 1)
        for token in [*inner, closer]:
            in_lambda = token.text == "lambda" or (in_lambda and token.text != ":")
            if token is not closer and (token.text != "," or in_lambda):
                current.append(token)
                continue
            if current and [each.text for each in current] not in (["/"], ["*"]):
                parameters.append(self._read_parameter(current))
                self._pieces.append(Piece(placeholder))
            has_space = token is not closer and self._text.startswith(" ", token.end)
            self._take(role, [token._replace(end=token.end + has_space)])
            current = []
        return parameters

    def _read_parameter(self, tokens: list[_Token]) -> Parameter:
        self._cut(Role.PUNCTUATION, tokens[0].start)
        outer, self._pieces = self._pieces, []
        texts = [token.text for token in tokens]
        equals = texts.index("=") if "=" in texts else len(texts)
        colon = texts.index(":") if ":" in texts[:equals] else equals
        words = [at for at in range(colon) if texts[at].isidentifier()]
        name = words[-3 if texts[colon - 2 : colon] in (["not", "None"], ["or", "None"]) else -1] if words else 0
        start = 0 if set(texts[:name]) == {"*"} else name
        self._take(Role.TYPE, tokens[:start])
        self._take(Role.PARAMETER_NAME, tokens[start : name + 1])
        self._take(Role.TYPE, tokens[colon + 1 : equals])
        self._take(Role.DEFAULT, tokens[equals + 1 :])
        self._cut(Role.PUNCTUATION, tokens[-1].end)
        pieces, self._pieces = self._pieces, outer
        return Parameter(tuple(pieces), _key(pieces))

    def _take(self, role: Role, tokens: list[_Token]) -> None:
        """Give a role to the text that the tokens span. What lies before it is punctuation."""
        if tokens:
            self._cut(Role.PUNCTUATION, tokens[0].start)
            self._cut(role, tokens[-1].end)

    def _cut(self, role: Role, end: int) -> None:
        while self._done < end:
            start, stop, target = self._links[-1] if self._links else (end, end, "")
            if start > self._done:
                stop, target = min(start, end), ""
            elif self._links.pop()[0] < self._done or stop > end:
                continue
            self._pieces.append(Piece(role, self._text[self._done : stop], target))
            self._done = stop


def _key(pieces: list[Piece]) -> str:
    return text_of(pieces, Role.TYPE).replace(" ", "")
