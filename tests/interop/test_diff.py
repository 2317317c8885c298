import json
import subprocess

import pytest
from msgspec.structs import replace

import docgen
from docgen.export.collect import collect
from tests.support.trees import read_files, write_files

BREAKS, SAFE, SAME = "breaks", "safe", "same"
SMALL = "template <class T> concept Small = sizeof(T) < 8;"
TWINS = "namespace cpu { struct Config {}; } namespace gpu { struct Config {}; }"
USED = "struct C { enum E { a }; void m(); }; void f(C);"
BASE = "struct B { void f(int); };"
WIDE, NARROW = "typedef long T;", "typedef int T;"
NATIVE = [
    ("void f(int a);", "void  f( const int a ) ;", SAME),
    ("void f(const char* a);", "[[nodiscard]] inline void f(char const *a) {}", SAME),
    ("void f(void);", "void f();", SAME),
    ("int* f();", "auto f() -> int*;", SAME),
    ("typedef int* T;", "using T = int*;", SAME),
    ("class C { int a; };", "class C { long b; };", SAME),
    ("namespace detail { void f(); }", "namespace detail { }", SAME),
    ("void f(int a);", "void f(int b);", SAFE),
    ("void f(int a);", "void f(int a, int b = 0);", SAFE),
    ("void f(char* a);", "void f(const char* a);", SAFE),
    ("void f(int);", "void f(int); void f(char*);", SAFE),
    ("void f();", "int f();", SAFE),
    ("void f(unsigned char);", "void f(std::uint8_t);", SAFE),
    ("long f(long);", "using Id = long int; Id f(Id);", SAFE),
    ("struct A { struct B {}; void f(B); };", "struct A { struct B {}; void f(A::B); };", SAME),
    ("class C { C(const C&); };", "struct C { C(); C(const C&) = delete; };", SAFE),
    ("struct C { C(); };", "struct C { C(); C(const C&) = delete; };", BREAKS),
    ("void f(long);", "using Id = char*; void f(Id);", BREAKS),
    ("void f();", "[[deprecated]] void f();", SAFE),
    ("void f();", "/** @deprecated Use g. */ void f();", SAFE),
    ("struct C { void f(); };", "struct C { void f() const; };", SAFE),
    ("struct B {}; struct C : B { void f(); };", "struct B { void f(); }; struct C : B {};", SAFE),
    ("template <class T> struct C {};", "template <class T, int N = 1> struct C {};", SAFE),
    ("enum E { a };", "enum E { a, b };", SAFE),
    ("enum E { a = 1, b };", "enum E { a = 0x1, b = 2 };", SAME),
    ("struct C {};", "struct C { C(int a = 0); };", SAFE),
    ("const int n = 1;", "const int n = 2;", SAFE),
    ("void f();", "", BREAKS),
    ("void f(int); void f(char*);", "void f(char*);", BREAKS),
    ("void f(int a);", "void f(int a, int b);", BREAKS),
    ("void f(int a);", "void f(char* a);", BREAKS),
    ("void f(const char* a);", "void f(char* a);", BREAKS),
    ("void f(int a = 1);", "void f(int a);", BREAKS),
    ("void f(int w, int h);", "void f(int h, int w);", BREAKS),
    ("int f();", "char* f();", BREAKS),
    ("struct C { void f() const; };", "struct C { void f(); };", BREAKS),
    ("struct C { static void f(); };", "struct C { void f(); };", BREAKS),
    ("struct C { C(int); };", "struct C { explicit C(int); };", BREAKS),
    ("struct C { C(); };", "struct C { C() = delete; };", BREAKS),
    ("struct C { void f(); };", "class C { void f(); };", BREAKS),
    ("struct C { void f(); };", "struct C { protected: void f(); };", BREAKS),
    ("struct C { virtual void f(); };", "struct C { virtual void f() = 0; };", BREAKS),
    ("struct C { virtual void f(); };", "struct C { virtual void f(int a = 0); };", BREAKS),
    ("struct C {};", "struct C { virtual void f() = 0; };", BREAKS),
    ("struct C {};", "struct C { C(int); };", BREAKS),
    ("struct C {};", "struct C final {};", BREAKS),
    ("struct B {}; struct C : B {};", "struct B {}; struct C {};", BREAKS),
    ("struct C { int a; };", "struct C { char* a; };", BREAKS),
    ("template <class T> struct C {};", "template <class T, int N> struct C {};", BREAKS),
    ("enum E { a = 1 };", "enum E { a = 2 };", BREAKS),
    ("enum E { a, b };", "enum E { a, c, b };", BREAKS),
    ("enum E { a };", "enum class E { a };", BREAKS),
    ("using T = int;", "using T = char*;", BREAKS),
    ("struct C { void f() &; };", "struct C { void f() &&; };", BREAKS),
    ("struct C { void f() &; };", "struct C { void f(); };", SAFE),
    ("enum RAPID_MODE {}; RAPID_MODE f();", "enum RAPID_MODE {}; struct API_HANDLE {}; API_HANDLE f();", BREAKS),
    ("RAPID_MODE f();", "API_HANDLE f();", BREAKS),
    ("template <class T> void f(T);", "template <class T> requires (sizeof(T) > 1) void f(T);", BREAKS),
    ("template <class T> void f(T);", "template <class T> void f(T) requires (sizeof(T) > 1);", BREAKS),
    ("template <class T> void f(T) requires (sizeof(T) > 1);", "template <class T> void f(T);", SAFE),
    (f"{SMALL} template <class T> struct C {{}};", f"{SMALL} template <Small T> struct C {{}};", BREAKS),
    (f"{SMALL} template <Small T> struct C {{}};", f"{SMALL} template <class T> struct C {{}};", SAFE),
    ("template <int N> struct C {};", "template <class N> struct C {};", BREAKS),
    ("template <class T> struct C { T f(T); };", "template <typename U> struct C { U f(U); };", SAME),
    (f"{TWINS} using namespace cpu; void f(Config);", f"{TWINS} using namespace gpu; void f(Config);", BREAKS),
    ("int enters(int);", 'extern "C" int enters(int);', BREAKS),
    ('extern "C" { int leaves(int); }', "int leaves(int);", BREAKS),
    ('extern "C" { int stays(int); }', 'extern "C" int stays(int);', SAME),
    ("struct V {}; void f(V);", "struct V {}; void f(const V&);", SAFE),
    ("struct C { virtual void f(char*); };", "struct C { virtual void f(const char*); };", BREAKS),
    ("void f(int n = sizeof(int[2]));", "void f(int n = sizeof( int [2] ));", SAME),
    ("void f(int constant, int deprecated = 0);", "void f(int c, int d = 0);", SAFE),
    ("const int n = 1;", "constexpr int n = 1;", SAFE),
    ("typedef void (*F)(int*, const char**);", "typedef void (*F)(int a[2], const char* paths[]);", SAME),
    ("typedef void (*F)(int**);", "typedef void (*F)(int a[2][2]);", BREAKS),
    ("void f(int a, char* b = 0);", "void f(int a); void f(int a, char* b);", SAFE),
    ("void f(int a); void f(int a, char* b);", "void f(int a, char* b = 0);", SAFE),
    ("void f(int a); void f(int a, char* b);", "void f(int a, char* b);", BREAKS),
    (f"\n#if A\n{WIDE}\n#else\n{NARROW}\n#endif\n", f"\n#if !A\n{NARROW}\n#else\n{WIDE}\n#endif\n", SAME),
    ("void f(int);", f"\n#if A\n{WIDE}\n#else\n{NARROW}\n#endif\nvoid f(T);", SAFE),
    ("void f(char);", f"\n#if A\n{WIDE}\n#else\n{NARROW}\n#endif\nvoid f(T);", BREAKS),
    ("void f(const float* a, float b);", "template <class T> void f(const T* a, T b);", SAFE),
    ("void f(const float* a, int b);", "template <class T> void f(const T* a, T b);", BREAKS),
    ("void f(int target, int hint);", "void f(int hint, int value);", SAFE),
    ("void f(int a = 0);", "void f(int x = 0, int a = 0);", BREAKS),
    ("\n#ifdef A\nvoid f();\n#else\nvoid f();\n#endif\n", "void f();", SAME),
    (f"inline namespace v1 {{ {USED} }}", f"inline namespace v2 {{ {USED} }}", SAME),
    (f"inline namespace v1 {{ {USED} }}", f"namespace v1 {{ {USED} }}", BREAKS),
    (USED, "namespace v2 { struct C { enum E { a }; void m(); }; } using v2::C; void f(C);", SAME),
    (USED, "namespace v2 { struct C { enum E { a }; void m(); }; } using C = v2::C; void f(C);", SAME),
    (USED, "namespace v2 { struct C { enum E { a }; }; } using C = v2::C; void f(C);", BREAKS),
    (f"{BASE} struct C : B {{ void f(int); }};", f"{BASE} struct C : B {{ using B::f; }};", SAFE),
]
DATACLASS = "from dataclasses import dataclass\n@dataclass\nclass C:\n"
PYTHON = [
    ("def f(a, b=1): ...", "def f( a,\n b = 1 ): return 2", SAME),
    ("def _f(a): ...", "", SAME),
    ("def f(a: Optional[List['A']]) -> t.Union[int, str]: ...", "def f(a: list[A] | None) -> str | int: ...", SAME),
    ("def f(a): ...", "def f(a, b=1, *, c=2): ...", SAFE),
    ("def f(a, /): ...", "def f(b, /): ...", SAFE),
    ("def f(*, a, b): ...", "def f(*, b, a: int): ...", SAFE),
    ("def f(*, a=1): ...", "def f(**options): ...", SAFE),
    ("def f(a=1): ...", "def f(a=2): ...", SAFE),
    ("def f(): ...", "from warnings import deprecated\n@deprecated('no')\ndef f(): ...", SAFE),
    ("class C:\n x = 1", "class C:\n @property\n def x(self): ...", SAFE),
    ("class C:\n def f(self): ...", "class B:\n def f(self): ...\nclass C(B): ...", SAFE),
    ("class C: ...", "class C:\n def __init__(self, a=1): ...", SAFE),
    (f"{DATACLASS} a: int", f"{DATACLASS} a: int\n b: int = 0", SAFE),
    (f"{DATACLASS} a: int", f"{DATACLASS} a: int\n b: int", BREAKS),
    ("from typing import TypeVar\nT = TypeVar('T')", "", SAFE),
    ("class C:\n def __del__(self): ...\n def __repr__(self): ...", "class C: ...", SAFE),
    ("class C:\n def f(__self, __a): ...", "class C:\n def f(self, b, /): ...", SAFE),
    ("class C:\n def __eq__(self, a): ...", "class C:\n def __eq__(self, b): ...", SAFE),
    ("class C:\n def __call__(self, a): ...", "class C:\n def __call__(self, b): ...", BREAKS),
    ("class Old: ...", "def __getattr__(name):\n if name in {'Old'}: return int", SAFE),
    ("class Old: ...", "def __getattr__(name):\n if name == 'Other': return int", BREAKS),
    ("class C:\n def __len__(self): ...", "class C: ...", BREAKS),
    ("def f(a): ...", "", BREAKS),
    ("def f(a): ...", "def f(b): ...", BREAKS),
    ("def f(a, b): ...", "def f(b, a): ...", BREAKS),
    ("def f(a): ...", "def f(a, b): ...", BREAKS),
    ("def f(a, c=1): ...", "def f(a, b=1, c=1): ...", BREAKS),
    ("def f(a=1): ...", "def f(a): ...", BREAKS),
    ("def f(a): ...", "def f(*, a): ...", BREAKS),
    ("def f(a): ...", "def f(a, /): ...", BREAKS),
    ("def f(**options): ...", "def f(): ...", BREAKS),
    ("def f(): ...", "async def f(): ...", BREAKS),
    ("class C:\n def f(self): ...", "class C:\n @property\n def f(self): ...", BREAKS),
    ("class C:\n def __init__(self): ...", "class C:\n def __init__(self, a): ...", BREAKS),
    ("class C: ...", "class C:\n def __init__(self, a): ...", BREAKS),
    ("class C:\n @staticmethod\n def f(a): ...", "class C:\n def f(self, a): ...", BREAKS),
]
CASES = [(f"n{at}::", *case) for at, case in enumerate(NATIVE)] + [(f"m{at}.", *case) for at, case in enumerate(PYTHON)]


