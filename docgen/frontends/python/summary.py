"""All that linking needs of one file."""

from typing import Literal

from msgspec import Struct

from docgen.frontends.python.terms import Term
from docgen.model.declarations import Declaration
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Location, RawComment

MODULE = -1
"""As a parent or an owner: the module itself."""
NO_PARENT = -2
"""As a parent: the definition is local. As an owner: the use only links the source page."""

DefinitionKind = Literal["class", "function", "variable"]


class NameUse(Struct, array_like=True, gc=False):
    """A place that may refer to a symbol. The length is 0 where no name is spelled."""

    term: int
    owner: int
    line: int
    column: int
    length: int


class FormalParameter(Struct, array_like=True, gc=False):
    """A parameter, as calls are matched against it. Its name has the `*` or `**`."""

    name: str
    annotation: int | None
    required: bool
    positional: bool


class NativeOrigin(Struct, array_like=True, gc=False):
    """What a declaration in Cython's `extern` block stands for."""

    header: str
    qualified_name: str


class Definition(Struct, array_like=True, gc=False):
    """A `def` or `class` statement, or all assignments to one variable. An `int` is a term, but for `parent`."""

    name: str
    kind: DefinitionKind
    parent: int
    location: Location
    declaration: Declaration = Declaration()
    """The target of a piece is the index of a use, until linking."""
    labels: list[str] = []
    comments: list[RawComment] = []
    initial_value: str = ""
    supplies: list[str] = []

    formals: list[FormalParameter] = []
    annotation: int | None = None
    """Of a variable, or of what a function returns."""
    values: list[int] = []
    """What is assigned to a variable, or what a function returns."""
    yields: list[int] = []
    decorators: list[int] = []
    options: dict[str, str] = {}
    """The text of the arguments, by keyword or position, of the call that gives a class's variable its value."""
    forwards: list[int] = []
    """The objects from which a `__getattr__` takes the attribute."""
    relays: list[tuple[int, dict[str, str]]] = []
    """Calls in it that may register an operator, each with the parameters that it passes on, by position or keyword."""
    is_redefinition: bool = False
    """Whether it is another function than the one that had the name before."""
    native: NativeOrigin | None = None
    decorated: int | None = None
    """What the decorators make of a function."""
    bases: list[tuple[str, int]] = []
    metaclass: int | None = None
    type_parameters: list[int] = []


class Import(Struct, array_like=True, gc=False):
    """`import module`, or `from module import names`."""

    line: int
    module: str
    names: list[str] = []


class FileSummary(Struct, array_like=True):
    """It depends on the file's path and bytes alone."""

    path: str
    terms: list[Term]
    last_line: int = 1
    comment: RawComment | None = None
    definitions: list[Definition] = []
    uses: list[NameUse] = []
    imports: list[Import] = []
    docstrings: list[tuple[int, RawComment]] = []
    """Those that code assigns, each with the term of its object."""
    included: list[tuple[int, str]] = []
    """The line and the file of each of Cython's `include` statements."""
    unplaced: list[RawComment] = []
    """Documentation comments that stand at no definition."""
    bindings: dict[str, int] = {}
    """What each name of the module is once the module has run."""
    stars: list[str] = []
    """The modules of `from module import *`, in order."""
    exports: list[str] | None = None
    """`__all__`."""
    borrowed_exports: list[int] = []
    """The modules whose `__all__` is added to this one."""
    extends_path: bool = False
    """Whether the file touches `sys.path`."""
    extension_names: list[str] = []
    """The dotted names that a build script gives to extension modules."""
    diagnostics: list[Diagnostic] = []


def mangled(name: str, class_name: str) -> str:
    """The name under which Python keeps `__private`, when it is written inside that class."""
    if class_name and name.startswith("__") and not name.endswith("__"):
        return f"_{class_name.lstrip('_')}{name}"
    return name
