"""A warm analysis equals a cold one, and parses only what an edit reaches."""

import random
import re
from pathlib import Path

import pytest

from docgen.config import Settings
from docgen.pipeline import analyse_tree
from docgen.project.discovery import discover
from docgen.runtime.run import no_progress
from docgen.runtime.services import Services
from docgen.runtime.store import DiskStore
from tests.support.trees import write_files

FILLER = "".join(f"extern int filler{number};\n" for number in range(260))
"""Makes a header worth precompiling."""
TREE = {
    "core.h": "#ifndef CORE\n#define CORE\n/** One. */\nint one(void);\nint two(void);\n"
    f"#define PICK one\n#define LIMIT 7\n{FILLER}#endif\n",
    "box.hpp": '#pragma once\n#include "core.h"\nstruct Box {\n  union { int a; char b; };\n  int open() const;\n};\n',
    "a.cpp": '#include "box.hpp"\nint Box::open() const { static_assert(LIMIT == 7); return a + PICK(); }\n',
    "b.cpp": '#include "box.hpp"\nint b(Box x) { return x.open(); }\n#if FAST\nint f() { return two(); }\n#endif\n',
    "c.cpp": '#include "core.h"\n#include <ext.h>\nint c() { return CHOSEN(); }\n',
    "d.cpp": '#include "absent.h"\nint d(Unknown u) { return later(u); }\n',
    "tool.py": "def one(): ...\ndef two(): ...\ndef main(): one()\n",
    "../e2/ext.h": "#include <inner.h>\n",
    "../e2/inner.h": "#define CHOSEN one\n",
    "../e1/other.h": "",
}


class Workspace:
    """Its own executor, which counts the parses and can save a file while one job runs."""

    def __init__(self, root, pool):
        self.root, self._pool = root, pool
        self.settings = Settings(include_paths=("../e1", "../e2"))
        self._services = Services(self, DiskStore(root.parent / "warm", "test"), no_progress)
        self.parsed, self.alone, self._save, self._colds = [], [], None, 0

    def submit(self, function, *arguments):
        if function.__name__ == "parse_and_walk":
            self.parsed.append("headers" if "precompiled" in arguments[0].main else Path(arguments[0].main).name)
            self.alone += [self.parsed[-1]] * ("-include-pch" not in arguments[0].arguments)
        if not (self._save and self._save[0](function, arguments)):
            return self._pool.submit(function, *arguments)
        (_, path, draft), self._save = self._save, None
        text = path.read_text()
        path.write_text(draft)
        (future := self._pool.submit(function, *arguments)).exception()
        path.write_text(text)
        return future

    def analyse(self, services=None):
        self.parsed.clear()
        index = analyse_tree(discover(self.root, self.settings), self.settings, services or self._services).index
        places = [index.locations(symbol.id) for symbol in index.symbols()]
        self.calls = {
            (index.symbol(each.source).name, index.symbol(each.target).name)
            for each in index.references()
            if each.source
        }
        return list(index.symbols()), places, list(index.references()), list(index.files()), index.diagnostics

    def analyse_with_a_save(self, when, name, old, new):
        """The save is undone as soon as the job ends."""
        self._save = when, self.root / name, (self.root / name).read_text().replace(old, new)
        self.analyse()
        saved, self._save = self._save is None, None
        return saved

    def assert_as_if_cold(self, step=""):
        self._colds += 1
        cold = self.analyse(Services(self._pool, DiskStore(self.root.parent / f"cold{self._colds}", ""), no_progress))
        assert self.analyse() == cold, step

    def replace(self, name, old, new):
        (self.root / name).write_text((self.root / name).read_text().replace(old, new, 1))

    def append(self, name, text):
        (self.root / name).write_text((self.root / name).read_text() + text)


@pytest.fixture
def work(write_tree, pool):
    return Workspace(write_tree(TREE), pool)


def parsing(name):
    return lambda function, arguments: function.__name__ == "parse_and_walk" and name in arguments[0].main


@pytest.mark.parametrize(
    ("when", "name", "old", "new"),
    [
        (lambda function, _: function.__name__ == "scan_files", "core.h", "PICK one", "PICK two"),
        (parsing("precompiled"), "core.h", "PICK one", "PICK two"),
        (parsing("b.cpp"), "b.cpp", "x.open()", "one()"),
        (parsing("a.cpp"), "core.h", "LIMIT 7", "LIMIT 8"),
        (parsing("c.cpp"), "../e2/inner.h", "one", "two"),
        (lambda function, _: function.__name__ == "_scan", "tool.py", ": one()", ": two()"),
    ],
    ids=["scan", "precompiled", "unit", "read on demand", "outside", "python"],
)
def test_a_save_during_a_job_leaves_nothing_in_the_cache(work, monkeypatch, when, name, old, new):
    monkeypatch.setattr("docgen.frontends.python.extract.SMALL_BYTES", 0)
    assert work.analyse_with_a_save(when, name, old, new)
    work.assert_as_if_cold()


