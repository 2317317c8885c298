"""Memoised results that are carried from one build to the next: in a server's memory, or in the ledger."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.runtime.ledger import Ledger, fact_id
from docgen.runtime.memos import Memos
from docgen.runtime.propagation import propagate
from docgen.runtime.tracking import memoised, record, recorder, stored

SIZE = 8
BROKEN = 4


class Sheet:
    """Each cell is its input, plus the parities of two others. The inputs say which, and may reverse the order."""

    __module__ = "docgen.sheet"

    def __init__(self, inputs):
        self.inputs, self.computed = inputs, []

    def input(self, number):
        recorder.reads.add(("input", number))
        return self.inputs[number]

    def cell(self, number):
        try:
            return self.kept(number) if number % 3 == 0 else self.plain(number)
        except KeyError:
            return -1

    @stored
    def kept(self, number) -> int:
        return self.value(number)

    @memoised
    def plain(self, number):
        return self.boxed(number)() if number == SIZE // 2 else self.value(number)

    @memoised
    def boxed(self, number):
        value = self.value(number)
        return lambda: value

    def value(self, number):
        self.computed.append(number)
        if (own := self.input(number)) == BROKEN:
            raise KeyError(number)
        others = range(SIZE - 1, number, -1) if self.input(0) == 3 else range(number)
        return own + (self.cell(others[own % len(others)]) % 2 + self.cell(others[-1]) % 2 if others else 0)

    def cells(self):
        return [self.cell(number) for number in range(SIZE)]


class Builds:
    """Each cell has a job that shows it, and that runs only when a change reaches it."""

    def __init__(self, in_one_process):
        self.ledger, self.memos, self.in_one_process = Ledger(), Memos(), in_one_process
        self.inputs, self.shown = [None] * SIZE, {}

    def build(self, inputs):
        recorder.computed, sheet = [], Sheet(inputs)
        self.memos = self.memos if self.in_one_process else Memos()
        self.memos.hand_to(sheet, self.ledger)
        changed = [("input", number) for number in range(SIZE) if self.inputs[number] != inputs[number]]
        reached, reads = propagate(changed, self.ledger, self.memos), {}
        for number in range(SIZE):
            if number not in self.shown or fact_id(("job", number)) in reached:
                self.shown[number], reads["job", number] = record(sheet.cell, number)
        self.ledger.absorb(self.ledger.news(reads.items()))
        self.memos.end_with_this_build([("Sheet.boxed", SIZE // 2)])
        self.memos.release()
        self.inputs = inputs
        return sheet


@pytest.fixture(autouse=True, scope="module")
def _recorder_left_as_found():
    yield
    recorder.reads, recorder.computed = set(), None


@given(st.booleans(), st.lists(st.dictionaries(st.integers(0, SIZE - 1), st.integers(0, BROKEN)), max_size=8))
def test_carried_results_equal_fresh_ones(in_one_process, edits):
    builds, inputs = Builds(in_one_process), [0] * SIZE
    for edit in [{}, *edits]:
        inputs = [edit.get(number, before) for number, before in enumerate(inputs)]
        builds.build(inputs)
        assert list(builds.shown.values()) == Sheet(inputs).cells()


def test_another_process_reads_the_stored_results_that_no_change_reaches():
    builds = Builds(in_one_process=False)
    builds.build([0] * SIZE)
    assert builds.build([0, 0, 0, 0, 0, 0, 0, 3]).computed == [7]


def test_a_change_stops_at_a_result_that_stays_the_same():
    builds = Builds(in_one_process=True)
    builds.build([0] * SIZE)
    assert builds.build([0, 2, 0, 0, 0, 0, 0, 0]).computed == [1, 2]
