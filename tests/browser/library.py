"""A library with a README, guides, internal code and tests, for the tests that read a site as a newcomer would."""

LONG_CONDITION = " || ".join(f"defined(STORE_TARGET_NUMBER_{n})" for n in range(20))
LONG_NAME = "compact_every_level_below_the_newest_manifest_and_rewrite_its_tables"
CELL = "Supported_configuration_" + "w" * 28
OPENING = "Store keeps ordered keys on disk, and finds each of them again in a few reads of one file or of another."
FILLER = "\n\n".join(f"## Part {n}\n\n" + "Each part has many words about building. " * 12 for n in range(9))

FILES = {
    "README.md": f"{OPENING}\n\n{FILLER}",
    "Doxyfile": """
        PROJECT_NAME = Store
        INPUT = README.md doc/usage.dox doc/operators.dox doc include src tests python
        RECURSIVE = YES
        EXTRACT_ALL = YES
        EXTRACT_STATIC = YES
        SOURCE_BROWSER = YES
        INLINE_SOURCES = YES
        REFERENCED_BY_RELATION = YES
        HAVE_DOT = YES
        CALL_GRAPH = YES
    """,
    "doc/usage.dox": """
        /** @page usage Usage
        Open a store first, as of version 2.4.1. Go on to @subpage writing, then @subpage reading.
        @code
        #include <store/store.h>
        return open("keys", 7);  // Or make it.
        @endcode
        @snippet absent.cpp opening */
        /** @page reading Reading */
        /** @page writing Writing */
    """,
    "doc/operators.dox": "/** @page operators Operators\n<table><tr>"
    + "".join(f"<th>Column {n}</th>" for n in range(6))
    + "".join(f"</tr>\n<tr><td>Operator{row}</td>" + f"<td>{CELL}</td>" * 5 for row in range(60))
    + "</tr></table> */",
    "doc/internals.md": "## Files\n\nLogs and tables.\n\n## Levels\n\nSeven.\n",
    "include/store/key.h": """
        /** @file
         * A run of bytes. */
        #pragma once
        namespace store {
        /// A run of bytes.
        struct Key { int size; };
        }
        namespace std {
        template <class T> struct hash;
        template <> struct hash<store::Key> {};
        }
    """,
    "include/store/store.h": f"""
        #pragma once
        #include "store/key.h"
        #include "store/detail/matrix.h"
        #ifndef STORE_CHECKED
        #define STORE_ASSERT(x)
        #else
        /// Stops the program unless the condition holds.
        #define STORE_ASSERT(x) store::check(x)
        #endif
        namespace store {{
        /** @defgroup checks Checks */
        /** Fails if false. @ingroup checks */
        void check(bool holds);
        void make_fake_key();
        /// Walks over keys.
        class Cursor {{ public: virtual ~Cursor(); }};
        /// An ordered map on disk.
        class Database {{
        public:
            /// Sets a value.
            void put(const Key& key, const Key& value);
            /// Sets a flag.
            void put(const Key& key, bool flag);
            /// Starts a walk. Callers must delete the result when they are done.
            Cursor* walk();
            static const volatile unsigned long long int* {LONG_NAME}();
        #if {LONG_CONDITION}
            void tune();
        #endif
        private:
            void make_room();
            class Snapshot : public Cursor {{}};
        }};
        #ifdef STORE_THREADS
        /// Shares a database. Ask the Key manager for a Cursor.
        class Pool {{ public: void lend(); void take(); }};
        #endif
        }}
    """,
    "include/store/detail/matrix.h": "#pragma once\nnamespace store { struct Matrix {}; }",
    "src/store.cpp": '#include "store/store.h"\nnamespace store {\nstruct Block : Cursor { Key key; };\n'
    + "namespace { struct Writer {}; }\nvoid check(bool) {}\nvoid flush() { check(true); }\n"
    + "void Database::put(const Key&, bool) {\n"
    + "    STORE_ASSERT(true);\n" * 9
    + "    flush();\n}\n"
    + f"// {'A long remark. ' * 20}\n"
    + "".join(f"void step{n}(Database& base) {{ base.walk(); }}\n" for n in range(120))
    + "void sweep() {\n"
    + "    flush();\n" * 40
    + "    check(false);\n}\n}\n",
    "src/scan.cu": "/// Looks at each key.\n__global__ void scan(int* keys) {}\n"
    "void scan_all(int* keys) { scan<<<1, 32>>>(keys); }",
    "src/log.cpp": '#include "store/key.h"\nnamespace store { namespace { struct Writer { Key key; }; } }',
    **{f"src/parts/part{n}.cpp": '#include "store/store.h"\n' for n in range(18)},
    "tests/store_test.cpp": """
        #include <gtest/gtest.h>
        #include "store/store.h"
        namespace store { struct AFakeCursor : Cursor { Key key; }; }
        TEST(Database, PutsAFlag) {
            store::Database base;
            base.put(store::Key(), true);
        }
    """,
    "python/pystore/__init__.py": '"""The store from Python."""\nfrom ._core import Table\n__all__ = ["Table"]',
    "python/pystore/_core.py": 'class Table:\n    """Rows by key."""',
}
