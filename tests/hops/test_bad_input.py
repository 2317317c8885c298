"""Broken code costs its own hops, and never the build."""

import random
import re

from docgen.config import Settings
from docgen.frontends.hops.extract import find_hops
from docgen.frontends.native_code import NativeCode
from docgen.layers.layer import Layer, by_file
from docgen.layers.steps import Steps
from docgen.layers.texts import Texts
from docgen.model.extraction import Extraction
from docgen.runtime.database import open_database

SOURCE = """
#include <memory>
#include <string>
#include <vector>
#define GO(k, ...) k<<<1, 1>>>(__VA_ARGS__)
#define REGISTER_DISPATCH(key, function)
struct Add { static void run(int); void operator()(int); explicit Add(int = 0); };
template <class T> struct Traits { using Op = T; T op; void go() { this->op(1); } };
struct Row { const char* name; void (*run)(int); struct { void (*more[2])(int); } inner; };
struct Job { Job(void (*f)(int), std::string n) : f_(f), name_{n} {} void (*f_)(int); std::string name_; };
__global__ void kernel(int) {}
void one(int), clCreateKernel(int, const char*), stub(int);
REGISTER_DISPATCH(stub, &one);
static std::vector<Row> rows = {{"a", one}, {.name = "b", .run = [](int x) { one(x); }}};
template <class T> void launch(T op, void (*f)(int)) { typedef typename Traits<T>::Op Op; Op::run(1); op(2); f(3); }
void create(const std::string& name) { clCreateKernel(0, (name + "el").c_str()); }
void all(int n, Job job) {
    for (auto& row : rows) if (n > 1) row.run(n); else job.f_(n);
    switch (n) { case 1: rows.push_back({"c", n ? one : nullptr}); break; default: stub(n); }
    std::string name("ke");
    name.append("rn");
    create(name);
    void (*local)(int) = (void (*)(int))&one;
    launch(Add(), local);
    std::make_unique<Traits<Add>>()->go();
    GO(kernel, Job(one, name).name_.size());
}
"""


def hops_in(tree, native):
    """With the texts as they are now, and the records of `native`."""
    with open_database(tree.root.parent / "never committed.sqlite") as database:
        code = NativeCode(Layer.of(by_file(native)), Texts(tree, database))
        return find_hops(tree, Settings(), [], code, Steps(database, ())).hops


def test_any_token_may_be_missing_or_wrong(write_tree, analyse):
    root = write_tree({"a.cu": SOURCE})
    tree, index = (analysis := analyse(root)).tree, analysis.index
    plain = [use for use in index.references() if not use.reason]
    native = Extraction(list(index.symbols()), plain, [index.file("a.cu")])
    assert {use.reason.split()[0] for use in hops_in(tree, native) if use.reason} == {
        "held",
        "named",
        "passed",
        "registered",
        "template",
    }

    text, draw = (root / "a.cu").read_text(), random.Random(1)
    spans = [found.span() for found in re.finditer(r"\w+|\S", text)]
    for _ in range(150):
        broken = list(text)
        for start, end in draw.sample(spans, 6):  # Each keeps its width, so that the references still stand at names.
            broken[start:end] = draw.choice(" ,;:=?.<>()[]{}&*").ljust(end - start)
        (root / "a.cu").write_text("".join(broken))
        assert {use.target for use in hops_in(tree, native)} <= {symbol.id for symbol in native.symbols}


def test_line_ends_and_a_byte_order_mark_change_nothing(hops):
    source = "void f(), g(); void (*p)() = f; /* é */ void (*q)() = g;\nvoid use() {\n  p();\n  q();\n}\n"
    for saved in (b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode(), source.replace("\n", "\r").encode()):
        assert hops({"a.c": saved}) == {"use": "f g"}


def test_a_definition_too_deep_to_read_gets_a_note(analyse):
    chain = "if (x) " * 3000
    analysis = analyse({"a.c": f"void f(), g();\nvoid use(int x) {{ void (*p)() = f; {chain} p(); }}"})
    assert "a.c:2: note: use is nested too deeply to follow its pointers and template arguments" in map(
        str, analysis.diagnostics()
    )
