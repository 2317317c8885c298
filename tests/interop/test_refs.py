import json

import pytest

from tests.support.expectations import export_json

PROJECT = {
    "core.cc": """
        #include <pybind11/pybind11.h>
        namespace lib {
        int kernel(int n) { return n ? kernel(n - 1) : 0; }
        struct Op { virtual int run() { return 0; } };
        struct Add : Op { int run() override { return kernel(1); } };
        struct Sub : Op { int run() override { return Op::run(); } };
        int launch(Op& op) { return op.run(); }
        int size(int);
        int size(char*);
        }
        PYBIND11_MODULE(_core, m) { m.def("launch", &lib::launch); }
        """,
    "net.py": "import _core\ndef forward(op):\n    return _core.launch(op)",
}


@pytest.fixture(scope="module")
def export(analyse, tmp_path_factory):
    path = tmp_path_factory.mktemp("refs") / "index.json"
    path.write_bytes(export_json(analyse(PROJECT)))
    return path


@pytest.fixture
def refs(command, export):
    return lambda *arguments: command(export.parent, "refs", *arguments, "--export", export)


def test_callers_cross_virtual_calls_and_bindings(refs):
    assert refs("kernel", "--depth", 9).out.splitlines() == [
        "lib::kernel  core.cc:3",
        "  <- lib::kernel  core.cc:3  (repeated)",
        "  <- lib::Add::run  core.cc:5",
        "    <- lib::launch  core.cc:7  (through lib::Op::run)",
        "      <- _core.launch  core.cc:11  (binding)",
        "        <- net.forward  net.py:3",
    ]


def test_callees_stop_at_the_depth(refs):
    root = json.loads(refs("forward", "--callees", "-d", 2, "--format", "json").out)
    (bound,) = root["steps"]
    assert [(step["name"], step["steps"]) for step in bound["steps"]] == [("lib::launch", [])]


def test_a_path_from_python_to_a_kernel(refs):
    names = [line.removeprefix("  -> ").split()[0] for line in refs("forward", "--to", "kernel").out.splitlines()]
    assert names == ["net.forward", "_core.launch", "lib::launch", "lib::Op::run", "lib::Add::run", "lib::kernel"]


def test_no_path(refs):
    assert refs("Sub::run", "--to", "kernel").status == 1
    assert "there is one the other way" in refs("kernel", "--to", "forward").err


def test_an_ambiguous_name_lists_names_that_work(refs):
    outcome = refs("size")
    candidates = [line.split()[0] for line in outcome.err.splitlines()[1:]]
    assert (outcome.status, candidates) == (2, ["lib::size@core.cc:8", "lib::size@core.cc:9"])
    assert refs(candidates[1]).out == "lib::size  core.cc:9\n  no callers\n"


@pytest.mark.parametrize("name", ["kernal", "KERNEL", "other::kernel"])
def test_an_unknown_name_suggests_near_ones(refs, name):
    assert f"no symbol is named {name}; did you mean lib::kernel" in refs(name).err


def test_from_the_sources(write_tree, command):
    root = write_tree({"m.py": "def f(): ...\ndef g(): f()"})
    assert command(root, "refs", "f()").out == "m.f  m.py:1\n  <- m.g  m.py:2\n"
