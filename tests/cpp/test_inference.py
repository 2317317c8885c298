"""Flags without configuration."""

import os

PORT = {
    "port/port.h": """
        #pragma once
        #if defined(APP_ON_PHONE)
        #include "port/phone.h"
        #elif defined(APP_ON_DESK)
        #include "port/desk.h"
        #endif
    """,
    "port/phone.h": "#pragma once\nstruct Screen {};",
    "port/desk.h": "#pragma once\nstruct Mutex { void lock(); };",
    "main.cpp": '#include "port/port.h"\nvoid work(Mutex& mutex) { mutex.lock(); }',
}


def test_the_build_macro_that_leaves_the_fewest_errors_is_chosen(holds):
    analysis = holds(PORT, "ref work -> Mutex::lock\nsymbol Screen struct")
    assert analysis.diagnostics() == []


def test_each_part_of_a_tree_gets_its_own_header_of_one_name(holds):
    files = {}
    for part in ("client", "server"):
        files[f"{part}/include/config.h"] = f"#pragma once\nnamespace {part} {{ int port(); }}\nusing {part}::port;"
        files[f"{part}/src/main.cpp"] = f'#include "config.h"\nint start_{part}() {{ return port(); }}'
    holds(
        files,
        """
        ref start_client -> client::port
        ref start_server -> server::port
        noref start_server -> client::port
        includes server/src/main.cpp -> server/include/config.h
        """,
    )


def test_a_root_does_not_hide_a_standard_header(holds):
    files = {
        "lib/limits.h": "#pragma once\nint own_limit();",
        "lib/clock.h": "#pragma once\nint ticks(int);",
        "app/main.c": "#include <limits.h>\n#include <clock.h>\nint main(void) { return ticks(INT_MAX); }",
    }
    assert holds(files, "ref main -> ticks\nnoincludes app/main.c -> lib/limits.h").diagnostics() == []


def test_headers_beside_the_documented_folder_are_read_and_not_documented(holds, write_tree):
    root = write_tree(
        {
            "CMakeLists.txt": "",
            "vendor/tiny/box.h": "#pragma once\ntemplate <class T> struct Box { T* operator->(); };",
            "src/a.cpp": "#include <tiny/box.h>\nstruct Job { void run(); };\nvoid go(Box<Job> job) { job->run(); }",
        }
    )
    assert holds(root / "src", "ref go -> Job::run\nnosymbol Box").diagnostics() == []


def test_the_language_of_a_lone_header_and_the_standard(holds):
    files = {
        "c/api.h": "int renew(int new, int class);",
        "c/other.c": "int other;",
        "cpp/api.h": "namespace n { template <class T> concept Small = sizeof(T) < 4; }",
    }
    analysis = holds(files, "symbol renew function\nsymbol n::Small concept")
    assert analysis.diagnostics() == []
    assert [file.language for file in analysis.index.files()] == ["c", "c", "cpp"]


def test_includes_as_windows_users_write_them(holds):
    files = {"Core/Types.h": "int width();", "a.cpp": '#include "core\\types.H"\nint f() { return width(); }'}
    assert holds(files, "ref f -> width\nincludes a.cpp -> Core/Types.h").diagnostics() == []


def test_a_header_behind_a_link_is_one_file(holds, write_tree):
    root = write_tree(
        {"real/a.h": "#pragma once\nint one();", "b.cpp": '#include "alias/a.h"\nint f() { return one(); }'}
    )
    (root / "alias").symlink_to("real")
    holds(root, "count one 1\nref f -> one")


def test_a_named_pipe_and_a_runaway_macro_cost_only_themselves(holds, write_tree):
    doubling = "".join(f"#define M{level} M{level - 1} + M{level - 1}\n" for level in range(1, 60))
    root = write_tree(
        {
            "pipe.c": '#include "stream.h"\nint one(void); int f(void) { return one(); }',
            "grow.c": f"#define M0 1\n{doubling}int two(void); int g(void) {{ return two() + M59; }}",
        }
    )
    os.mkfifo(root / "stream.h")
    holds(root, "ref f -> one\nref g -> two\ndiagnostic pipe.c 'no regular file'\ndiagnostic grow.c 'not expanded'")


def test_doctor_names_what_was_inferred_and_what_is_missing(command, write_tree):
    root = write_tree(PORT | {"gui/view.cpp": '#include <kit/view.h>\n#include "port/port.h"\nkit::View one, two;'})
    outcome = command(root, "doctor")
    assert outcome.status == 0
    assert "include root: ., for 3 #include lines" in outcome.out
    assert "macro: APP_ON_DESK, for the choice at port/port.h:2" in outcome.out
    assert "kit/view.h: 1 unresolved names" in outcome.out
    assert "the folder that holds kit to include_paths" in outcome.out


def test_a_lone_header_is_cpp_unless_it_shows_signs_of_c(analyse):
    overloads = analyse({"a.h": "void f();\nvoid f(int);"}).index.symbols()
    assert [(symbol.name, symbol.language) for symbol in overloads] == [("f", "cpp"), ("f", "cpp")]
    in_c = analyse({"a.h": "typedef struct point { int class; } point;"}).index.symbols()
    assert {symbol.language for symbol in in_c} == {"c"}


def test_a_header_may_count_on_its_users_for_the_export_macro(holds):
    files = {
        "lib.h": "#define LIBAPI\nLIBAPI void init(void);",
        "native.h": "#ifdef WITH_X\n#include <absent.h>\nLIBAPI Display* display(void);\n#endif",
    }
    holds(files, "signature display 'LIBAPI Display* display(void)'\nnosymbol Display")
