"""A definition as a tree of expressions, with as much detail as it takes to see where a value goes."""

from enum import Enum, auto

from msgspec import Struct

from docgen.frontends.cpp.text.syntax import NamePart, Tokens, qualified_name
from docgen.frontends.cpp.text.tokens import Token
from docgen.model.symbols import Symbol


class Form(Enum):
    """With the parts that each has."""

    NAME = auto()
    STRING = auto()
    MEMBER = auto()
    """The object."""
    ELEMENT = auto()
    """The array or container."""
    CALL = auto()
    """What is called, then the arguments."""
    LAUNCH = auto()
    SUM = auto()
    """The operands of `+` or `<<`."""
    CHOICE = auto()
    """The values of a `?:`."""
    LIST = auto()
    """The items between braces."""
    ASSIGNMENT = auto()
    """The target and the value. An initialiser is one too."""
    APPEND = auto()
    RETURN = auto()
    LAMBDA = auto()
    OTHER = auto()


class LocalName(Struct, eq=False):
    """A parameter, a variable or an alias that a definition declares."""

    type: Tokens
    position: int | None = None
    """That of a parameter of the definition itself."""
    is_alias: bool = False
    uses: "list[Expression]" = []


class Expression(Struct, eq=False):
    form: Form
    token: Token
    """Of a name or a member, the last word; of a call, that of what is called."""
    parts: "list[Expression]"
    block: tuple[int, ...]
    """The blocks around it, outermost first. Each branch is a block."""
    order: int
    """Parts come before their whole, and statements in the order of the text."""
    name: list[NamePart] = []
    local: LocalName | None = None
    parent: "Expression | None" = None
    text: str = ""
    """Of a string, its value."""
    is_initialiser: bool = False
    """Of a call: it is the `(x)` of `Type name(x)`, or of a constructor's `member(x)`."""

    def is_called(self) -> bool:
        return self.parent is not None and self.parent.form in CALLS and self.parent.parts[0] is self


CALLS = (Form.CALL, Form.LAUNCH)


class ParsedDefinition(Struct, eq=False):
    owner: Symbol
    parameters: list[LocalName] = []
    expressions: list[Expression] = []
    aliases: dict[str, LocalName] = {}
    type: Tokens = ()
    """A function's result, a variable's type with its dimensions, or what an alias stands for."""


_BEFORE_A_TYPE = frozenset(
    """const constexpr static volatile typename struct class enum union extern inline register thread_local mutable
    unsigned signed typedef __shared__ template""".split()  # noqa: SIM905
)


def type_name(tokens: Tokens) -> tuple[list[NamePart], int]:
    """The name at the heart of a type, and where it ends."""
    at = 0
    while at < len(tokens) and (tokens[at].text in _BEFORE_A_TYPE or tokens[at].text == "&"):
        at += 1
    return qualified_name(tokens, at)
