"""Precompiled headers change the time of a build, never its result."""

import pytest

from docgen.frontends.cpp.plan import runner

BULK = "".join(f"int filler{number}();\n" for number in range(700))
"""Makes a header worth precompiling."""


def header(text):
    return f"#pragma once\n{text}\n{BULK}"


def units(text, names):
    return {f"{name}.cpp": text.replace("NAME", name) for name in names}


TREES = {
    "an overload that only some units see": {
        "wide.h": header("void put(long);"),
        "narrow.h": header("void put(int);"),
        **units('#include "wide.h"\nvoid NAME() { put(1); }', "ab"),
        **units('#include "wide.h"\n#include "narrow.h"\nvoid NAME() { put(1); }', "cd"),
    },
    "a header that another configures": {
        "config.h": "#pragma once\n#define WIDE\n",
        "lib.h": header("#ifdef WIDE\ntypedef long Word;\n#else\ntypedef int Word;\n#endif\nvoid put(int), put(long);"),
        **units('#include "config.h"\n#include "lib.h"\nvoid NAME() { put(Word()); }', "ab"),
        **units('#include "lib.h"\n#include "config.h"\nvoid NAME() { put(Word()); }', "cd"),
    },
    "a header that leans on its includer": {
        "one.h": "#pragma once\nstruct Key;\n",
        "two.h": "#pragma once\nstruct Key;\n",
        "lib.h": header("void put(Key*); void put(int);"),
        **units('#include "one.h"\n#include "lib.h"\nvoid NAME(Key* key) { put(key); }', "a"),
        **units('#include "two.h"\n#include "lib.h"\nvoid NAME(Key* key) { put(key); }', "b"),
    },
    "a chain of headers that is too long for one chain of precompiled ones": {
        **{f"h{depth}.h": header(f"void put(char (*)[{depth + 1}]); void step{depth}();") for depth in range(11)},
        **{
            f"{name}{depth}.cpp": "".join(f'#include "h{each}.h"\n' for each in range(depth + 1))
            + f"void {name}{depth}() {{ step0(); step{depth}(); }}"
            for depth in range(11)
            for name in "ab"
        },
    },
    "names that are numbered by __COUNTER__": {
        "test.h": header(
            "#define JOIN(a, b) a##b\n#define NUMBERED(n) JOIN(case_, n)\n#define CASE void NUMBERED(__COUNTER__)()\n"
            "void put(int);\nCASE;"
        ),
        **units('#include "test.h"\nnamespace NAME { CASE { put(1); } }', "ab"),
    },
    "a defaulted method that only a unit calls": {
        "box.h": header("struct Box { int size; Box& operator=(const Box&) = default; };"),
        **units('#include "box.h"\nvoid NAME(Box one, Box two) { one = two; }', "ab"),
    },
    "names that the standard library also has": {
        **units("#include <cstdio>\nvoid NAME() {}", "ab"),
        "c.cpp": "enum Token { EOF };\nvoid put(Token); void put(int);\nvoid c() { put(EOF); }",
    },
}


@pytest.mark.parametrize("files", TREES.values(), ids=TREES)
def test_shared_and_alone_agree(analyse, files, monkeypatch):
    saved, submit = [], runner.Runner._submit
    monkeypatch.setattr(runner.Runner, "_submit", lambda *given: (saved.append(given[2].save_as), submit(*given)))

    def result(**settings):
        saved.clear()
        analysis = analyse(files, **settings)
        assert analysis.diagnostics() == []
        return [analysis.index.references_in(file.path) for file in analysis.index.files()], any(saved)

    shared, alone = result(), result(shared_headers=False)
    assert (shared[1], alone[1]) == (True, False)
    assert shared[0] == alone[0]
    assert any(shared[0])
