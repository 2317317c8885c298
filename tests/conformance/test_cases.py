import shutil
from pathlib import Path

import pytest

from tests.support.expectations import unmet

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expect.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, analyse, tmp_path):
    # A copy, so that nothing around the case counts as a part of it.
    tree = shutil.copytree(case, tmp_path / "tree")
    assert unmet(analyse(tree), (case / "expect.txt").read_text(encoding="utf-8")) == []
