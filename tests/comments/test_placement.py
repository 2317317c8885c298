"""Which symbol a comment reaches, and what is said of one that reaches none."""

import pytest

from docgen.model.diagnostics import CommentCounts
from docgen.render.prose import to_text
from tests.comments.reading import doc_of, id_of, links, warnings

PLACED = {
    "pool.h": """\
        /* Copyright 2030 Some Authors
         *
         * Licensed under the Apache License, Version 2.0. You may obtain a copy at
         *
         *     http://www.apache.org/licenses/LICENSE-2.0
         *
         * Unless required by law, it comes WITHOUT WARRANTIES. See the License for the
         * specific language.
         */
        /// Helpers for memory.

        //! [whole]
        namespace mem {
        /// Sizes

        /// Rounds up.
        int align(int size,   ///< [in] The raw size.
                  int (*rule)(int size), ///< How to round.
                  int step = 4); ///< The step.

        template <class T, //!< The element.
                  /** How many. */ int N>
        struct Ring {
          template <class U>
          /** Converts. */
          U as();
          /** Either one. */
          union { int whole; char parts[4]; };
        };

        inline void drain() {
          /// First the old ones.
          /// @todo Lock.
        }

        /// The word size.
        #if defined(WIDE)
        #include <stdint.h>
        #define WORD 8
        #else  // narrow
        #define WORD 4
        #endif

        #define GETTER(field, what) \\
          /** Gives the what
           *  of get_##field. */ \\
          int get_##field(); \\
          int peek_##field();
        #ifdef FOR_READERS
        #define UNARY(name, what) \\
          /** Gives the what. */ \\
          template <class T> \\
          Ring<T, 1> \\
          name(T x);
        #else
        #define UNARY(name, what) template <class T> Ring<T, 1> name(T x) { return {}; }
        #endif
        #define PLAIN(name) /** Gives name. */ int name() const;
        UNARY(root, square root COMMA roughly)
        #define DIAG_OFF(number)
        /// Wraps.

        #if defined(_MSC_VER)
        DIAG_OFF(4702)  // unreachable code
        #endif
        struct Wrapper {
          PLAIN(depth)
          /// Prints it.
          friend Absent operator<<(Absent, const Wrapper &);
        };
        #define NOT_ON_GPU /** @warning Host only. */
        struct Stats {
          GETTER(hits, number of hits)
          /// Resets all.
          NOT_ON_GPU
          /// Counters start again.
          void reset();
          /// Empties it.
          NOT_ON_GPU
          ///
          void clear();
          //@{
          /// Moves on.
          void step(int);
          void step(long);
          //@}
          void last();
        };
        struct Base {
          /// Runs once.
          virtual void run();
          /// Stops.
          virtual void stop();
          /// Waits.
          virtual void wait();
        };
        struct Derived : Base {
          /// The following implement Base.
          void run() override;
          /// @note Not at once.
          void stop() override;
          /// Spins.
          void wait() override;
        };
        }
    """,
    "other.h": """\
        //! Turns checks on.
        /*! @def MEM_CHECKS
         *  Define it yourself. */

        namespace mem {
        /** @class Source source.h <mem/source.h>
         *  What a source must offer. */

        inline namespace v2 {
        template <class T> struct Box {
          /// Any size.
          int size();
        };
        template <> struct Box<unsigned int> {
          /// Packed size.
          int size();
          /// Whether it is full.
          operator bool() const;
        };
        }
        typedef Box<unsigned> Bits;
        }
        /// @copydoc mem::Bits::size
        void packed();
        /// @copydoc mem::Box<char>::size
        void plain();
        /// @copydoc mem::Box<unsigned>::operator bool() const
        void full();
        void put(int);
        void put(const char *text);
        /** @overload void put(char const *)
         *  Copies it. */
    """,
    "shapes.c": """\
        typedef struct shape_s { int id; } shape;
        /** A circle. @extends shape */
        typedef struct { shape base; } circle;
        /** Draws it. @memberof shape @qualifier "thread-safe" */
        void shape_draw(shape *self);
        /** Like shape::shape_draw. */
        void draw_all(void);
    """,
}


