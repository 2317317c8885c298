"""After an edit only some files are linked, and the result is that of linking all."""

import random
import re

import pytest

from docgen.config import Settings
from docgen.frontends.cpp.link.linker import Linker
from docgen.pipeline import analyse_tree
from docgen.project.discovery import discover
from docgen.runtime.run import no_progress
from docgen.runtime.services import Services
from docgen.runtime.store import DiskStore

TREE = {
    "lib/shape.h": """
        #pragma once
        #define SIDES 4
        /** Geometry. */
        namespace geo {
        /** Any figure. */
        struct Shape {
            virtual int area() const = 0;
            int width;
        };
        /** Twice as much. */
        int twice(int value);
        template <class T> int measure(const T& thing) { return scale(thing) + thing.area(); }
        }
        """,
    "lib/square.h": """
        #pragma once
        #include "shape.h"
        namespace geo {
        /** Four equal sides. */
        struct Square : Shape {
            int area() const override;
        };
        }
        """,
    "lib/shape.cpp": """
        #include "shape.h"
        namespace geo {
        static int helper() { return SIDES; }
        int twice(int value) { return value + value + helper(); }
        }
        """,
    "lib/square.cpp": """
        #include "square.h"
        namespace geo {
        static int helper() { return 1; }
        int Square::area() const { return twice(width) + helper(); }
        #if FAST
        int quick() { return twice(1); }
        #endif
        }
        """,
    "app/main.cpp": """
        #include "../lib/square.h"
        int (*chosen)(int) = geo::twice;
        int run() { return geo::measure(geo::Square()) + chosen(2); }
        """,
    "app/broken.cpp": """
        #include "absent.h"
        int mend(Unknown u) { return later(u) + geo::twice(u); }
        """,
    "app/alone.c": "int alone(void) { return 0; }\n",
}


class Workspace:
    def __init__(self, root, pool, monkeypatch):
        self.root, self._pool, self._store = root, pool, DiskStore(root.parent / "cache", "")
        self.linked, finish = set(), Linker.finish
        monkeypatch.setattr(Linker, "finish", lambda own, *rest: self.linked.update(own.files) or finish(own, *rest))
        self._records(self._store)

    def _records(self, store):
        services = Services(self._pool, store, no_progress)
        index = analyse_tree(discover(self.root, Settings()), Settings(), services).index
        places = [index.locations(symbol.id) for symbol in index.symbols()]
        return index.symbols(), places, list(index.references()), index.files(), index.diagnostics

    def edit(self, name, old, new):
        """Gives the files that were linked. With no `old`, it appends."""
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new, 1) if old else text + new)
        whole = self._records(_WithoutDatabase(self._store, self.root.parent / f"whole {random.random()}"))
        self.linked.clear()
        assert self._records(self._store) == whole, (name, old, new)
        return self.linked


class _WithoutDatabase:
    """It shares the parses, to save time."""

    def __init__(self, store, folder):
        self.get, self.put, self._store, self._own = store.get, store.put, store, DiskStore(folder, "")

    def folder(self, name):
        return (self._own if name == "databases" else self._store).folder(name)


@pytest.fixture
def work(write_tree, pool, monkeypatch):
    return Workspace(write_tree(TREE), pool, monkeypatch)


@pytest.mark.parametrize(
    ("name", "old", "new", "further"),
    [
        ("app/alone.c", "int alone", "\n/** Moved down. */\nint alone", ""),
        ("app/main.cpp", "chosen(2)", "geo::twice(3)", ""),
        ("lib/square.cpp", "twice(1)", "helper()", "lib/shape.h lib/square.h"),
        ("lib/square.h", "Four equal", "Four\n * equal", "lib/shape.h"),
        ("lib/shape.cpp", "int twice", "/** More about it. */\nint twice", "lib/shape.h"),
        ("app/alone.c", "", "int later(int u) { return u; }\n", "app/broken.cpp"),
    ],
    ids=["lines", "body", "other branch", "header's comment", "definition's comment", "what another file names"],
)
def test_an_edit_links_only_the_files_that_it_reaches(work, name, old, new, further):
    assert work.edit(name, old, new) == {name, *further.split()}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("app/alone.c", "int alone", '#include "../lib/gone.h"\nint alone'),
        ("lib/shape.h", "SIDES 4", "SIDES twice(2)"),
        ("lib/square.h", "Square : Shape", "Square : private Shape"),
        ("app/alone.c", "", "struct Unknown { int x; };\n"),
        ("lib/shape.h", "/** Geometry", "namespace geo {}\nusing namespace geo;\n/** Geometry"),
    ],
    ids=["include", "macro", "base", "type that another file names", "using"],
)
def test_an_edit_that_may_reach_any_file_links_all(work, name, old, new):
    assert work.edit(name, old, new) == set(TREE)


def _edits(text, pick):
    """Each as what to replace, and with what."""
    lines = [line for line in text.splitlines(keepends=True) if line.strip() and not line.startswith("#")]
    line, name = pick.choice(lines), pick.choice(["twice", "helper", "later", "scale", "area", "fresh"])
    yield line, f"\n{line}"
    yield line, f"/** Text {pick.randrange(99)}. */\n{line}"
    yield line, ""
    yield "", f"int {name}(char (&)[{pick.randrange(1, 99)}]);\n"
    yield "", f"namespace geo {{ /** Again. */ inline int {name}(long) {{ return twice(1); }} }}\n"
    yield "", f"struct Own{pick.randrange(99)} {{ int {name}; }};\n"
    for word in re.findall(r"\b(?:twice|helper|area|width|later)\b", text)[:1]:
        yield word, name
    for word in re.findall(r"return ", text)[:1]:
        yield word, f"return {name}(0) + "


@pytest.mark.parametrize("seed", range(4))
def test_random_edits(work, seed):
    pick, by_difference = random.Random(seed), 0
    for _ in range(12):
        name = pick.choice(sorted(TREE.keys() - {"app/alone.c"}))
        old, new = pick.choice(list(_edits((work.root / name).read_text(), pick)))
        by_difference += work.edit(name, old, new) != set(TREE)
    assert by_difference >= 4
