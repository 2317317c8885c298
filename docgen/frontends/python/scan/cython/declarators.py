"""The parts of a C declaration in Cython."""

import keyword
import re
from itertools import pairwise

from docgen.frontends.python.scan.rewriting import PythonToken

INTRODUCERS = frozenset({"cdef", "cpdef", "ctypedef"})
MODIFIERS = INTRODUCERS | {"public", "api", "readonly", "inline", "packed", "static", "extern", "nogil"}
TYPE_KEYWORDS = frozenset({"class", "struct", "union", "enum", "cppclass", "fused"})
_C_TYPE = re.compile(
    r"const|volatile|(un)?signed|short|long|char|int|float|double|complex|void|bint|object|s?size_t|ptrdiff_t|Py_\w+"
)


def is_name(token: PythonToken) -> bool:
    """Whether the token is an identifier."""
    return token.text.isidentifier() and not keyword.iskeyword(token.text)


def to_colon(tokens: list[PythonToken]) -> list[PythonToken]:
    """The head of a statement, with its colon."""
    return tokens[: next((at + 1 for at, token in enumerate(tokens) if token.text == ":" and not token.depth), None)]


def parameter_list(tokens: list[PythonToken]) -> int:
    """Where that of a function opens; 0 for a variable, a pointer to a function among them."""
    for at, (token, following) in enumerate(pairwise(tokens)):
        if token.text == "=" and not token.depth:
            break
        if token.text == "(" and not token.depth and at:
            return 0 if following.text == "*" or not any(is_name(t) and not t.depth for t in tokens[:at]) else at
    return 0


def declared_name(tokens: list[PythonToken]) -> PythonToken | None:
    """That in `(*name)(...)`, else the last one outside brackets; None if the declarator ends in a type."""
    for opener, star, name in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (opener.text, star.text) == ("(", "*") and opener.depth == tokens[0].depth and is_name(name):
            return name
    outer = [token for token in tokens if token.depth == tokens[0].depth and token.text[-1] not in "[]()'\""]
    return outer[-1] if outer and is_name(outer[-1]) else None


def type_name(tokens: list[PythonToken]) -> list[PythonToken]:
    """The dotted name in a type; nothing for one of C's own."""
    is_skipped = (token.text in MODIFIERS | TYPE_KEYWORDS or _C_TYPE.fullmatch(token.text) for token in tokens)
    start = end = next((at for at, skipped in enumerate(is_skipped) if not skipped), len(tokens))
    while [token.text for token in tokens[end + 1 : end + 2]] == ["."] and tokens[end + 2 :]:
        end += 2
    return tokens[start : end + 1] if tokens[start:] and is_name(tokens[start]) else []
