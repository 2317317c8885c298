import pytest

from tests.support.expectations import unmet


@pytest.fixture
def holds(analyse):
    """`holds(files, expectations, **settings)` asserts lines in the language of `expect.txt`."""

    def check(files, expectations, **settings):
        analysis = analyse(files, **settings)
        assert unmet(analysis, expectations) == []
        return analysis

    return check
