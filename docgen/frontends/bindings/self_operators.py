"""The special methods that expressions such as `py::self + float()` bind."""

from typing import NamedTuple

from docgen.frontends.cpp.text.syntax import Tokens, name_at, text_at, text_of

_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "%": "mod", "<<": "lshift", ">>": "rshift"}
_ARITHMETIC |= {"&": "and", "|": "or", "^": "xor"}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_BINARY = _ARITHMETIC | _COMPARISONS | {f"{symbol}=": f"i{name}" for symbol, name in _ARITHMETIC.items()}
_MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"}
_UNARY = {"-": "neg", "+": "pos", "~": "invert", "!": "bool"}


class Operation(NamedTuple):
    """An operand is a C++ type, or empty for `self`."""

    method: str
    symbol: str
    operands: list[str]


def operation_of(tokens: Tokens) -> Operation | None:
    """None if the expression is no operator on `self`."""
    symbol, operands, at = "", [], 0
    while at < len(tokens):
        if name := name_at(tokens, at):
            operands.append("" if name.last == "self" else text_of(tokens[at : name.end]))
            at = name.end + (text_at(tokens, name.end) in ("(", "{"))
        else:
            symbol += tokens[at].text
            at += 1
    if operands == [""] and symbol in _UNARY:
        return Operation(f"__{_UNARY[symbol]}__", symbol, operands)
    if len(operands) == 2 and "" in operands and symbol in _BINARY:
        method = _BINARY[symbol]
        return Operation(f"__{_MIRRORED.get(method, 'r' + method) if operands[0] else method}__", symbol, operands)
    return None
