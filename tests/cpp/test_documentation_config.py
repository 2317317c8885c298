"""The API that a library shows its documentation tool alone."""

import pytest

from docgen.frontends.cpp.text.macro_expansion import expand_text, read_definition
from docgen.frontends.cpp.text.partial_conditions import without_macros

LIBRARY = {
    "lib.h": """
        #define LIB_INLINE inline __attribute__((always_inline))
        #define LIB_RESULT(x) typename result<x>::type
        #define LIB_NOEXCEPT noexcept
        #ifdef LIB_DOXYGEN
        #define LIB_IF(condition, type) type
        #else
        #define LIB_IF(condition, type) typename result<type>::real_##type
        #endif
        template <class T> struct result { using type = T; using real_int = T; };
        struct View {};
        template <class D> struct Dense { double sum() const; };
        template <class D> struct base_of { using type = Dense<D>; };
        void helper();

        /// Owns its coefficients.
        template <class D>
        #ifdef LIB_DOXYGEN
        class Plain : public Dense<D>
        #else
        class Plain : public base_of<D>::type
        #endif
        {
        public:
          LIB_INLINE LIB_RESULT(double) trace() const LIB_NOEXCEPT { return 0; }
          LIB_IF(true, int) size();

          /// A part.
          template <class N>
        #ifndef LIB_DOXYGEN
          typename result<N>::type
        #else
          View
        #endif
          part(N count) const { return count; }
        };

        struct Value
        #ifndef LIB_DOXYGEN
            : private result<int>
        #endif
        {
          /// From a truth value.
        #ifndef LIB_DOXYGEN
          template <class T> void set(T on, typename result<T>::type* = 0)
        #else
          void set(bool on)
        #endif
          { helper(); }
        #ifndef LIB_DOXYGEN
          /// Not for users.
          void secret() { helper(); }
          /// @defgroup plumbing Plumbing
        #endif
        #if defined(LIB_THREADS) || defined(LIB_DOXYGEN)
          void lock();
        #endif
        };
        """,
    "use.cpp": '#include "lib.h"\nvoid use(Value& value) { value.set(true); value.secret(); }',
}


@pytest.fixture(scope="module")
def library(analyse):
    macros = ("LIB_DOXYGEN", "LIB_INLINE=", "LIB_RESULT(x)=x")
    return analyse(LIBRARY, documentation_defines=macros, expand_macros=("LIB_NOEXCEPT",))


def the(analysis, name):
    (symbol,) = analysis.index.named(name)
    return symbol


@pytest.mark.parametrize(
    ("name", "signature"),
    [
        ("Plain", "template <class D> class Plain : public Dense<D>"),
        ("Plain::trace", "double trace() const noexcept"),
        ("Plain::size", "int size()"),
        ("Plain::part", "template <class N> View part(N count) const"),
        ("Value", "struct Value"),
        ("Value::set", "void set(bool on)"),
        ("Value::lock", "void lock()"),
    ],
)
def test_each_name_is_one_symbol_as_the_documentation_has_it(library, name, signature):
    symbol = the(library, name)
    assert symbol.declaration.text == signature
    assert symbol.condition == ("defined(LIB_THREADS)" if name == "Value::lock" else None)
    assert not library.docs.hidden(symbol.id)


def test_bases_links_members_and_comments_follow(library):
    plain, part = the(library, "Plain"), the(library, "Plain::part")
    assert [base.target for base in plain.bases] == [the(library, "Dense").id]
    assert the(library, "Value").bases == []
    assert part.parent == plain.id
    assert [piece.target for piece in part.declaration.pieces if piece.target] == [the(library, "View").id]
    assert [comment.text for comment in the(library, "Value::set").comments] == ["/// From a truth value."]


def test_what_only_the_compiler_sees_is_hidden_and_keeps_its_references(library):
    def callers(name):
        return sorted(
            library.index.symbol(use.source).name for use in library.index.references_to(the(library, name).id)
        )

    assert library.docs.hidden(the(library, "Value::secret").id)
    assert library.docs.groups() == {}
    assert (callers("helper"), callers("Value::set"), callers("Value::secret")) == (["secret", "set"], ["use"], ["use"])


