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


Key = Annotated[str, Meta(description="Equal for the same type, however it is spelled. Opaque.")]
Passing = Literal["any", "position", "keyword"]


class DeclaredParameter(Struct, frozen=True, omit_defaults=True, gc=False):
    """Of a function, a macro or a template. What is empty is left out."""

    name: Annotated[str, Meta(description="In Python with its stars.")] = ""
    type: str = ""
    type_key: Key = ""
    default: str = ""
    passing: Annotated[Passing, Meta(description="Whether Python takes it by position or by keyword alone.")] = "any"


class Declaration(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The parts of a signature, as written. What is empty is left out."""

    template_parameters: Annotated[tuple[DeclaredParameter, ...] | None, Meta(description="Null: no template.")] = None
    keyword: Annotated[str, Meta(description="Such as `enum class`, `using` or `def`.")] = ""
    specifiers: Annotated[tuple[str, ...], Meta(description="Such as `static` or `async`.")] = ()
    attributes: Annotated[tuple[str, ...], Meta(description="Attributes, decorators, and macros that decorate.")] = ()
    type: Annotated[str, Meta(description="A result, a variable's type, or what an alias stands for.")] = ""
    type_key: Key = ""
    parameters: Annotated[tuple[DeclaredParameter, ...] | None, Meta(description="Null: no list of them.")] = None
    qualifiers: Annotated[tuple[str, ...], Meta(description="Such as `const`, `&&`, `noexcept` or `= 0`.")] = ()
    constraint: Annotated[str, Meta(description="The `requires` clauses; a concept's expression.")] = ""
    bases: str = ""
    linkage: Annotated[str, Meta(description='`C` for what C++ declares as `extern "C"`.')] = ""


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
    declaration: Annotated[Declaration | None, Meta(description="Null in an export of docgen 0.1.")] = None
    overloads: Annotated[tuple[Declaration, ...], Meta(description="The further signatures of a Python name.")] = ()
    aliased: Annotated[tuple[Id, ...], Meta(description="What a using-declaration or a namespace alias names.")] = ()
    supplies: Annotated[tuple[str, ...], Meta(description="The names that a module's `__getattr__` tests for.")] = ()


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
    public: Annotated[bool, Meta(description="Whether it is a header or a module that is meant for users.")] = True
    include_as: Annotated[str | None, Meta(description="What a user writes in `#include` for a header.")] = None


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