@pytest.fixture(scope="module")
def compare(analyse):
    return lambda old, new: docgen.compare(*(docgen.Index(collect(analyse(files))) for files in (old, new)))


def without_declarations(export):
    """As docgen 0.1 wrote it."""
    return replace(export, symbols=tuple(replace(each, declaration=None, overloads=()) for each in export.symbols))


@pytest.fixture(scope="module")
def versions(analyse):
    def version(side):
        header = "#include <cstdint>\n" + "\n".join(
            f"namespace n{at} {{\n{case[side]}\n}}" for at, case in enumerate(NATIVE)
        )
        return collect(analyse({"lib.hpp": header} | {f"m{at}.py": case[side] for at, case in enumerate(PYTHON)}))

    return version(0), version(1)


@pytest.fixture(scope="module")
def changes(versions):
    return docgen.compare(*map(docgen.Index, versions))


@pytest.mark.parametrize(("scope", "old", "new", "verdict"), CASES)
def test_verdicts(changes, scope, old, new, verdict):
    own = [change for change in changes if change.name.startswith(scope)]
    assert (BREAKS if any(change.breaking for change in own) else SAFE if own else SAME) == verdict, own


def test_signatures_alone_show_the_same_breaks_where_the_text_does(versions):
    old, new = without_declarations(versions[0]), versions[1]
    found = breaks(docgen.compare(docgen.Index(old), docgen.Index(new)))
    wrong = [case for scope, *case in CASES if any(name.startswith(scope) for name in found) != (case[2] == BREAKS)]
    beyond_the_text = ("using namespace", 'extern "C"', "namespace v")
    assert [case for case in wrong if not any(part in str(case) for part in beyond_the_text)] == []
    assert docgen.compare(docgen.Index(old), docgen.Index(versions[0])) == []