@pytest.fixture(scope="module")
def placed(analyse):
    return analyse(PLACED, share_group_comments=True, documentation_defines=("COMMA=,",))


@pytest.mark.parametrize(
    ("name", "number", "brief", "text"),
    [
        ("mem", 0, "", ""),
        (
            "mem::align",
            0,
            "Rounds up.",
            "Rounds up.|Parameters:|size: The raw size.|rule: How to round.|step: The step.|Sizes",
        ),
        ("mem::Ring", 0, "", "Template parameters:|T: The element.|N: How many."),
        ("mem::Ring::as", 0, "Converts.", "Converts."),
        ("mem::Ring::parts", 0, "", "Either one."),
        ("mem::drain", 0, "", "First the old ones.|Todo:|Lock."),
        ("WORD", 0, "The word size.", "The word size."),
        ("WORD", 1, "The word size.", "The word size."),
        ("mem::Stats::get_hits", 0, "Gives the number of hits of get_hits.", "Gives the number of hits of get_hits."),
        ("mem::Stats::peek_hits", 0, "", ""),
        ("mem::Stats::reset", 0, "Resets all.", "Resets all.|Warning:|Host only.|Counters start again."),
        ("mem::Stats::clear", 0, "Empties it.", "Empties it.|Warning:|Host only."),
        ("mem::root", 0, "Gives the square root , roughly.", "Gives the square root , roughly."),
        ("mem::Wrapper", 0, "Wraps.", "Wraps."),
        ("mem::Wrapper::depth", 0, "Gives depth.", "Gives depth."),
        ("mem::operator<<", 0, "Prints it.", "Prints it."),
        ("mem::Stats::step", 1, "Moves on.", "Moves on."),
        ("mem::Stats::last", 0, "", ""),
        ("mem::Derived::run", 0, "Runs once.", "Runs once.|The following implement Base."),
        ("mem::Derived::stop", 0, "Stops.", "Stops.|Note:|Not at once."),
        ("mem::Derived::wait", 0, "Spins.", "Spins."),
        ("MEM_CHECKS", 0, "Turns checks on.", "Turns checks on.|Define it yourself."),
        ("mem::Source", 0, "What a source must offer.", "What a source must offer."),
        ("packed", 0, "Packed size.", "Packed size."),
        ("plain", 0, "Any size.", "Any size."),
        ("full", 0, "Whether it is full.", "Whether it is full."),
        ("put", 0, "", ""),
    ],
)
def test_a_comment_reaches_its_symbol(placed, name, number, brief, text):
    assert to_text(doc_of(placed, name, number).body).replace("\n", "|") == text
    assert (
        to_text(doc_of(placed, name, number).brief) == to_text(placed.docs.brief(id_of(placed, name, number))) == brief
    )


def test_comments_declare_what_the_code_cannot(placed):
    shape = id_of(placed, "shape_s")
    assert [base.target for base in placed.index.named("circle")[0].bases] == [shape]
    draw = placed.index.named("shape_draw")[0]
    assert (draw.parent, draw.labels) == (shape, ["thread-safe"])
    assert links(placed, doc_of(placed, "draw_all")) == {"shape::shape_draw": "shape_draw:5"}
    assert placed.index.named("mem::Source")[0].labels == ["documentation only"]
    assert placed.docs.header(id_of(placed, "mem::Source")) == "<mem/source.h>"
    assert to_text(doc_of(placed, "put", 1).body).endswith("Copies it.")
    assert to_text(placed.docs.of_file("pool.h").body) == "Helpers for memory."
    assert warnings(placed) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_overview_under_the_licence_describes_the_file_and_its_class(analyse, line_end):
    notice = "// Copyright (c) 2030 The Authors. All rights reserved.\n// See the LICENSE file.\n"
    files = {
        "write_log.h": notice
        + "//\n// A log keeps all the writes.\n\n#pragma once\nstruct Entry {};\nclass WriteLog {};\n",
        "parts.h": notice + "// A Part is one piece of many.\n\nstruct Part {};\nstruct Other {};\n",
        "bare.h": notice + "\n// Holds one.\nstruct Bare {};\n",
    }
    analysis = analyse({name: text.replace("\n", line_end).encode() for name, text in files.items()})
    briefs = [to_text(doc_of(analysis, name).brief) for name in ("WriteLog", "Entry", "Part", "Other", "Bare")]
    assert briefs == ["A log keeps all the writes.", "", "A Part is one piece of many.", "", "Holds one."]
    assert [to_text(analysis.docs.of_file(name).body) for name in ("write_log.h", "bare.h")] == [briefs[0], ""]


