"""Hops are kept from build to build, and an edit repeats only the steps that read what it changed."""

from docgen.frontends.hops.parser import BodyParser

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


def test_after_each_edit_the_hops_are_those_of_a_cold_build(write_tree, edited, analyse, monkeypatch):
    root = write_tree(FILES)

    edited(root)
    with monkeypatch.context() as patch:
        patch.setattr(BodyParser, "__init__", None)  # No definition is read again.
        assert len([use for use in edited(root, "other.cpp", "1", "\n2").references() if use.reason]) == 4
    for name, old, new, expected in EDITS:
        index = edited(root, name, old, new)
        calls = (use for use in index.references() if use.kind == "call")
        assert expected in {(index.symbol(use.source).name, index.symbol(use.target).name) for use in calls}
    assert list(index.references()) == list(analyse(root).index.references())
