"""Symbols: one flat table of records, in which a declaration and its definition are one row."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from docgen.model.declarations import Declaration


class Language(StrEnum):
    """The language that a file or a symbol is written in."""

    C = "c"
    CPP = "cpp"
    CUDA = "cuda"
    HIP = "hip"
    METAL = "metal"
    OPENCL = "opencl"
    PYTHON = "python"
    """Cython too."""
    YAML = "yaml"
    """Only of a file: a table of operators."""


CPP_LANGUAGES = (Language.CPP, Language.CUDA, Language.HIP)
"""C++ with its standard library."""
DEVICE_KERNEL, CPU_KERNEL = "kernel", "cpu kernel"
"""The labels of an entry point that a device runs, and of a routine that a table or a registry chooses."""


class Kind(StrEnum):
    """What a symbol is."""

    NAMESPACE = "namespace"
    MODULE = "module"
    CLASS = "class"
    STRUCT = "struct"
    UNION = "union"
    ENUM = "enum"
    ENUMERATOR = "enumerator"
    FUNCTION = "function"
    METHOD = "method"
    CONSTRUCTOR = "constructor"
    DESTRUCTOR = "destructor"
    VARIABLE = "variable"
    FIELD = "field"
    PROPERTY = "property"
    TYPEDEF = "typedef"
    CONCEPT = "concept"
    MACRO = "macro"


RECORD_KINDS = frozenset({Kind.CLASS, Kind.STRUCT, Kind.UNION})
TAG_KINDS = RECORD_KINDS | {Kind.ENUM}
"""What `struct`, `class`, `union` and `enum` declare."""
CALLABLE_KINDS = frozenset({Kind.FUNCTION, Kind.METHOD, Kind.CONSTRUCTOR, Kind.DESTRUCTOR})

Access = Literal["public", "protected", "private"]


class Location(Struct, frozen=True, array_like=True, gc=False):
    """One declaration or definition. Lines count from 1; columns count characters from 0."""

    file: str
    line: int
    """The line of the symbol's name."""
    column: int
    role: Literal["definition", "declaration"]
    first_line: int
    """With `last_line`, the whole declaration: template head, decorators and body included."""
    last_line: int
    condition: str | None = None
    """The `#if` condition around this place, if there is one."""


class Base(Struct, frozen=True, array_like=True, gc=False):
    """A direct base class."""

    text: str
    """As written, with its template arguments."""
    target: str | None
    """None where the base is not among the documented symbols."""
    access: Access = "public"
    virtual: bool = False
    certain: bool = True
    """False for one of several classes that it may be, depending on template arguments."""


class RawComment(Struct, frozen=True, array_like=True, gc=False):
    """A comment that is not parsed yet."""

    text: str
    """With line feeds as line ends. A C-style comment keeps its markers; a docstring is the string's value."""
    file: str
    line: int
    style: Literal["doxygen", "plain", "docstring", "markdown"] = "doxygen"
    """`plain` is an ordinary `//` or `/* */` comment, and `markdown` a whole `.md` file."""
    role: Literal["own", "param", "tparam", "detail", "overview", "disabled"] = "own"
    """A `detail` stands in a body and gives no brief. An `overview` opens a file. A `disabled` one is in `#if 0`."""
    parameter: str = ""
    """The name of what a `param` or `tparam` comment stands beside."""


class Symbol(Struct, array_like=True, gc=False):
    """A named thing in the documented files. Locals and parameters are no symbols."""

    id: str
    """Opaque, unique, and the same after lines move."""
    name: str
    """Unqualified. A specialisation has its arguments, and an unnamed type reads `(anonymous enum)`."""
    qualified_name: str
    """Without anonymous namespaces, and without the name of an unscoped enumerator's enum."""
    kind: Kind
    language: Language
    parent: str | None = None
    """The namespace, module, class or enum that holds it; None at the top."""
    declaration: Declaration = Declaration()
    """As its first location has it."""
    access: Access = "public"
    labels: list[str] = []
    """Such as static, inline, virtual, pure, override, const, deprecated, async; `local` is file-local."""
    condition: str | None = None
    locations: list[Location] = []
    """The place that a reader should see first comes first: a header's declaration before the definition."""
    bases: list[Base] = []
    bound_bases: dict[str, list[Base]] = {}
    """The bases that this class and the templates above it have here, by their id, where `bases` says less."""
    overrides: list[str] = []
    aliased: list[str] = []
    """What a using-declaration or a namespace alias names. Such a symbol has the label `using`."""
    friends: list[str] = []
    """The ids of a class's friends."""
    variants: list[str] = []
    """The same name as the other branches of an `#if` define it."""
    primary: str | None = None
    """The template that this specialises."""
    declared_by: str | None = None
    """The macro whose expansion declares it."""
    overloads: list[Declaration] = []
    """The further signatures of a Python `@overload` set."""
    supplies: list[str] = []
    """The names that a Python module's `__getattr__` tests for."""
    public_name: str | None = None
    """The shorter name under which a Python package re-exports it."""
    comments: list[RawComment] = []
    """In the order of `locations`."""
    defined_as: str = ""
    """The signature of a function's definition, where that is not its first location."""
    hidden: bool = False
    """Only the compiler sees it: the macros of `documentation_defines` turn its `#if` branch off."""


def without_further_places(symbol: Symbol) -> Symbol:
    """Were a namespace to keep all its places, an edit to any of them would outdate all that has read it."""
    return replace(symbol, locations=symbol.locations[:1]) if symbol.kind is Kind.NAMESPACE else symbol
