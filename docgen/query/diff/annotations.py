"""Spells Python annotations in one way, so that `Optional[List["A"]]` to `list[A] | None` is no change."""

import ast
import re

_PREFIX = re.compile(r"^(?:typing|typing_extensions|t|collections\.abc)\.")
_BUILT_IN = {name: name.lower() for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")}


def options_of(annotation: str) -> frozenset[str]:
    """The types that it joins in a union; none if there is no annotation."""
    return frozenset(_options(ast.Constant(annotation)) if annotation else ())


def _spelled(node: ast.expr) -> str:
    return " | ".join(sorted(set(_options(node))))


def _options(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            try:
                return _options(ast.parse(text.strip(), mode="eval").body)
            except (SyntaxError, ValueError, RecursionError):
                return [text]
        case ast.BinOp(left, ast.BitOr(), right):
            return _options(left) + _options(right)
        case ast.List(parts):
            return [f"[{', '.join(map(_spelled, parts))}]"]
        case ast.Subscript(owner, index) if (name := _spelled(owner)) != "Literal":
            parts = index.elts if isinstance(index, ast.Tuple) else [index]
            if name in ("Union", "Optional"):
                return [option for part in parts for option in _options(part)] + ["None"] * (name == "Optional")
            return [f"{name}[{', '.join(map(_spelled, parts))}]"]
    name = _PREFIX.sub("", ast.unparse(node))
    return [_BUILT_IN.get(name, name)]