UNPLACED = """\
/// Shown.
struct A {
  /// Of a friend.
  friend class B;
  /// Of old code.
  // void old();

  /// Shown too.
  void f();
 private:
  /// Hidden by access.
  int x;
  /// At the end.
};
/// @cond
/// Hidden by a condition.
void g();
/// @endcond
#if 0
/// Hidden by the preprocessor.
void h();
#endif
#define NOTHING(x)
/// Of a macro's use.
NOTHING(1);
/** @fn void absent()
 *  Of nothing. */
"""


def test_every_comment_is_shown_hidden_or_reported(write_tree, command):
    root = write_tree({"a.h": UNPLACED})
    check = command(root, "check", "--ignore", "undocumented")
    assert check.status == 0
    assert [line.replace("warning: this comment is on no page: ", "") for line in check.out.split("\n")[:5]] == [
        "a.h:3: a friend declaration has no entry of its own [unplaced-comment]",
        "a.h:5: another comment follows it, and no declaration [unplaced-comment]",
        "a.h:13: no declaration follows it [unplaced-comment]",
        "a.h:24: the macro below it declares nothing that docgen can see [unplaced-comment]",
        "a.h:26: warning: @fn void absent(): nothing has this name [unplaced-comment]",
    ]
    counts = str(CommentCounts(shown=2, hidden=3, reported=5))
    assert counts.startswith("10 documentation comments: 2 shown, 3 hidden on purpose, 5 on no page")
    assert counts in command(root, "doctor").out


def test_the_build_says_what_became_of_the_comments(write_tree, command):
    root = write_tree({"a.h": "/// One.\nint one;\n/// @internal Two.\nint two;\nstruct A {\n/// Lost.\n};"})
    for _ in ("cold", "warm"):
        assert "3 documentation comments: 1 shown, 1 hidden on purpose, 1 on no page" in command(root, "build").out


def test_comments_in_lists_and_beside_other_statements(analyse):
    header = """\
        #define SHAPES(X) X(disc) /**< Round. */ \\
          X(bar) /**< Long. */
        #define AS_NAME(name) name,
        enum Shape { SHAPES(AS_NAME) };
        /** Handy. */ using namespace std;
        int unrelated;
    """
    analysis = analyse({"a.hpp": header, "geo.cppm": "/// Geometry.\nexport module geo;\nexport int area();"})
    texts = [to_text(doc_of(analysis, name).body) for name in ("disc", "bar", "SHAPES", "unrelated")]
    assert texts == ["Round.", "Long.", "", ""]
    assert [found.partition(": ")[0] for found in warnings(analysis)] == ["a.hpp:5"]
    assert to_text(analysis.docs.of_file("geo.cppm").body) == "Geometry."


def test_a_macro_gives_all_its_comments_and_none_of_an_earlier_definition(analyse):
    header = """\
        #define ALIAS(n) /** Old. */ typedef int Int##n;
        ALIAS(1)
        #undef ALIAS
        #define ALIAS(n) /** New. */ /** @since 2 */ typedef long Int##n;
        ALIAS(2)
    """
    analysis = analyse({"a.hpp": header})
    assert [to_text(doc_of(analysis, name).body) for name in ("Int1", "Int2")] == ["Old.", "New.\nSince:\n2"]
