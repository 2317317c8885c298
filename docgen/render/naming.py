"""What a reader calls a symbol."""

from docgen.model.symbols import CALLABLE_KINDS, Language, Symbol


def is_python(symbol: Symbol) -> bool:
    """Whether the symbol is described in Python's words and syntax."""
    return symbol.language is Language.PYTHON


def display_name(symbol: Symbol) -> str:
    """The qualified name that a user would write."""
    return symbol.public_name or symbol.qualified_name


def call_name(symbol: Symbol) -> str:
    """The display name, with brackets if it is a function's."""
    return display_name(symbol) + ("()" if symbol.kind in CALLABLE_KINDS else "")


def separator(symbol: Symbol) -> str:
    """What joins the parts of a qualified name."""
    return "." if is_python(symbol) else "::"


def scope_name(symbol: Symbol) -> str:
    """The display name without the symbol's own name; empty at the top."""
    name = display_name(symbol)
    if is_python(symbol):
        return name.rpartition(".")[0]
    return name.removesuffix(symbol.name).removesuffix("::") if name.endswith(symbol.name) else ""


def condition_label(symbol: Symbol, condition: str | None) -> str:
    """A condition on a symbol as its language writes it; empty if there is none."""
    if not condition:
        return ""
    return f"if {condition}" if is_python(symbol) else f"#if {condition}"
