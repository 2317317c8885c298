"""A header that the build would make is read from its template."""

import pytest

FILLER = "".join(f"extern int filler{number};\n" for number in range(600))
TEMPLATE = """
    #pragma once
    #include "real.h"
    #cmakedefine HAVE_ZIP /* a remark
       that goes on */
    #mesondefine HAVE_TAR
    #cmakedefine01 USE_FAST
    #define MAJOR @PROJECT_VERSION_MAJOR@
    #define NAME "${PROJECT_NAME}"
    #define ENABLED() @ENABLED@
    @MORE_INCLUDES@
    #define JOIN(a, b) a##_##b
    struct Settings { int level; };
"""
FILES = {
    "inc/real.h": "#pragma once\nint real(int);\nint real(const char*);",
    "lib.h": f'#pragma once\n#include "config.h"\n{FILLER}',
    "a.cpp": """
        #include "lib.h"
        #include "config.h"
        int JOIN(make, box)(Settings) { return real(MAJOR + USE_FAST); }
        int named() { return real(NAME); }
        #ifdef HAVE_ZIP
        int zip() { return named(); }
        #endif
        #if USE_FAST
        int fast() { return named(); }
        #elif ENABLED()
        int enabled() { return named(); }
        #endif
    """,
    "b.cpp": '#include "lib.h"\nint b() { return real(1); }',
}


@pytest.mark.parametrize("place", ["config.h.in", "cmake/config.h.cmake", "cmake/config.h.cmake.in"])
@pytest.mark.parametrize("shared_headers", [True, False])
def test_the_template_gives_its_macros_and_includes(holds, place, shared_headers):
    analysis = holds(
        {**FILES, place: TEMPLATE},
        """
        ref make_box -> real@inc/real.h:2
        ref named -> real@inc/real.h:3
        ref b -> real@inc/real.h:2
        ref zip -> named
        ref fast -> named
        ref enabled -> named
        count Settings 0
        """,
        shared_headers=shared_headers,
    )
    said = {(each.severity, each.message) for each in analysis.diagnostics()}
    assert said == {("note", f"config.h is made by the build; {place} is read instead")}


def test_the_header_itself_comes_before_its_template(holds):
    files = {
        "config.h.in": "#define PICK from_template",
        "generated/config.h": "#define PICK from_header",
        "a.c": '#include "config.h"\nvoid from_template(void);\nvoid from_header(void);\nvoid f(void) { PICK(); }',
    }
    holds(files, "ref f -> from_header\nnoref f -> from_template")
