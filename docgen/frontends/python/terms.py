"""Expressions with local variables resolved away, and all that depends on other files left open.

A file's terms are one table, and an `int` in a term is an index into that table.
"""

from msgspec import Struct

UNKNOWN = 0
"""The index of the term of which nothing is known."""


class _Term(Struct, frozen=True, array_like=True, tag=True, tag_field="term", gc=False):
    pass


class Unknown(_Term, frozen=True):
    """Such as a parameter without an annotation."""


class Constant(_Term, frozen=True):
    """A value of a built-in type. `text` is kept for integers and for strings that could be names or schemas."""

    type: str
    text: str = ""


class Global(_Term, frozen=True):
    """A name of the module, else a built-in one. An `early` name is read before the module binds it."""

    name: str
    early: bool = False


class Imported(_Term, frozen=True):
    """A module, with the leading dots of a relative import, or a name in it."""

    module: str
    name: str = ""


class Starred(_Term, frozen=True):
    """A name that a later `from module import *` may have rebound."""

    module: str
    name: str
    otherwise: int


class Defined(_Term, frozen=True):
    """A definition of this file. `value` is what a variable holds at this point, where that is known."""

    definition: int
    value: int | None = None


class Undecorated(_Term, frozen=True):
    """A function as its innermost decorator receives it."""

    definition: int


class Copy(_Term, frozen=True):
    """A local variable: it has the value, but is no name for the symbol that the value came from."""

    value: int


class Either(_Term, frozen=True):
    """One of several, as after a branch."""

    options: tuple[int, ...]


class Fallback(_Term, frozen=True):
    """What a `try` block imports, and what stands in after an `ImportError`."""

    first: int
    second: int


class Declared(_Term, frozen=True):
    """A value with an annotation."""

    annotation: int
    value: int = UNKNOWN


class Assigned(_Term, frozen=True):
    """An attribute just after it was given a value."""

    attribute: int
    value: int


class Narrowed(_Term, frozen=True):
    """A value where `isinstance(value, classes)` is known to be `holds`."""

    value: int
    classes: int
    holds: bool


class SelfParameter(_Term, frozen=True):
    """The `self` or `cls` of a method of the class `definition`."""

    definition: int
    is_class: bool


class TypeParameter(_Term, frozen=True):
    """The `T` of `class Box[T]`."""

    name: str
    bound: int


class Attribute(_Term, frozen=True):
    """`owner.name`."""

    owner: int
    name: str


class Keyword(_Term, frozen=True):
    """The `name` of `callee(name=...)`, which may be a field of a dataclass."""

    callee: int
    name: str


class Call(_Term, frozen=True):
    """An `open` call has `*` or `**` arguments too."""

    callee: int
    arguments: tuple[int, ...] = ()
    keywords: tuple[tuple[str, int], ...] = ()
    open: bool = False
    unpacked: tuple[int, ...] = ()
    """The positional arguments from the first `*` on."""


class Subscript(_Term, frozen=True):
    """An item of a container, or a generic type with its arguments."""

    owner: int
    indexes: tuple[int, ...]


class Operator(_Term, frozen=True):
    """Syntax that calls a special method. With `__iter__` or `__aiter__` it stands for an element."""

    method: str
    left: int
    right: int | None = None


class Unpacked(_Term, frozen=True):
    """One target of `a, b = value`. Positions after a starred target count from the end."""

    value: int
    position: int


class Display(_Term, frozen=True):
    """A container that is written out, with what is added to it later. `family` is tuple, list or dict."""

    family: str
    items: tuple[int, ...] = ()
    keys: tuple[int, ...] = ()
    """Of a dict, one for each item."""


Term = (
    Unknown
    | Constant
    | Global
    | Imported
    | Starred
    | Defined
    | Undecorated
    | Copy
    | Either
    | Fallback
    | Declared
    | Assigned
    | Narrowed
    | SelfParameter
    | TypeParameter
    | Attribute
    | Keyword
    | Call
    | Subscript
    | Operator
    | Unpacked
    | Display
)

NAMING_TERMS = frozenset({Global, Imported, Starred, Defined, Either, Fallback})
"""The terms that can stand for a symbol without any type being known."""
