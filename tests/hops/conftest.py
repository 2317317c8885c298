import pytest


@pytest.fixture(scope="session")
def hops(analyse):
    """`hops(files)` gives each function that has hops, with the names of their targets.

    Those of a field or a variable count for the functions that call through it.
    """

    def find(files, **settings):
        index, found = analyse(files, **settings).index, {}
        for use in index.references():
            callers = [use.source] * bool(use.reason)
            if use.reason.startswith("held by"):
                callers = [
                    each.source for each in index.references() if (each.target, each.kind) == (use.source, "call")
                ]
            for caller in callers:
                found.setdefault(index.symbol(caller).qualified_name, set()).add(
                    index.symbol(use.target).qualified_name
                )
        return {source: " ".join(sorted(targets)) for source, targets in found.items()}

    return find
