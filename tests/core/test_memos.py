"""Memoised results that are carried from one build to the next."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.runtime.ledger import Owners
from docgen.runtime.memos import Memos
from docgen.runtime.tracking import memoised, recorder

SIZE = 8


class Sheet:
    """Each cell is its input, plus the cell before it that the input names, of which only the parity counts."""

    __module__ = "docgen.sheet"

    def __init__(self, inputs):
        self.inputs, self.computed = inputs, []

    @memoised
    def cell(self, number):
        self.computed.append(number)
        recorder.reads.add(("input", number))
        given = self.inputs[number]
        return given + (self.cell(given % number) % 2 + self.cell(number - 1) % 2 if number else 0)

    def cells(self):
        return [self.cell(number) for number in reversed(range(SIZE))]


def carried(memos, before, inputs):
    recorder.computed, sheet = [], Sheet(inputs)
    memos.hand_to(Owners(sheet), [("input", number) for number in range(SIZE) if before[number] != inputs[number]])
    sheet.cells()
    memos.note(recorder.computed)
    return sheet


@pytest.fixture(autouse=True, scope="module")
def _recorder_left_as_found():
    yield
    recorder.reads, recorder.computed = set(), None


@given(st.lists(st.lists(st.integers(0, 3), min_size=SIZE, max_size=SIZE), min_size=2, max_size=5))
def test_carried_results_equal_fresh_ones(versions):
    memos = Memos()
    for before, inputs in zip([versions[0], *versions], versions, strict=False):
        assert carried(memos, before, inputs).cells() == Sheet(inputs).cells()


def test_a_change_stops_at_a_result_that_stays_the_same():
    memos, zeros = Memos(), [0] * SIZE
    carried(memos, zeros, zeros)
    assert carried(memos, zeros, [0, 0, 0, 6, 0, 0, 0, 0]).computed == [3, 4]
