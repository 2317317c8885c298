"""The records of the JSON export and of the Python API.

They are a promise: no field is removed or changes its meaning, and a new field has a default.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

FORMAT: Final = 1

Id = Annotated[str, Meta(description="A symbol's id: opaque, unique, and the same from build to build.")]
RelativePath = Annotated[str, Meta(description="Relative to the documented root, with `/`.")]
Url = Annotated[str, Meta(description="Relative to the site's root, with its anchor.")]
Language = Literal["c", "cpp", "cuda", "hip", "metal", "opencl", "python", "yaml"]
Kind = Literal[
    "namespace", "module", "class", "struct", "union", "enum", "enumerator", "function", "method", "constructor",
    "destructor", "variable", "field", "property", "typedef", "concept", "macro",
]  # fmt: skip


class Location(Struct, frozen=True, gc=False):
    """One declaration or definition. The line is that of the symbol's name."""

    file: RelativePath
    line: int
    role: Literal["definition", "declaration"]


class Parameter(Struct, frozen=True, gc=False):
    """A parameter as written. A part that the author left out is empty."""

    name: str
    type: str = ""
    default: str = ""


class Symbol(Struct, frozen=True, kw_only=True, gc=False):
    """A named thing in the documented files. Locals and parameters are no symbols."""

    id: Id
    qualified_name: Annotated[str, Meta(description="`ns::Class::method` or `package.module.Class.method`.")]
    kind: Kind
    language: Language
    signature: Annotated[str, Meta(description="As the author wrote it, white space folded.")] = ""
    brief: Annotated[str, Meta(description="Plain text.")] = ""
    doc: Annotated[str, Meta(description="The whole comment as plain text, inherited and copied parts included.")] = ""
    locations: Annotated[tuple[Location, ...], Meta(description="A header's declaration comes first.")] = ()
    condition: Annotated[str | None, Meta(description="The `#if` condition under which it exists.")] = None
    bases: tuple[Id, ...] = ()
    overrides: tuple[Id, ...] = ()
    url: Url = ""
    name: Annotated[str, Meta(description="Without its scope.")] = ""
    parent: Annotated[str | None, Meta(description="The id of the scope that holds it; null at the top.")] = None
    public_name: Annotated[str | None, Meta(description="The name under which a Python package re-exports it.")] = None
    access: Literal["public", "protected", "private"] = "public"
    public: Annotated[bool, Meta(description="Whether it is part of the interface that users can rely on.")] = True
    deprecated: bool = False
    labels: Annotated[tuple[str, ...], Meta(description="Such as `static`, `virtual`, `pure`, `const`, `async`.")] = ()
    parameters: tuple[Parameter, ...] = ()
    value: Annotated[str, Meta(description="A macro's replacement; a variable's or enumerator's initial value.")] = ""


class Reference(Struct, frozen=True, gc=False):
    """One use of a symbol inside another. It is not exact where the language leaves the target open."""

    source: Id = field(name="from")
    target: Id = field(name="to")
    kind: Literal["call", "use", "macro", "binding"]
    exact: bool
    file: RelativePath
    line: int
    reason: Annotated[str, Meta(description="Why a hop leads there; empty where the code names the target.")] = ""
    backend: Annotated[str, Meta(description="The backend for which a hop is taken; empty for all.")] = ""


class File(Struct, frozen=True, gc=False):
    """A documented file."""

    path: RelativePath
    url: Url = ""
    includes: Annotated[tuple[str, ...], Meta(description="The documented files that it includes or imports.")] = ()


class Diagnostic(Struct, frozen=True, gc=False):
    """A located remark about the documented code."""

    severity: Literal["error", "warning", "note"]
    file: RelativePath
    line: int
    message: str
    rule: Annotated[str | None, Meta(description="The rule of `docgen check` that reports it, if one does.")] = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}" + (f" [{self.rule}]" if self.rule else "")


class Export(Struct, frozen=True):
    """The index of a tree, as `docgen export --format json` writes it. Later releases may add fields."""

    format: Literal[1]
    symbols: tuple[Symbol, ...]
    references: tuple[Reference, ...]
    files: tuple[File, ...]
    diagnostics: tuple[Diagnostic, ...]
