"""A unit that defeats Clang costs only itself."""

import os

import pytest

from docgen.config import Settings
from docgen.pipeline import analyse
from docgen.runtime.run import RunOptions
from tests.support.expectations import unmet

ENDLESS_MACRO = (
    "#define A0 1 +\n" + "".join(f"#define A{n} A{n - 1} A{n - 1}\n" for n in range(1, 60)) + "int x = A59 1;"
)
ENDLESS_TEMPLATE = """
template <int N, class T> struct Fork { enum { size = Fork<N - 1, T*>::size + Fork<N - 1, T(*)()>::size }; };
template <class T> struct Fork<0, T> { enum { size = 0 }; };
char x[Fork<60, int>::size];
"""
NEIGHBOURS = {"shared.h": "int shared(void);\n", "z.cpp": '#include "shared.h"\nint z(void) { return shared(); }\n'}
NEIGHBOURS_ARE_WHOLE = "calls z -> shared\nsymbol shared@shared.h function"


@pytest.mark.parametrize(
    ("text", "limits", "cause"),
    [
        ("#pragma clang __debug crash", {}, "could not be parsed"),
        (ENDLESS_MACRO, {}, "is not expanded"),
        (ENDLESS_TEMPLATE, {"max_unit_seconds": 2}, "max_unit_seconds"),
        (ENDLESS_TEMPLATE, {"max_worker_megabytes": 250}, "max_worker_megabytes"),
        ("int x = " + "(" * 100_000 + "1" + ")" * 100_000 + ";", {}, ""),
    ],
    ids=["crash", "macro", "hang", "memory", "nesting"],
)
def test_the_unit_is_named_and_its_headers_find_another_owner(write_tree, text, limits, cause):
    root = write_tree({"a.cpp": f'#include "shared.h"\n{text}\n', **NEIGHBOURS})
    analysis = analyse(root, Settings(**limits), RunOptions(cache=False))
    assert unmet(analysis, f"diagnostic a.cpp {cause!r}\n{NEIGHBOURS_ARE_WHOLE}") == []


def test_an_included_pipe_is_not_opened(write_tree, analyse):
    root = write_tree({"a.c": '#include "pipe.h"\nint a;', **NEIGHBOURS})
    os.mkfifo(root / "pipe.h")
    assert unmet(analyse(root), f"diagnostic a.c 'no regular file'\nsymbol a variable\n{NEIGHBOURS_ARE_WHOLE}") == []


def test_a_megabyte_long_line_is_documented(build):
    site = build({"a.c": "int table[] = {" + "1000000," * 130_000 + "};\n/** After it. */\nint after;"})
    assert "After it." in (site / "api/files/a.c.html").read_text()


def test_each_limit_on_what_is_followed_is_reported(analyse):
    aliases = "".join(f"typedef T{n} T{n + 1}; " for n in range(50))
    generic = "list[" * 8 + "T" + "]" * 8
    files = {
        "types.cpp": f"struct Op {{ static void run(); }};\ntypedef Op T0; {aliases}\n"
        "template <class T> void go() { T::run(); }\nvoid all() { go<T50>(); }",
        "brackets.c": "void one(void);\nvoid f(void) { void (*p)(void) = " + "(" * 120 + "one" + ")" * 120 + "; p(); }",
        "long.c": "#if " + " || ".join(f"defined(A{n})" for n in range(100)) + "\nint kept;\n#endif",
        "variants.c": "".join(f"#if N == {n}\nint many = {n};\n#endif\n" for n in range(70)),
        "generic.py": f"from typing import TypeVar\nT = TypeVar('T')\ndef f(x: T) -> {generic}: ...\nf(f).pop()",
    }
    expected = """
        diagnostic types.cpp 'more than 40 steps'
        diagnostic brackets.c 'more than 100 deep'
        symbol kept variable
        diagnostic variants.c 'many has 70 variants'
        diagnostic generic.py 'more than 6 deep'
    """
    assert unmet(analyse(files), expected) == []
