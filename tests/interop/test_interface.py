import pytest

from docgen.project.file_roles import role_of

ROLES = {
    "test": "tests/a.c db/db_test.cc test_io.py src/test/a.h ConvTests.cpp conftest.py unittests/a.c testing/a.py "
    "benchmarks/b.cc tests/include/fixture.h pkg/tests.py",
    "example": "examples/a.c src/Samples/b.py",
    "vendored": "third_party/zlib/zlib.h deps/glad/gl.h",
    "tool": "setup.py docs/conf.py pkg/__main__.py",
    "library": "src/latest.c contest/a.h attestation.py Protest.cpp testimony.h include/gtest/gtest.h "
    "include/benchmark/benchmark.h src/click/testing.py numpy/testing/utils.py pkg/deps/graph.py",
}


@pytest.mark.parametrize("role", ROLES)
def test_the_role_of_a_file(role):
    assert {path: role_of(path) for path in ROLES[role].split()} == dict.fromkeys(ROLES[role].split(), role)


@pytest.fixture(scope="module")
def analysis(analyse):
    return analyse({
        "include/lib/db.h": """
            #include "../../util/status.h"
            namespace std { template <class T> struct hash; }
            namespace other { class Engine; }
            namespace lib {
            class Db { public: struct Rep; void open(); private: int secret; virtual void hook() = 0; };
            class Cursor;
            namespace detail { int helper(); }
            class Reader { template <class T, bool> struct Digits; template <class T> struct Digits<T, true> {}; };
            }
            #define STEP 1
            #define LIMIT 1
            #if SMALL
            #undef LIMIT
            #endif
            #undef STEP
            #define JOIN(a, b) a##b
            #define UNIQUE(line) typedef int JOIN(Check, line)
            UNIQUE(__LINE__);
            """,
        "util/status.h": "namespace lib { struct Status {}; }",
        "util/mutex.h": "namespace lib { struct Mutex {}; }",
        "lib/extra.h": "namespace lib { void extra(); }",
        "db/db.cc": """
            #include "../include/lib/db.h"
            namespace lib { struct Db::Rep { int state; }; class Cursor { public: int at; }; void Db::open() {} }
            """,
        "db/db_test.cc": "struct DbTest { int field; };",
        "examples/use.cc": "void demonstrate() {}",
        "third_party/z/z.h": "void inflate();",
        "pkg/__init__.py": "def run(): ...\ndef _hidden(): ...",
        "pkg/filters/__init__.py": "from . import tests",
        "pkg/filters/tests.py": "def is_odd(): ...",
        "pkg/app/tests.py": "def check(): ...",
        "pkg/tests/helpers.py": "def make(): ...",
    })  # fmt: skip


EXPOSURES = {
    "PUBLIC": "lib lib::Db lib::Db::open lib::Db::hook lib::Status lib::extra pkg pkg.run LIMIT "
    "pkg.filters.tests.is_odd",
    "INTERNAL": "lib::Mutex lib::Db::secret lib::Db::Rep lib::Cursor lib::Cursor::at lib::detail::helper inflate "
    "pkg._hidden STEP Check18",
    "EXAMPLE": "demonstrate",
    "TEST": "DbTest DbTest::field pkg.tests pkg.tests.helpers.make pkg.app.tests.check",
}


@pytest.mark.parametrize("exposure", EXPOSURES)
def test_the_exposure_of_a_symbol(analysis, exposure):
    names = EXPOSURES[exposure].split()
    found = {name: analysis.docs.interface.of(analysis.index.named(name)[0].id).name for name in names}
    assert found == dict.fromkeys(names, exposure)


def test_a_private_template_s_specialisation_is_internal(analysis):
    found = [each for each in analysis.index.symbols() if each.name.startswith("Digits")]
    assert [analysis.docs.interface.is_public(each.id) for each in found] == [False, False]


def test_namespaces_of_other_libraries(analysis):
    namespaces = [each for each in analysis.index.children(None) if each.kind == "namespace"]
    assert {each.name for each in namespaces if analysis.docs.interface.is_foreign(each.id)} == {"std", "other"}


@pytest.mark.parametrize(("folder", "is_public"), [("lib", False), ("util", True)])
def test_a_folder_with_the_name_of_the_library_publishes_in_place_of_src(analyse, folder, is_public):
    found = analyse({
        f"{folder}/api.h": "namespace lib { struct Api {}; } namespace util { int help(); }",
        "src/engine.h": "namespace lib { struct Engine {}; }",
    })  # fmt: skip
    assert found.docs.interface.is_public(found.index.named("lib::Api")[0].id)
    assert found.docs.interface.is_public(found.index.named("lib::Engine")[0].id) == is_public
