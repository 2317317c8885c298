import pytest

from tests.support.expectations import unmet


@pytest.fixture(scope="session")
def check(analyse):
    """`check(files or one module's text, expectations)` asserts each line, and gives the index.

    Beside the lines of an `expect.txt`, `candidate S -> T` says that S refers to T, but never exactly.
    """

    def check_files(files, expectations, **settings):
        analysis = analyse({"m.py": files} if isinstance(files, str) else files, **settings)
        lines = [line.strip() for line in expectations.splitlines()]
        assert unmet(analysis, expectations.replace("candidate ", "maybe ")) == []
        exact = [line.replace("candidate ", "ref ") for line in lines if line.startswith("candidate ")]
        assert unmet(analysis, "\n".join(exact)) == exact
        return analysis.index

    return check_files
