"""The memoised results of a build, which a server carries on to the next."""

from collections.abc import Iterable
from types import MethodType
from typing import Any

from docgen.runtime.ledger import Ledger
from docgen.runtime.tracking import Fact


class Memos:
    """The results stay in their owners' tables: there is one owner of each class."""

    def __init__(self) -> None:
        self._tables: dict[str, dict[Fact, Any]] = {}
        self._owners: dict[str, object] = {}
        self._not_plain: set[Fact] = set()

    def hand_to(self, root: object, ledger: Ledger) -> None:
        """Give the objects to which `root` leads by attributes the earlier results, which are not yet up to date."""
        self._owners = {}
        pending, seen = [root], set()
        for owner in pending:
            kind = type(owner)
            name = f"{kind.__module__}.{kind.__qualname__}"
            if name.startswith("docgen.") and name not in seen and hasattr(owner, "__dict__"):
                seen.add(name)
                self._owners = {base.__qualname__: owner for base in kind.__mro__} | self._owners
                pending += vars(owner).values()
                table = self._tables.setdefault(name, {})
                table.update(vars(owner).get("_memo", {}))
                vars(owner).update(_memo=table, _recall=ledger.recall)

    def method(self, name: str) -> MethodType:
        """By the name that its facts bear."""
        owner, _, method = name.rpartition(".")
        found: MethodType = getattr(self._owners[owner], method)
        return found

    def forget(self, fact: Fact) -> None:
        """So that it is computed when it is next asked for."""
        if (owner := self._owners.get(fact[0].rpartition(".")[0])) is not None:
            vars(owner)["_memo"].pop(fact, None)

    def end_with_this_build(self, facts: Iterable[Fact]) -> None:
        """For results that are not plain data, and so may lead back to this build's objects."""
        self._not_plain.update(facts)

    def release(self) -> None:
        """At the end of a build: keep nothing that leads to its index."""
        for fact in self._not_plain:
            self.forget(fact)
        self._not_plain, self._owners = set(), {}
