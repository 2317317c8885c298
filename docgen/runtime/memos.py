"""Carries memoised results from one build to the next in the same process, and computes again those that changed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from docgen.runtime.ledger import Owners, entry_of
from docgen.runtime.tracking import Fact, record, recorder


class Memos:
    """The results stay in their owners' tables. This knows who read what."""

    def __init__(self) -> None:
        self._tables: dict[str, dict[Fact, Any]] = {}
        self._readers: defaultdict[Fact, set[Fact]] = defaultdict(set)
        self._not_plain: set[Fact] = set()
        """Results that are not plain data, and so may lead back to the objects of an earlier build."""

    def note(self, computed: Iterable[tuple[Fact, Any, set[Fact]]]) -> None:
        """Every result that this process memoises must pass through here."""
        for fact, value, reads in computed:
            for read in reads:
                self._readers[read].add(fact)
            if type(value) is not str and not entry_of(fact, value):
                self._not_plain.add(fact)

    def hand_to(self, owners: Owners, changed: Iterable[Fact]) -> None:
        """Give new owners the results of the old, up to date. The first owners keep their own.

        A result may be computed from one that is not yet up to date. It is then computed again when that one changes.
        """
        for name, owner in owners.objects.items():
            self._tables[name] = vars(owner)["_memo"] = self._tables.get(name, vars(owner).get("_memo", {}))
        pending = dict.fromkeys(self._not_plain)
        self._not_plain = set()
        for fact in changed:
            for table in self._tables.values():
                table.pop(fact, None)
            pending |= dict.fromkeys(self._readers.pop(fact, ()))
        earlier = recorder.computed or []
        fresh: dict[Fact, tuple[Fact, Any, set[Fact]]] = {}
        while pending:
            del pending[fact := next(iter(pending))]
            fresh.pop(fact, None)
            recorder.computed = []
            if not self._is_the_same_again(fact, owners):
                pending |= dict.fromkeys(self._readers.pop(fact, ()))
            self.note(recorder.computed)
            fresh |= {result[0]: result for result in recorder.computed}
        recorder.computed = [*earlier, *fresh.values()]

    @staticmethod
    def _is_the_same_again(fact: Fact, owners: Owners) -> bool:
        try:
            method = owners.method(fact[0])
            before = entry_of(fact, vars(method.__self__)["_memo"].pop(fact))
            return bool(before) and before == entry_of(fact, record(method, *fact[1:])[0])
        except Exception:  # Such as for a symbol that is gone. Whoever still asks for it meets the error again.
            return False