def test_python_names_are_those_that_users_import(compare):
    def package(module, exported):
        return {
            "p/__init__.py": f"from .{module} import {exported}",
            f"p/{module}.py": "class A:\n def f(self): ...\nB = 1",
        }

    assert compare(package("_one", "A"), package("_two", "A")) == []
    lost = compare(package("core", "A, B"), package("core", "B"))
    assert [(change.name, change.breaking) for change in lost] == [("p.A", True)]


def breaks(changes):
    return {change.name: change.reasons for change in changes if change.breaking}


def test_an_include_line_must_still_bring_what_it_brought(compare):
    same = {"a.h": "int twice();", "core.h": "int moved();"}
    old = same | {"b.h": "int twice();", "c.h": "int moved();", "d.h": "int moved();", "detail/x.h": "int part();"}
    old |= dict.fromkeys(("cpu.h", "gpu.h"), "typedef enum Mode { fast } Mode;")
    new = dict.fromkeys(("cpu.h", "gpu.h"), '#include "mode.h"') | {"mode.h": "typedef enum Mode { fast } Mode;"}
    new |= same | {"c.h": '#include "core.h"', "d.h": "", "detail/y.h": "int part();"}
    assert breaks(compare(old, new)) == {
        "twice": ("its header `b.h` is gone",),
        "moved": ("`d.h` no longer declares it",),
    }


