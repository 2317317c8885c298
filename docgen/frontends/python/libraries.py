"""The tables of `docgen.libraries` that the Python front end reads. A name is dotted, as users import it."""

from typing import Literal

from msgspec import Struct

from docgen.libraries import conventions


class FrameworkMethod(Struct, forbid_unknown_fields=True):
    """A method that a library's base class supplies, and that runs methods of the subclass."""

    bases: list[str]
    """Patterns of `fnmatch`."""
    names: list[str]
    runs: dict[str, str] = {}
    """Each method with the reason for the hop; the first gives the result. Without any, the result is the object."""


class KernelDecorator(Struct, forbid_unknown_fields=True):
    """It compiles a function for a device. `function[grid](...)` launches that."""

    names: list[str]
    backend: str
    reason: str
    entry_points: list[str] = []
    """Decorators that only a function that is launched has."""


class RecordDecorator(Struct, forbid_unknown_fields=True):
    """It gives a class a constructor that takes the fields."""

    names: list[str]
    field_functions: list[str]
    annotated: bool = True
    """Whether an annotation is enough to make a field."""
    strips_underscores: bool = False


class RegistryFunction(Struct, forbid_unknown_fields=True):
    """It defines or implements an operator. As a decorator it gets the function from below."""

    parameters: dict[str, Literal["name", "schema", "backend", "function", "namespace", "other"]]
    """In order, each with what it gives."""
    defines: bool = False
    backend: str = ""
    """Where no argument gives one."""


class PythonLibraries(Struct, forbid_unknown_fields=True):
    wrappers: frozenset[str]
    """Calling the result calls the first argument. Without a function, they are decorators that do the same."""
    callers: dict[str, str]
    """They call their first argument at once. With the reason for the hop."""
    pipelines: dict[str, str]
    """Calling the result calls each argument. With the reason for the hop."""
    containers: dict[str, Literal["list", "dict"]]
    methods: list[FrameworkMethod]
    kernels: list[KernelDecorator]
    records: list[RecordDecorator]
    overload_decorators: frozenset[str]
    """By their last names."""
    descriptions: dict[str, str]
    """The keyword that documents a field, by the last name of the function that takes it."""
    docstring_setters: frozenset[str]
    """The last names of functions that take an object and its docstring, and give back the object."""
    registries: dict[str, RegistryFunction]
    """Classes whose objects register operators in one namespace."""
    registrations: dict[str, RegistryFunction]
    operator_methods: dict[str, str]
    """The registration that each method of an operator stands for."""
    shared_library_classes: frozenset[str]
    shared_library_loaders: frozenset[str]
    """Their attributes are libraries."""
    shared_library_functions: frozenset[str]
    """The last names of functions that load a library."""
    shared_library_factories: frozenset[str]
    """They give an object that loads a library, or takes a function from one."""
    shared_library_finders: frozenset[str]
    """They give the file of the library that their argument names."""
    shared_libraries: frozenset[str]
    """Objects that are a loaded library."""
    system_libraries: list[str]
    """They hold nothing of the tree, whatever their functions are called."""


PYTHON = conventions("python", PythonLibraries)
REGISTRATION_NAMES = {name.rpartition(".")[2] for name in PYTHON.registrations} | set(PYTHON.operator_methods)
