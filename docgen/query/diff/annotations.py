"""Spells Python annotations in one way, so that `Optional[List["A"]]` to `list[A] | None` is no change."""

import ast
import re

_PREFIX = re.compile(r"^(?:typing|typing_extensions|t|collections\.abc)\.")
_BUILT_IN = {name: name.lower() for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")}


def spelled_alike(annotation: ast.expr | None) -> str:
    """Empty if there is no annotation."""
    options = sorted(set(_options(annotation)), key=lambda option: (option == "None", option)) if annotation else []
    return " | ".join(options)


def _options(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            try:
                return _options(ast.parse(text.strip(), mode="eval").body)
            except (SyntaxError, ValueError):
                return [text]
        case ast.BinOp(left, ast.BitOr(), right):
            return _options(left) + _options(right)
        case ast.List(parts):
            return [f"[{', '.join(map(spelled_alike, parts))}]"]
        case ast.Subscript(owner, index) if (name := spelled_alike(owner)) != "Literal":
            parts = index.elts if isinstance(index, ast.Tuple) else [index]
            if name in ("Union", "Optional"):
                return [option for part in parts for option in _options(part)] + ["None"] * (name == "Optional")
            return [f"{name}[{', '.join(map(spelled_alike, parts))}]"]
    name = _PREFIX.sub("", ast.unparse(node))
    return [_BUILT_IN.get(name, name)]
