"""Bindings are kept from build to build, and read again after an edit to anything that they rest on."""

from docgen.frontends.bindings.token_cache import TokenCache

FILES = {
    "lib.h": '#include <pybind11/pybind11.h>\nint add(int a);\nconst char* NAME = "first";\n#define SECOND "second"\n'
    "#define REGISTER(text) torch::RegisterOperators(text, &add)\n",
    "module.cpp": '#include "lib.h"\nvoid more(pybind11::module_& m);\n'
    "PYBIND11_MODULE(ext, m) { m.def(NAME, &add); m.def(SECOND, &add); more(m); }\n",
    "more.cpp": '#include "lib.h"\nvoid more(pybind11::module_& m) { m.def("third", &add); }\n',
    "ops.cpp": '#include "lib.h"\n// With RegisterOperators.\nvoid start() {\n  REGISTER("demo::sum");\n}\n',
    "other.cpp": "int other() { return 1; }\nstatic int m;\n",
}
EDITS = [
    ("lib.h", '"first"', '"one"', "def one(a: int, /) -> int"),
    ("lib.h", '"second"', '"two"', "def two(a: int, /) -> int"),
    ("more.cpp", "third", "three", "def three(a: int, /) -> int"),
    ("lib.h", "int add", "float add", "def one(a: int, /) -> float"),
    ("ops.cpp", "sum", "total", "total(int a)"),
    (
        "other.cpp",
        "int other",
        '#include "lib.h"\nvoid late(pybind11::module_& m) { m.def("four", &add); }\nint other',
        "def four(a: int, /) -> float",
    ),
]


def test_after_each_edit_the_bindings_are_those_of_a_cold_build(write_tree, edited, analyse, monkeypatch):
    root = write_tree(FILES)

    def bound(index):
        return [symbol for symbol in index.symbols() if symbol.language == "python"]

    first = bound(edited(root))
    with monkeypatch.context() as patch:
        patch.setattr(TokenCache, "_read", None)
        assert bound(edited(root, "other.cpp", "1", "\n2")) == first
    for name, old, new, expected in EDITS:
        assert expected in [symbol.declaration.text for symbol in bound(edited(root, name, old, new))]
    assert bound(edited(root)) == bound(analyse(root).index)
