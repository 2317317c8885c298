"""Which declaration a `DeclarationKey` names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from docgen.frontends.cpp.facts import NONE, DeclarationFact, DeclarationKey, FileFacts
from docgen.layers.layer import Table
from docgen.model.relations import grouped
from docgen.model.symbols import RECORD_KINDS

T = TypeVar("T")

MakeTable = Callable[[str, Any, Iterable[tuple[str, str, Any]]], Table[Sequence[Any]]]
"""As `LinkTables.add`."""


def table_in_memory(name: str, kind: Any, entries: Iterable[tuple[str, str, Any]]) -> Table[Sequence[Any]]:
    """Of these entries alone."""
    values = grouped((key, value) for _, key, value in entries)
    return Table(lambda key: values.get(key, ()))


class Places(Generic[T]):
    """Each declaration is given with what is to be found for it, which is a `kind`."""

    def __init__(
        self,
        parts: Iterable[FileFacts],
        declared: Sequence[tuple[FileFacts, DeclarationFact, T]],
        kind: type[T],
        make_table: MakeTable,
    ) -> None:
        keyed = [(facts.path, facts.targets[each.target], each, value) for facts, each, value in declared]
        in_file = make_table(
            "places",
            tuple[int, str, str, kind],  # type: ignore[valid-type]
            ((path, key.file, (key.offset, key.name, each.usr, value)) for path, key, each, value in keyed if key.file),
        )
        self._at = Table(lambda path: grouped((entry[0], entry) for entry in in_file[path]))
        self.namespaces: Table[Sequence[T]] = make_table(
            "namespaces", kind, ((path, key.name, value) for path, key, _, value in keyed if not key.file)
        )
        self._announced: Table[Sequence[T]] = make_table(
            "announced", kind, ((path, each.usr, value) for path, _, each, value in keyed if _announces(each))
        )
        self._aliases: Table[Sequence[tuple[bool, DeclarationKey]]] = make_table(
            "aliases", tuple[bool, DeclarationKey], (entry for facts in parts for entry in _aliases(facts))
        )

    def find(self, target: DeclarationKey) -> T | None:
        if (here := self._at[target.file].get(target.offset)) is None:
            if target.file and (meanings := self._aliases[_place(target)]):
                target = max(meanings, key=lambda meaning: meaning[0])[1]
            if not target.file:
                return next(iter(self.namespaces[target.name]), None)
            if (here := self._at[target.file].get(target.offset)) is None:
                return next(iter(self._announced[target.usr]), None)
        found: Iterator[T] = (value for _, name, _, value in here if name == target.name)
        if len(here) > 1:
            return next((value for _, _, usr, value in here if usr == target.usr), None) or next(found, None)
        return next(found, None)


def defines_class(declaration: DeclarationFact) -> bool:
    return declaration.kind in RECORD_KINDS and declaration.is_definition and "using" not in declaration.labels


def _announces(declaration: DeclarationFact) -> bool:
    return declaration.kind in RECORD_KINDS and bool(declaration.usr) and not defines_class(declaration)


def _aliases(facts: FileFacts) -> Iterator[tuple[str, str, tuple[bool, DeclarationKey]]]:
    """The places that stand for another, each with whether the code says so outright."""
    targets = facts.targets
    for each in facts.declarations:
        # Uses name the first declaration, which may lie in a header that is not documented.
        if each.first != NONE and each.is_definition and not each.invalid:
            yield facts.path, _place(targets[each.first]), (False, targets[each.target])
    for place, meaning in facts.aliases:
        if NONE not in (place, meaning):
            yield facts.path, _place(targets[place]), (True, targets[meaning])


def _place(target: DeclarationKey) -> str:
    return f"{target.offset} {target.file}"