def test_a_file_of_members_gives_them_to_each_class_that_includes_it(analyse):
    files = {
        "members.h": "/// A row.\nstruct Row { int at; };\nRow top() const;\n#ifdef DENSE\nvoid fill();\n#endif",
        "dense.cpp": '#define DENSE\nstruct Dense {\n#include "members.h"\n};\nstruct Band {\n#include "members.h"\n};',
        "sparse.cpp": 'struct Sparse {\n#include "members.h"\n#include "more.txt"\n};',
        "more.txt": "void more();",
    }
    analysis = analyse(files)
    for name in ("Dense", "Band", "Sparse"):
        top, row = the(analysis, f"{name}::top"), the(analysis, f"{name}::Row")
        assert top.parent == row.parent == the(analysis, name).id
        assert the(analysis, f"{name}::Row::at").parent == row.id
        assert [piece.target for piece in top.declaration.pieces if piece.target] == [row.id]
        assert [comment.text for comment in row.comments] == ["/// A row."]
    assert not analysis.index.named("Sparse::fill")
    assert [str(item) for item in analysis.index.diagnostics] == [
        "sparse.cpp:3: note: more.txt is no documented file, so Sparse lacks its members: add it to the sources"
    ]


@pytest.mark.parametrize(
    ("condition", "left"),
    [
        ("!defined(DOC)", True),
        ("defined(DOC) && A", False),
        ("(A > 1 || DOC) && f(B || C) && !defined(DOC)", "A > 1 && f(B || C)"),
        ("!(defined(DOC) || defined(A))", "!defined(A)"),
    ],
)
def test_a_condition_loses_the_macros_that_are_known(condition, left):
    assert without_macros(condition, {"DOC": None}) == left


def test_macros_expand_as_in_a_preprocessor():
    definitions = [
        "ID(x)=x",
        "RESULT(c, t)=ID t",
        "CAT(a,b)=a ## b",
        "ALL(...)=f(__VA_ARGS__)",
        "SELF=SELF*",
        "NO=",
        "WRAP(x)=CAT(x, _)",
    ]
    macros = dict(map(read_definition, definitions))
    text = 'NO RESULT((a, b), (T&)) CAT(x, _y) ALL(1, (2, 3)) SELF ID "NO" ID(ID(z)) WRAP(CAT(a, b))'
    assert expand_text(text, macros) == ' T& x_y f(1, (2, 3)) SELF* ID "NO" z ab_'
    assert expand_text("a CAT(, b) ID(CAT)(c, d)", macros) == "a b cd"
    assert expand_text("M0", dict(read_definition(f"M{n}=M{n + 1} M{n + 1}") for n in range(30))) is None
    assert expand_text("ID(" * 500 + ")" * 500, macros) is None


def test_a_specialisation_with_two_heads_is_one_class(analyse):
    source = """
        template <class T> struct Map {};
        template <class T, int N> struct Sparse {};
        /// For sparse data.
        #ifndef LIB_DOXYGEN
        template <class T, int N> struct Map<Sparse<T, N>>
        #else
        template <class SparseType> struct Map<SparseType>
        #endif
        {
          int rows();
        #include "members.h"
        #ifndef LIB_DOXYGEN
        };
        struct Further {
        #endif
        };
    """
    members = (
        "int cols();\n#ifdef LIB_DOXYGEN\n/// Adds.\nfriend Sum<Map> operator+(int, Map);\nSum<Map> sum();\n#endif\n"
    )
    files = {"a.h": f"namespace lib {{{source}}}", "members.h": members + "friend void swap(Map&) {}"}
    analysis = analyse(files, documentation_defines=("LIB_DOXYGEN",))
    (record,) = (each for each in analysis.index.symbols() if each.name.startswith("Map<"))
    assert (record.name, record.hidden, len(record.comments)) == ("Map<SparseType>", False, 1)
    members = [each.qualified_name for each in analysis.index.children(record.id)]
    assert members == [f"lib::Map<SparseType>::{name}" for name in ("rows", "cols", "sum")]
    assert [analysis.index.symbol(id).name for id in record.friends] == ["swap"]
    assert len(analysis.index.named("lib::operator+")[0].comments) == 1


def test_a_friend_stands_for_the_one_that_a_macro_makes(analyse):
    source = """
        #define NEGATE friend int operator-(int, const Grid&) { return 0; }
        struct Grid {
        #ifndef LIB_DOXYGEN
          NEGATE
        #else
          /// Subtracts.
          friend Difference operator-(int, const Grid&);
        #endif
        };
    """
    (friend,) = analyse({"a.hpp": source}, documentation_defines=("LIB_DOXYGEN",)).index.named("operator-")
    assert (friend.hidden, friend.declaration.type.text) == (False, "Difference")