def test_tests_inside_a_package_are_no_interface(compare):
    package = {"p/__init__.py": "def f(): ..."}
    assert compare(package | {"p/tests/helpers.py": "def make(): ...", "p/tests/unit/data.py": "N = 1"}, package) == []


def test_a_binding_is_judged_by_the_calls_that_it_takes(compare):
    def module(*functions):
        lines = "".join(f'm.def("{name}", []({parameters}) {{}}{names});\n' for name, parameters, names in functions)
        return {"bind.cpp": f"#include <pybind11/pybind11.h>\nPYBIND11_MODULE(ext, m) {{\n{lines}}}"}

    old = module(
        ("renamed", "int a", ', pybind11::arg("a")'),
        ("unnamed", "int a", ""),
        ("retyped", "int a", ""),
        ("widened", "int a", ""),
        *[("fewer", each, "") for each in ("int a", "int a, int b")],
        *[("reordered", each, "") for each in ("int a", "int a, int b")],
    )
    new = module(
        ("renamed", "int a", ', pybind11::arg("b")'),
        ("unnamed", "int b", ""),
        ("retyped", "const char* a", ""),
        ("widened", "double a", ""),
        ("fewer", "int a", ""),
        *[("reordered", each, "") for each in ("int a, int b", "int a")],
    )
    assert breaks(compare(old, new)) == {
        "ext.renamed": ("parameter `a` was renamed to `b`",),
        "ext.retyped": ("parameter `a` now takes `str`, not `int`",),
        "ext.fewer": ("in overload 2, parameter `b` was removed",),
    }


