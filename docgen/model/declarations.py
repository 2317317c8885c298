"""A declaration as data: its text in the author's order, cut into pieces that each know their role.

A front end cuts the text once. Every field is a view of the pieces, so the fields and the signature cannot disagree.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from itertools import groupby
from operator import attrgetter

from msgspec import Struct


class Role(IntEnum):
    """What a piece of a declaration is."""

    PUNCTUATION = 0
    """White space and signs that belong to no field, such as `=`, `->` and Python's `:`."""
    TEMPLATE = 1
    """`template<`, the commas and `>`; in Python, the brackets and commas around type parameters."""
    TEMPLATE_PARAMETER = 2
    """Has no text: it stands for the next of the template parameters."""
    KEYWORD = 3
    """What introduces the declaration: `class`, `enum class`, `typedef`, `using`, `namespace`, `#define`, `def`."""
    SPECIFIER = 4
    """`static`, `virtual`, `explicit(bool)`, `extern "C"`, `__global__`, `async`."""
    ATTRIBUTE = 5
    """`[[nodiscard]]`, `__attribute__((x))`, a macro that decorates; a Python decorator."""
    TYPE = 6
    """A result, the type of a variable or a parameter, what an alias stands for, an enum's underlying type."""
    SCOPE = 7
    """The `Outer<T>::` before a name."""
    NAME = 8
    """One piece, without white space around it. A specialisation's arguments follow as `ARGUMENTS`."""
    ARGUMENTS = 9
    LIST = 10
    """The brackets and commas of the parameter list, each with the space after it."""
    PARAMETER = 11
    """Has no text: it stands for the next of the parameters."""
    PARAMETER_NAME = 12
    DEFAULT = 13
    QUALIFIER = 14
    """After the parameters or a class's name: `const`, `&&`, `noexcept(x)`, `override`, `final`, `= 0`, `= delete`."""
    CONSTRAINT = 15
    """A `requires` clause with its keyword; a concept's expression."""
    BASES = 16
    WIDTH = 17
    """Of a bit-field."""


_LINKED_ROLES = (Role.TYPE, Role.BASES, Role.DEFAULT)


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """A run of text; a link is a whole one. Punctuation, empty if need be, parts two specifiers or the like."""

    role: Role
    text: str = ""
    target: str = ""
    """The id of the symbol that the text names."""


def text_of(pieces: Iterable[Piece], *roles: Role) -> str:
    """The text of the pieces with these roles, or of all."""
    return "".join([piece.text for piece in pieces if not roles or piece.role in roles]).strip()


_QUALIFIED_NAME = re.compile(r"((?:\w*::)*\w+)")


class Type(Struct, frozen=True, array_like=True, gc=False):
    """A run of text and links, without the declared name: `int (*)(char)`."""

    pieces: tuple[Piece, ...] = ()
    key: str = ""
    """Equal for the same type: in one spelling, with each name that was resolved in full, from its `::`."""

    @property
    def text(self) -> str:
        """As written."""
        return text_of(self.pieces)


def may_be_same(key: str, other: str) -> bool:
    """Whether two types' keys are equal but for scopes that one leaves out, as an unresolved name or a comment may."""
    if key == other or "::" not in key + other:
        return key == other
    ours, theirs = _QUALIFIED_NAME.split(key), _QUALIFIED_NAME.split(other)
    return len(ours) == len(theirs) and all(
        f"::{one}".endswith(f"::{two}") or f"::{two}".endswith(f"::{one}")
        for one, two in zip(ours, theirs, strict=True)
    )


class Parameter(Struct, frozen=True, array_like=True, gc=False):
    """Of a function, a macro or a template. A part that the author left out is empty."""

    pieces: tuple[Piece, ...]
    key: str = ""
    """The key of its type as overloading sees it: an array is a pointer, and its own `const` does not count."""

    @property
    def name(self) -> str:
        """In Python with its stars."""
        return text_of(self.pieces, Role.PARAMETER_NAME)

    @property
    def type(self) -> Type:
        """For a template's type parameter, `class` or `typename`."""
        return Type(tuple(piece for piece in self.pieces if piece.role is Role.TYPE), self.key)

    @property
    def default(self) -> str:
        """The default value."""
        return text_of(self.pieces, Role.DEFAULT)


