"""Python names while their bindings are being read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.frontends.cpp.text.tokens import Token
from docgen.model.references import ReferenceKind
from docgen.model.symbols import Kind, RawComment, Symbol


class StringValue(NamedTuple):
    """The value of a string expression, and its first token."""

    value: str
    token: Token


class NativeUse(NamedTuple):
    """A reference to a native symbol."""

    target: str
    kind: ReferenceKind
    exact: bool
    file: str
    line: int
    column: int


@dataclass
class Argument:
    """A parameter, with its C++ type. Its name may be one of Python's markers, `/` and `*`."""

    name: str
    type: str = ""
    default: str = ""


@dataclass
class Overload:
    """One overload, with C++ types. `stated` is a Python signature that the binding gives, from its `(` on."""

    arguments: list[Argument] = field(default_factory=list)
    result: str = ""
    stated: str = ""


@dataclass(eq=False)
class BoundName:
    """A module, or something bound in one."""

    name: str
    kind: Kind
    parent: "BoundName | None" = None
    places: list[Token] = field(default_factory=list)
    members: "dict[str, BoundName]" = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)
    comments: list[RawComment] = field(default_factory=list)
    uses: list[NativeUse] = field(default_factory=list)
    overloads: list[Overload] = field(default_factory=list)
    value: str = ""
    native: Symbol | None = None
    """The C++ class or enum."""
    native_type: str = ""
    """That type as the binding writes it."""
    bases: "list[BoundName | str]" = field(default_factory=list)
    """A text is a C++ type, and counts if that type is bound too."""
    external_base: str = ""
    full_name: str | None = None
    """The dotted name that a module gives itself."""

    @property
    def qualified_name(self) -> str:
        """From the extension module on."""
        return f"{self.parent.qualified_name}.{self.name}" if self.parent else self.name

    @property
    def id(self) -> str:
        """Holds until the Python front end gives the module its place."""
        return f"bound:{self.qualified_name}"

    def member(self, name: StringValue, kind: Kind, *labels: str) -> "BoundName":
        """The member of a name; a second binding of a name is an overload of the first."""
        member = self.members.setdefault(name.value, BoundName(name.value, kind, self))
        member.places.append(name.token)
        member.labels += [label for label in labels if label not in member.labels]
        return member

    def alias(self, name: StringValue, original: "BoundName") -> None:
        """Add a second name for a function, a value or a class. That of a class derives from it, for its members."""
        is_type = original.kind in (Kind.CLASS, Kind.ENUM)
        if name.value.isidentifier() and name.value not in self.members:
            member = self.member(name, Kind.CLASS if is_type else original.kind, *original.labels)
            member.uses, member.comments = list(original.uses), list(original.comments)
            member.overloads, member.bases = list(original.overloads), [original] if is_type else []

    def document(self, text: StringValue | None) -> None:
        """Add a docstring."""
        if text and text.value.strip() and all(comment.text != text.value for comment in self.comments):
            self.comments.append(RawComment(text.value, text.token.file, text.token.line, "docstring"))

    def bind(self, targets: list[Symbol], token: Token) -> None:
        """Lead to a native symbol, or to the candidates for one."""
        self.uses += bindings(targets, token)


def bindings(targets: list[Symbol], token: Token) -> list[NativeUse]:
    """The references from a name at `token` to a native symbol, or to the candidates for one."""
    position = token.file, token.line, token.column
    return [NativeUse(target.id, ReferenceKind.BINDING, len(targets) == 1, *position) for target in targets]