@pytest.mark.parametrize("name", ["ext.h", "inner.h"])
def test_a_header_that_appears_earlier_on_the_search_path_wins(work, name):
    work.analyse()
    write_files(work.root, {f"../e1/{name}": "#define CHOSEN two\n"})
    work.analyse()
    assert (("c", "two") in work.calls, work.parsed) == (True, ["c.cpp"])


def test_a_header_that_was_only_tested_for_counts(work):
    work.append("../e2/inner.h", "#if __has_include(<sub/new.h>)\n#define CHOSEN two\n#endif\n")
    work.analyse()
    write_files(work.root, {"../e1/sub/new.h": ""})
    work.analyse()
    assert ("c", "two") in work.calls


def test_the_site_follows_the_environment_and_links(work, command, monkeypatch):
    def chosen():
        assert command(work.root, "build", "-o", "../site").status == 0
        page = (work.root.parent / "site/api/files/c.cpp.html").read_text()
        return [name for name in ("first", "second", "third") if re.search(rf'id="?{name}\b', page)]

    headers = {f"../{name}/ext.h": f"#define NAME {name}\n" for name in ("first", "second", "third")}
    write_files(work.root, headers | {"c.cpp": "#include <ext.h>\nint NAME;\n"})
    link = work.root.parent / "current"
    link.symlink_to("second")
    monkeypatch.setenv("CPATH", "../first")
    assert chosen() == ["first"]
    monkeypatch.setenv("CPATH", str(link))
    assert chosen() == ["second"]
    link.unlink()
    link.symlink_to("third")
    assert chosen() == ["third"]


def test_an_inference_reaches_only_the_units_that_name_it(work):
    work.analyse()
    write_files(work.root, {"deep/er/lib/new.h": "int fresh();\n"})
    work.append("d.cpp", '#include "lib/new.h"\nMY_API int exported();\n')
    work.assert_as_if_cold()
    assert work.parsed == ["d.cpp"]


def test_a_comment_in_a_header_costs_one_parse(work):
    work.analyse()
    work.replace("core.h", "/** One. */", "/** One,\n * on two lines. */\n\n// And more.")
    work.assert_as_if_cold()
    assert work.parsed == ["headers"]


def test_a_further_configuration_reuses_the_precompiled_headers(work):
    work.analyse()
    assert (work.parsed.count("b.cpp"), sorted(work.alone)) == (2, ["d.cpp", "headers"])
    work.append("b.cpp", "int more;\n")
    work.analyse()
    assert work.parsed == ["b.cpp", "b.cpp"]


SOURCES = ["core.h", "box.hpp", "a.cpp", "b.cpp", "c.cpp", "d.cpp"]
EDITS = {
    "comment": lambda work, pick: work.replace(pick.choice(SOURCES), "\n", f"\n/** Text {pick.random()}. */\n"),
    "indent": lambda work, pick: work.replace(pick.choice(SOURCES), "int ", " int  "),
    "body": lambda work, pick: work.replace(pick.choice(SOURCES[2:]), "return ", "return two() + "),
    "function": lambda work, pick: work.append(
        pick.choice(SOURCES), f"int later(char (&)[{pick.randrange(1, 99)}]);\n"
    ),
    "definition": lambda work, pick: work.append(pick.choice(SOURCES[2:]), "inline int one() { return two(); }\n"),
    "rename": lambda work, pick: work.replace(pick.choice(SOURCES), pick.choice(["one", "open", "Box"]), "renamed"),
    "macro": lambda work, pick: work.replace("core.h", "PICK one", "PICK two"),
    "inferred": lambda work, pick: work.append(pick.choice(SOURCES), "MY_API int exported();\n"),
    "branch": lambda work, pick: work.append(
        pick.choice(SOURCES), "#if SLOW\nint slow();\n#else\nint quick();\n#endif\n"
    ),
    "appear": lambda work, pick: write_files(
        work.root, {pick.choice(["absent.h", "../e1/absent.h"]): "struct Unknown {};"}
    ),
    "shadow": lambda work, pick: write_files(
        work.root, {pick.choice(["../e1/inner.h", "ext.h"]): "#define CHOSEN two\n"}
    ),
}


@pytest.mark.parametrize("seed", range(4))
def test_a_warm_analysis_equals_a_cold_one(work, seed):
    pick = random.Random(seed)
    work.analyse()
    for name in pick.sample(sorted(EDITS), 7):
        EDITS[name](work, pick)
        if pick.random() < 0.4:
            work.analyse_with_a_save(lambda *_: pick.random() < 0.4, pick.choice(SOURCES), "int ", "long ")
        work.assert_as_if_cold(name)


def test_an_edit_to_a_header_template_reaches_its_users(work):
    template = '#include "core.h"\n#define TAKE one\n'
    write_files(work.root, {"config.h.in": template, "e.cpp": '#include "config.h"\nint e() { return TAKE(); }\n'})
    work.analyse()
    work.analyse()
    assert (("e", "one") in work.calls, work.parsed) == (True, [])
    work.replace("config.h.in", "one", "two")
    work.assert_as_if_cold()
    assert ("e", "two") in work.calls
    write_files(work.root, {"config.h": template})
    work.assert_as_if_cold()
    assert ("e", "one") in work.calls
