"""Hops are kept from build to build, and an edit repeats only the steps that read what it changed."""

from docgen.config import Settings
from docgen.frontends.hops.parser import BodyParser
from docgen.pipeline import analyse_tree
from docgen.project.discovery import discover
from docgen.runtime.run import no_progress
from docgen.runtime.services import Services
from docgen.runtime.store import DiskStore

FILES = {
    "ops.h": "struct Add { static void up(), down(); };\nstruct Table { void (*run)(); };\nvoid one(), two();\n"
    "namespace lib { template <class Op> void start() { Op::up(); } }\n"
    "#define PICK(a, b) a\n",
    "launch.h": '#include "ops.h"\ntemplate <class Op> void launch() { Op::up(); }\n',
    "add.cpp": '#include "launch.h"\nvoid add() { launch<Add>(); }\nvoid go() { lib::start<Add>(); }\n',
    "table.cpp": '#include "ops.h"\nTable table = {PICK(one, two)};\n',
    "use.cpp": '#include "ops.h"\nvoid use(Table t) { t.run(); }\n',
    "host.cpp": "void clCreateKernel(int, const char*);\n"
    "const char* name();\nvoid host() { clCreateKernel(0, name()); }\n",
    "name.cpp": 'const char* name() { return "left"; }\n',
    "k.cl": "__kernel void left() {}\n__kernel void right() {}\n",
    "other.cpp": "int other() { return 1; }\nnamespace lib {}\n",
}
EDITS = [
    ("launch.h", "Op::up", "Op::down", ("add", "down")),
    ("name.cpp", "left", "right", ("host", "right")),
    ("other.cpp", "int other", '#include "ops.h"\nvoid again(Table t) { t.run(); }\nint other', ("again", "run")),
    ("ops.h", "b) a", "b) b", ("run", "two")),
]


def test_after_each_edit_the_hops_are_those_of_a_cold_build(write_tree, pool, tmp_path, analyse, monkeypatch):
    root = write_tree(FILES)

    def warm():
        services = Services(pool, DiskStore(tmp_path, "test"), no_progress)
        return analyse_tree(discover(root, Settings()), Settings(), services).index

    def edit(name, old, new):
        (root / name).write_text((root / name).read_text().replace(old, new))

    warm()
    with monkeypatch.context() as patch:
        edit("other.cpp", "1", "\n2")
        patch.setattr(BodyParser, "__init__", None)  # No definition is read again.
        assert len([use for use in warm().references() if use.reason]) == 4
    for name, old, new, expected in EDITS:
        edit(name, old, new)
        index = warm()
        calls = (use for use in index.references() if use.kind == "call")
        assert expected in {(index.symbol(use.source).name, index.symbol(use.target).name) for use in calls}
    assert list(index.references()) == list(analyse(root).index.references())