class Declaration(Struct, frozen=True, array_like=True, gc=False):
    """One declaration without its body, in any language. White space is folded."""

    pieces: tuple[Piece, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    """Empty for `(void)`."""
    template_parameters: tuple[Parameter, ...] = ()
    """Of the innermost template head."""
    key: str = ""
    """The key of `type`."""
    initializer: str = ""
    """A macro's replacement text; the initial value of a variable or an enumerator. It is no part of `text`."""
    linkage: str = ""
    """`C` for what C++ declares in or with `extern "C"`."""

    def printed(self) -> Iterator[Piece]:
        """All the text in order, with each parameter's pieces in its place."""
        waiting = {Role.PARAMETER: iter(self.parameters), Role.TEMPLATE_PARAMETER: iter(self.template_parameters)}
        for piece in self.pieces:
            if piece.role in waiting:
                yield from next(waiting[piece.role]).pieces
            else:
                yield piece

    def retargeted(self, target_of: Callable[[str], str]) -> "Declaration":
        """With the target of each link replaced. A qualified name that leads nowhere is one piece again."""

        def pieces(old: tuple[Piece, ...]) -> tuple[Piece, ...]:
            new: list[Piece] = []
            for piece in old:
                target = piece.target and target_of(piece.target)
                if (
                    new
                    and piece.role is new[-1].role
                    and piece.role in _LINKED_ROLES
                    and not (target or new[-1].target)
                ):
                    new[-1] = Piece(piece.role, new[-1].text + piece.text)
                else:
                    new.append(Piece(piece.role, piece.text, target) if piece.target else piece)
            return tuple(new)

        def parameters(old: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
            return tuple([Parameter(pieces(each.pieces), each.key) for each in old])

        lists = parameters(self.parameters), parameters(self.template_parameters)
        return Declaration(pieces(self.pieces), *lists, self.key, self.initializer, self.linkage)

    def around_name(self) -> tuple[list[Piece], list[Piece], list[Piece]]:
        """The template head, or the decorators; the rest before the name; and what follows the name.

        Without a name, all is in the second.
        """
        pieces = list(self.printed())
        name = next((at for at, piece in enumerate(pieces) if piece.role is Role.NAME), len(pieces))
        is_decorated = bool(pieces) and pieces[0].text.startswith("@")
        last = Role.ATTRIBUTE if is_decorated else Role.TEMPLATE
        head = max((at + 1 for at in range(name) if pieces[at].role is last), default=0)
        return pieces[:head], pieces[head:name], pieces[name + 1 :]

    @property
    def text(self) -> str:
        """The signature, as the author wrote it."""
        return text_of(self.printed())

    @property
    def is_template(self) -> bool:
        """Also true of `template<>`."""
        return any(piece.role is Role.TEMPLATE for piece in self.pieces)

    @property
    def has_parameter_list(self) -> bool:
        """Even an empty one."""
        return any(piece.role is Role.LIST for piece in self.pieces)

    @property
    def keyword(self) -> str:
        """See `Role.KEYWORD`."""
        return text_of(self.pieces, Role.KEYWORD)

    @property
    def specifiers(self) -> list[str]:
        """See `Role.SPECIFIER`."""
        return self._each(Role.SPECIFIER)

    @property
    def attributes(self) -> list[str]:
        """See `Role.ATTRIBUTE`."""
        return self._each(Role.ATTRIBUTE)

    @property
    def type(self) -> Type:
        """A function's result, leading or trailing; a variable's type; what an alias stands for."""
        return Type(tuple(piece for piece in self.pieces if piece.role is Role.TYPE), self.key)

    @property
    def scope(self) -> str:
        """As written before the name, with its `::`."""
        return text_of(self.pieces, Role.SCOPE)

    @property
    def name(self) -> str:
        """As written, with a specialisation's arguments."""
        return text_of(self.pieces, Role.NAME, Role.ARGUMENTS)

    @property
    def qualifiers(self) -> list[str]:
        """See `Role.QUALIFIER`."""
        return self._each(Role.QUALIFIER)

    @property
    def constraint(self) -> str:
        """The `requires` clauses after the template head and after the parameters."""
        return " ".join(self._each(Role.CONSTRAINT))

    @property
    def call_parameters(self) -> tuple[Parameter, ...]:
        """Those that a call's arguments go to: all but C++'s explicit `this`."""
        first = self.parameters[0].pieces[:1] if self.parameters else ()
        return self.parameters[1:] if first and first[0].text == "this" else self.parameters

    @property
    def object_qualifiers(self) -> str:
        """Those that tell overloads apart: `const`, `volatile`, `&` and `&&`."""
        own = [piece.text for piece in self.pieces if piece.role is Role.QUALIFIER]
        return "".join([word for word in ("const", "volatile", "&", "&&") if word in own])

    @property
    def argument_counts(self) -> tuple[int, float]:
        """The fewest and the most that a call can give."""
        parameters = self.call_parameters
        fixed = [each for each in parameters if not (each.key.endswith("...") or each.name.startswith("*"))]
        return sum(not each.default for each in fixed), len(fixed) if len(fixed) == len(parameters) else math.inf

    def takes(self, argument_count: int) -> bool:
        """Whether a call can give that many."""
        fewest, most = self.argument_counts
        return fewest <= argument_count <= most

    def takes_same(self, other: "Declaration") -> bool:
        """Whether the two have the same parameter types and object qualifiers, as an override and its base do."""
        return (
            len(self.parameters) == len(other.parameters)
            and all(may_be_same(one.key, two.key) for one, two in zip(self.parameters, other.parameters, strict=True))
            and self.object_qualifiers == other.object_qualifiers
        )

    def _each(self, role: Role) -> list[str]:
        return [text_of(run) for its_role, run in groupby(self.pieces, attrgetter("role")) if its_role is role]