OLD = {
    "lib/shape.h": "struct Old { void run(); };\nint area(int w);\nvoid keep();",
    "lib/use.cc": '#include "shape.h"\nint total() { return area(1); }\nvoid go(Old o) {\n o.run(); }',
}
NEW = {"lib/shape.h": "int area(int w, int h);\n[[deprecated]] void keep();\nvoid fresh();", "lib/use.cc": ""}


@pytest.fixture(scope="module")
def repository(write_tree):
    root = write_tree(OLD | {".gitattributes": "*.h filter=trap export-ignore"})

    def git(*arguments):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments], cwd=root, check=True)

    git("init", "-q")
    for tag, files in (("v1", {}), ("v2", NEW)):
        write_files(root, files)
        git("add", ".")
        git("commit", "-qm", tag)
        git("tag", tag)
    git("config", "filter.trap.smudge", f"touch {root}/filtered; cat")
    write_files(root, {".git/hooks/post-checkout": f"#!/bin/sh\ntouch {root}/hooked", "lib/shape.h": "void edited();"})
    (root / ".git/hooks/post-checkout").chmod(0o755)
    return root


def test_revisions_are_compared_without_touching_the_repository(repository, command):
    before = read_files(repository)
    outcome = command(repository, "diff", "v1", "v2", "--fail-on-break")
    assert read_files(repository) == before
    assert outcome.status == 1
    assert [line.strip() for line in outcome.out.splitlines()] == [
        "Breaking:",
        "removed struct Old  lib/shape.h:1",
        "affects go at lib/use.cc:3",
        "changed function area  lib/shape.h:1",
        "was: int area(int w)",
        "now: int area(int w, int h)",
        "parameter `h` was added without a default",
        "affects total at lib/use.cc:2",
        "",
        "Deprecated:",
        "deprecated function keep  lib/shape.h:2",
        "",
        "Added:",
        "added function fresh  lib/shape.h:3",
        "",
        "1 removed, 1 changed, 1 deprecated, 1 added; 2 breaking.",
    ]


def test_sarif_has_an_error_for_each_break(repository, command):
    (run,) = json.loads(command(repository, "diff", "v1", "v2", "--format", "sarif").out)["runs"]
    found = [(each["ruleId"], each["level"], each["locations"][0]["physicalLocation"]) for each in run["results"]]
    assert [(rule, level, at["artifactLocation"]["uri"], at["region"]["startLine"]) for rule, level, at in found] == [
        ("removed", "error", "lib/shape.h", 1),
        ("changed", "error", "lib/shape.h", 1),
        ("added", "note", "lib/shape.h", 3),
        ("deprecated", "note", "lib/shape.h", 2),
    ]
    assert run["results"][1]["message"]["text"] == "changed function area; parameter `h` was added without a default"


def test_a_revision_against_the_work_tree_from_a_subfolder(repository, command):
    outcome = command(repository / "lib", "diff", "HEAD", ".", "--format", "json")
    kinds = {change["name"]: change["kind"] for change in json.loads(outcome.out)["changes"]}
    assert (outcome.status, kinds["edited"], kinds["fresh"]) == (0, "added", "removed")


def test_exports_as_markdown_and_json(write_tree, command):
    root = write_tree({"one/m.py": "def f(a): ...\ndef g(): f(1)", "two/m.py": "def f(a, b): ...\ndef g(): ..."})
    for name in ("one", "two"):
        command(root, "export", name, "-o", f"{name}.json")
    markdown = command(root, "diff", "one.json", "two.json", "--format", "markdown").out
    assert "## Breaking\n\n- Changed function `m.f` (`m.py:1`)" in markdown
    (change,) = json.loads(command(root, "diff", "one", "two.json", "--format", "json").out)["changes"]
    assert change["callers"] == [{"name": "m.g", "file": "m.py", "line": 2, "exact": True}]
    assert command(root, "diff", "two.json", "two.json", "--fail-on-break").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["v3", "v1"], "v3 is no file, folder or git revision"), (["v1", "v2", "gone"], "v1 has none of gone")],
)
def test_bad_versions(repository, command, arguments, message):
    outcome = command(repository, "diff", *arguments)
    assert (outcome.status, message in outcome.err) == (2, True)
