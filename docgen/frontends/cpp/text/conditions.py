"""`#if` conditions: what they come to, and which macros would make them hold."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

Assignment = dict[str, int | None]
"""A value for each macro; None leaves it undefined."""

ANY_VALUE = -(2**62)
"""The macro is defined, and its value does not matter."""

_TOKEN = re.compile(r"\d[\w']*|\w+|&&|\|\||[=!<>]=|<<|>>|\S")
_NUMBER = re.compile(r"0[xX][0-9a-fA-F]{1,16}|\d{1,19}")
_LONGEST = 300
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_PRECEDENCE = {mark: level for level, marks in enumerate(_LEVELS) for mark in marks.split()}
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge,
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_,
}  # fmt: skip


class ConditionNode(NamedTuple):
    """`mark` is an operator, or one of `number`, `name`, `defined` and `unknown`."""

    mark: str
    text: str = ""
    operands: tuple["ConditionNode", ...] = ()


_UNKNOWN = ConditionNode("unknown")


@lru_cache(maxsize=1 << 14)
def parse(condition: str) -> ConditionNode:
    """The tree of a condition; what is not understood is `unknown`."""
    tokens = _TOKEN.findall(condition)[::-1]
    if len(tokens) > _LONGEST:
        return _UNKNOWN
    try:
        node = _binary(tokens, 0)
    except IndexError:
        return _UNKNOWN
    return _UNKNOWN if tokens else node


def _binary(tokens: list[str], lowest: int) -> ConditionNode:
    left = _unary(tokens)
    while tokens and _PRECEDENCE.get(tokens[-1], -1) >= lowest:
        mark = tokens.pop()
        left = ConditionNode(mark, operands=(left, _binary(tokens, _PRECEDENCE[mark] + 1)))
    return left


def _unary(tokens: list[str]) -> ConditionNode:
    token = tokens.pop()
    if token == "!":
        return ConditionNode("!", operands=(_unary(tokens),))
    if token == "(":
        inner = _binary(tokens, 0)
        return inner if tokens.pop() == ")" else _UNKNOWN
    if token == "defined":
        return ConditionNode("defined", _unary(tokens).text)
    if number := _NUMBER.match({"true": "1", "false": "0"}.get(token, token)):
        return ConditionNode("number", str(int(number[0], 16 if "x" in number[0].lower() else 10)))
    if tokens and tokens[-1] == "(":
        depth = 0
        while depth := depth + {"(": 1, ")": -1}.get(tokens.pop(), 0):
            pass
        return _UNKNOWN
    return ConditionNode("name", token) if token.isidentifier() else _UNKNOWN


def evaluate(node: ConditionNode, known: Mapping[str, int | None], unsure: frozenset[str] = frozenset()) -> int | None:
    """The value, or None if it hangs on an `unsure` macro. Macros in neither collection are undefined."""
    if node.mark == "number":
        return int(node.text)
    if node.mark in ("name", "defined"):
        value = known.get(node.text)
        if value is None:
            return None if node.text in unsure else 0
        return 1 if node.mark == "defined" else None if value == ANY_VALUE else value
    values = [evaluate(operand, known, unsure) for operand in node.operands]
    if node.mark == "&&" and 0 in values:
        return 0
    if node.mark == "||" and any(values):
        return 1
    numbers = [value for value in values if value is not None]
    if not values or len(numbers) < len(values):
        return None
    if node.mark in ("!", "&&", "||"):
        return int(all(numbers) != (node.mark == "!"))
    return int(_OPERATIONS[node.mark](*numbers)) if node.mark in _OPERATIONS else None


def combine(first: Assignment, second: Assignment) -> Assignment | None:
    """Both assignments at once; None if they contradict each other."""
    both = dict(first)
    for name, value in second.items():
        held = both.setdefault(name, value)
        if held != value:
            if held is None or value is None or ANY_VALUE not in (held, value):
                return None
            both[name] = value if held == ANY_VALUE else held
    return both


def solutions(node: ConditionNode, wanted: bool, given: Assignment) -> Iterator[Assignment]:
    """Extensions of `given` under which the condition is `wanted`. What no macro decides is taken to hold."""
    if node.mark == "!":
        yield from solutions(node.operands[0], not wanted, given)
    elif node.mark == ("&&" if wanted else "||"):
        # Only the first way is followed: trying them all is exponential.
        partial = next(solutions(node.operands[0], wanted, given), None)
        if partial is not None:
            yield from solutions(node.operands[1], wanted, partial)
    elif node.mark in ("&&", "||"):
        for operand in node.operands:
            yield from solutions(operand, wanted, given)
    elif (combined := combine(given, _leaf_solution(node, wanted, given))) is not None:
        yield combined


def _leaf_solution(node: ConditionNode, wanted: bool, given: Assignment) -> Assignment:
    if node.mark == "defined":
        return {node.text: ANY_VALUE if wanted else None}
    names = [operand.text for operand in node.operands or (node,) if operand.mark == "name"]
    numbers = [int(operand.text) for operand in node.operands if operand.mark == "number"]
    if len(names) != 1:
        return {}
    near = [number + step for number in numbers for step in (0, 1, -1)]
    for value in (given.get(names[0]), *near, 1):
        outcome = evaluate(node, {names[0]: value})
        if outcome is not None and bool(outcome) == wanted:
            return {names[0]: value}
    return {}


def names_in(node: ConditionNode) -> set[str]:
    """The macros that a condition tests."""
    if node.mark in ("name", "defined"):
        return {node.text}
    return {name for operand in node.operands for name in names_in(operand)}


def negation(condition: str) -> str:
    """The opposite condition, as a person would write it."""
    if re.fullmatch(r"!?\s*(defined\s*\(\s*\w+\s*\)|\w+)", condition):
        return condition[1:].strip() if condition.startswith("!") else f"!{condition}"
    return f"!({condition})"


def conjunction(conditions: list[str]) -> str:
    """All the conditions at once."""
    if len(conditions) == 1:
        return conditions[0]
    return " && ".join(f"({part})" if parse(part).mark == "||" else part for part in dict.fromkeys(conditions))
