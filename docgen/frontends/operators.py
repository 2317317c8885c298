"""Operators that a framework's registry holds. C++, Python and tables may each define one, implement it or call it."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from docgen.frontends.python_signatures import read_signature
from docgen.libraries import conventions
from docgen.model.declarations import Declaration
from docgen.model.extraction import Extraction
from docgen.model.references import WITH_OUT, Reference, ReferenceKind
from docgen.model.symbols import Kind, Language, Location, Symbol


class _Conventions(Struct):
    package: str
    """Python finds the operator `ns::name` as `package.ns.name`."""
    variable: str
    """What the framework's own source defines that package as."""
    backends: dict[str, str]
    """The usual spelling of a device or a dispatch key, by its lower-case one. Empty for those that stand for all."""


OPERATORS = conventions("operators", _Conventions)


class _Operator(Struct, array_like=True):
    locations: list[Location] = []
    schemas: list[Declaration] = []
    inferred: list[Declaration] = []
    references: list[Reference] = []

    def add_implementations(self, references: Iterable[Reference]) -> None:
        known = {(each.target, each.backend) for each in self.references}
        self.references += [each for each in references if (each.target, each.backend) not in known]


class Registered(Struct, array_like=True):
    """What a registry holds, as plain data."""

    operators: dict[str, _Operator]
    callers: list[Reference]
    aliases: dict[str, str]


def operator_name(text: str, namespace: str = "") -> str:
    """`ns::name` for a name or a schema, with or without its namespace and overload; empty for any other text."""
    own, _, name = text.partition("(")[0].strip().rpartition("::")
    namespace, name = own or namespace, name.partition(".")[0]
    return f"{namespace}::{name}" if namespace.isidentifier() and name.isidentifier() else ""


def backend_name(written: str) -> str:
    """Empty for one that stands for all."""
    return OPERATORS.backends.get(written.lower(), written)


def python_name(operator: str) -> str:
    """The dotted name of `ns::name`."""
    return f"{OPERATORS.package}.{operator.replace('::', '.')}"


def operator_at(dotted: str) -> str:
    """The operator that a Python name is, or is an overload of; else empty."""
    parts = dotted.removeprefix(f"{OPERATORS.package}.").split(".")
    return "::".join(parts[:2]) if dotted.startswith(f"{OPERATORS.package}.") and len(parts) in (2, 3) else ""


class OperatorRegistry:
    """The front ends fill it. All overloads of an operator are one symbol."""

    def __init__(self) -> None:
        self._operators: dict[str, _Operator] = defaultdict(_Operator)
        self._callers: list[Reference] = []
        self.aliases: dict[str, str] = {}
        """The operator behind each Python name that the framework's build generates."""

    def define(self, operator: str, place: Location, schema: str = "", inferred: Declaration | None = None) -> None:
        """A schema may lack the name. Without one, the framework infers it from a function."""
        found = self._operators[operator]
        found.locations.append(place)
        name, bracket, rest = " ".join(schema.split()).partition("(")
        if bracket:
            written = name.strip().rpartition("::")[2] or operator.partition("::")[2]
            found.schemas.append(read_signature(f"{written}({rest}", (), 0))
        found.inferred.extend([inferred] if inferred else [])

    def implement(
        self,
        operator: str,
        backend: str,
        references: list[Reference],
        place: Location,
        inferred: Declaration | None = None,
        *,
        is_out: bool = False,
    ) -> None:
        """`references` lead to the implementation, or to what it uses if it is a lambda. Their source is set here."""
        found, backend = self._operators[operator], backend_name(backend)
        reason = f"the operator's implementation for {backend}" if backend else "the operator's implementation"
        reason += WITH_OUT * is_out
        source = self.id(operator)
        found.add_implementations(replace(r, source=source, reason=reason, backend=backend) for r in references)
        found.locations.append(replace(place, role="declaration"))
        found.inferred.extend([inferred] if inferred else [])

    @property
    def registered(self) -> Registered:
        return Registered(dict(self._operators), self._callers, self.aliases)

    def absorb(self, other: Registered) -> None:
        """As if what another registry was told had been told to this one."""
        for operator, added in other.operators.items():
            found = self._operators[operator]
            found.locations += added.locations
            found.schemas += added.schemas
            found.inferred += added.inferred
            found.add_implementations(added.references)
        self._callers += other.callers
        self.aliases |= other.aliases

    def add_caller(self, operator: str, reference: Reference) -> None:
        """It counts if the operator turns out to be in the tree."""
        self._callers.append(replace(reference, target=self.id(operator)))

    @staticmethod
    def id(operator: str) -> str:
        """That of the symbol of `ns::name`."""
        return f"op:{operator}"

    def id_of(self, dotted: str) -> str | None:
        """The symbol of the operator that a Python name stands for."""
        operator = self.aliases.get(dotted) or operator_at(dotted)
        return self.id(operator) if operator in self._operators else None

    def extraction(self) -> Extraction:
        """A module for each namespace, with its operators."""
        result = Extraction()
        modules: dict[str, Symbol] = {}
        for operator, found in sorted(self._operators.items()):
            package, _, name = python_name(operator).rpartition(".")
            defined = [place for place in found.locations if place.role == "definition"]
            places = list(dict.fromkeys(defined or found.locations))
            if package not in modules:
                module = Symbol(f"ops:{package}", package, package, Kind.MODULE, Language.PYTHON, labels=["operators"])
                module.locations = places[:1]
                result.symbols.append(modules.setdefault(package, module))
            symbol = Symbol(
                self.id(operator), name, f"{package}.{name}", Kind.FUNCTION, Language.PYTHON, f"ops:{package}"
            )
            symbol.labels, symbol.locations = ["operator"], places
            declarations = found.schemas or found.inferred[:1] or [read_signature(f"{name}(...)")]
            symbol.declaration, *symbol.overloads = dict.fromkeys(declarations)
            result.symbols.append(symbol)
            is_only = len({r.target for r in found.references if r.kind is ReferenceKind.BINDING}) < 2
            result.references += [replace(r, exact=r.exact and is_only) for r in found.references]
        known = {symbol.id for symbol in result.symbols}
        result.references += [reference for reference in self._callers if reference.target in known]
        return result
