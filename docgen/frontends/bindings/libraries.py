"""The tables of `docgen.libraries` that the bindings are read with. C++ names are unqualified unless it says so."""

from typing import Literal

from msgspec import Struct

from docgen.libraries import conventions


class Definer(Struct, forbid_unknown_fields=True):
    """A method that binds a name to data."""

    kind: Literal["field", "property", "enumerator"]
    labels: list[str] = []
    has_setter: bool = False


class Bindings(Struct, forbid_unknown_fields=True):
    module_macros: frozenset[str]
    unexpanded_macros: tuple[str, ...]
    """Prefixes. A project may hold a copy of the library, whose macros are still read as they stand."""
    take_macro_names: frozenset[str]
    """Their second argument is the name of a macro, not its value."""
    namespaces: frozenset[str]
    module_types: frozenset[str]
    module_makers: frozenset[str]
    pass_through: frozenset[str]
    """Functions that give back their first argument."""
    class_makers: dict[str, Literal["class", "enum"]]
    constructors: frozenset[str]
    definers: dict[str, Definer]
    string_wrappers: frozenset[str]
    plain_types: dict[str, str]
    """The Python type of a C++ one."""
    containers: dict[str, tuple[str, int]]
    """The Python container, and how many template arguments it keeps."""
    holders: frozenset[str]
    """Python sees their first template argument."""
    struct_fields: dict[str, str]
    """The fields of each struct of the C API, in order."""
    special_methods: dict[str, dict[str, str]]
    """By a parameter list: the method that each slot of a type stands for."""


class OperatorTable(Struct, forbid_unknown_fields=True):
    """A YAML file that lists operators. Each pattern takes the `{name}` of an operator or an implementation."""

    file: str
    namespace: str
    implementations: list[str]
    callers: str
    """What stands before an operator's name in a C++ call of it."""
    python_names: dict[str, list[str]]
    """By variant. That of `module` also takes the `{module}`."""


class NativeOperators(Struct, forbid_unknown_fields=True):
    library_macros: dict[str, list[Literal["namespace", "backend", "library"]]]
    """With what each argument gives."""
    registrars: frozenset[str]
    """Classes whose constructor and chained calls take a schema and a function."""
    kernel_options: frozenset[str]
    backend_name: str
    """A regular expression for a qualified name. Its group is the backend."""
    finders: frozenset[str]
    """Functions that take an operator's name, for a call."""
    tables: list[OperatorTable]


class StaticEntry(Struct, forbid_unknown_fields=True):
    """A static method of a base template, which runs static methods of the class that derives from it."""

    base: str
    """A regular expression for the base as written."""
    name: str
    runs: dict[str, str]
    """Each method with the reason for the hop."""


class _NativeClasses(Struct, forbid_unknown_fields=True):
    static_entries: list[StaticEntry]


BINDINGS = conventions("bindings", Bindings)
NATIVE_OPERATORS = conventions("native_operators", NativeOperators)
STATIC_ENTRIES = conventions("native_classes", _NativeClasses).static_entries
MARKS = {
    "bodies": (*BINDINGS.module_macros, *NATIVE_OPERATORS.library_macros),
    "tables": (*BINDINGS.struct_fields, "PyModule_Add", "PyDoc_STRVAR"),
    "operators": (*NATIVE_OPERATORS.registrars, *NATIVE_OPERATORS.finders),
}
"""A file is read for each of these if it holds one of the words."""
