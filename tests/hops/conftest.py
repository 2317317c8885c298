import pytest


@pytest.fixture(scope="session")
def hops(analyse):
    """`hops(files)` gives each function that has hops, with the names of their targets."""

    def find(files, **settings):
        index, found = analyse(files, **settings).index, {}
        for use in index.references():
            if use.reason:
                found.setdefault(index.symbol(use.source).qualified_name, set()).add(
                    index.symbol(use.target).qualified_name
                )
        return {source: " ".join(sorted(targets)) for source, targets in found.items()}

    return find
