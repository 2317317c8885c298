"""The one reader of declarations, on its own and behind Clang."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.frontends.cpp.text.labels import labels_of
from docgen.frontends.cpp.text.reader import read_declaration
from docgen.model.symbols import Kind


def parameters(declaration):
    return [(each.name, each.type.text, each.default) for each in declaration.parameters]


def test_each_part_is_a_field():
    text = (
        "template <class T, int N = 1 << 3, class U = T> requires Small<T> [[nodiscard]] LIB_API static inline "
        "const ns::Box<T>& Outer<T>::get(int size) const&& noexcept(cheap<const T>) requires(N == 0) = delete"
    )
    read = read_declaration(text)
    assert read.text == text
    assert [(each.name, each.default) for each in read.template_parameters] == [("T", ""), ("N", "1 << 3"), ("U", "T")]
    assert (read.attributes, read.specifiers) == (["[[nodiscard]]", "LIB_API"], ["static", "inline"])
    assert (read.type.text, read.scope, read.name) == ("const ns::Box<T>&", "Outer<T>::", "get")
    assert read.qualifiers == ["const", "&&", "noexcept(cheap<const T>)", "= delete"]
    assert read.constraint == "requires Small<T> requires(N == 0)"


@pytest.mark.parametrize(
    ("text", "type_", "name"),
    [
        ("RAPID_MODE mode()", "RAPID_MODE", "mode"),
        ("LIB_EXPORT BOOL WINAPI open(void)", "BOOL", "open"),
        ("LIB_API(int) count()", "LIB_API(int)", "count"),
        ("LIB_API ::ns::Id next()", "::ns::Id", "next"),
        ("auto at(int) const -> std::pair<int, int>& override", "std::pair<int, int>&", "at"),
        ("void (*handler(int))(int)", "void (*)(int)", "handler"),
        ("int (max)(int, int)", "int", "max"),
        ("explicit operator std::function<void()>() const", "", "operator std::function<void()>"),
        ("bool operator<(Id, Id)", "bool", "operator<"),
        ("template <int N, bool = N < 3> void fill()", "void", "fill"),
        ("typedef unknown_t (*callback)(int)", "unknown_t (*)(int)", "callback"),
        ("using Row = Cell[3]", "Cell[3]", "Row"),
        ("int count GUARDED_BY(lock)", "int", "count"),
        ("int Grid::*member", "int Grid::*", "member"),
        ("enum class Level : unsigned char", "unsigned char", "Level"),
        ("class LIB_API Box<int> final : public Base", "", "Box<int>"),
        ("DB::DB(int)", "", "DB"),
        ("#define CHECK(x, ...)", "", "CHECK"),
    ],
)
def test_type_and_name_are_found_without_a_compiler(text, type_, name):
    read = read_declaration(text)
    assert (read.text, read.type.text, read.name) == (text, type_, name)


def test_a_default_value_may_hold_brackets_and_commas():
    read = read_declaration(
        'f(Map<int, int> m = {{1, 2}}, const char* s = "),(", int n = g(1, 2) << 1, Id, int (&r)[2])'
    )
    assert parameters(read) == [
        ("m", "Map<int, int>", "{{1, 2}}"),
        ("s", "const char*", '"),("'),
        ("n", "int", "g(1, 2) << 1"),
        ("", "Id", ""),
        ("r", "int (&)[2]", ""),
    ]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("const Box<const T>& a", "Box< T const > const&", True),
        ("const int n", "int", True),
        ("char* const p", "char p[]", True),
        ("unsigned long int", "long unsigned n", True),
        ("struct node* n", "node *", True),
        ("void (*done)(int code)", "void (*)(int)", True),
        ("const char* p", "char* const p", False),
        ("char** const p", "char* const* p", False),
        ("signed char", "char", False),
        ("cpu::Config", "gpu::Config", False),
    ],
)
def test_one_key_for_one_parameter_type(one, other, same):
    first, second = read_declaration(f"f({one}, {other})").parameters
    assert (first.key == second.key) is same


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("DeprecatedFlags list(bool deprecated, int n = 0)", []),
        ("kernel::Plan make(const int kernel)", []),
        ("kernel make()", []),
        ("kernel void add(global float* a)", ["kernel"]),
        ("void clear() requires(N == 0)", []),
        ("void swap() noexcept(cheap<const T>)", ["noexcept"]),
        ("auto data() noexcept(false) -> const char*", []),
        ('[[nodiscard("never deprecated")]] int size()', []),
        ("void old() __attribute__((cold, deprecated))", ["deprecated"]),
        ('LIB_DEPRECATED("why") virtual void old() const = 0', ["deprecated", "virtual", "const", "pure"]),
    ],
)
def test_labels_come_from_meaning_alone(text, labels):
    assert labels_of(read_declaration(text)) == labels


WORDS = "template < > ( ) [ ] { } :: ~ operator requires using typedef struct enum"
WORDS += ' const int A_B x * & , ; = -> : ... " \\ é'


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=16), st.sampled_from([None, *Kind]), st.sampled_from(["", "x"])
)
def test_any_text_can_be_read(words, kind, name):
    read = read_declaration(" ".join(words), kind, name)
    assert set(read.text) <= {*"".join(words), " ", "…"}


def declarations(analysis):
    return {symbol.qualified_name: symbol.declaration for symbol in analysis.index.symbols()}


def test_an_override_takes_the_same_types_and_not_their_namesakes(holds):
    source = """
        #include <absent.h>
        namespace cpu {
        struct Config {};
        struct Runner { virtual void run(Config, Ext); virtual void set(Config, Ext); };
        }
        namespace gpu {
        struct Config {};
        struct Runner : cpu::Runner { void run(Config, Ext); void set(const cpu::Config config, Ext); };
        }
    """
    expected = "nooverrides gpu::Runner::run -> cpu::Runner::run\noverrides gpu::Runner::set -> cpu::Runner::set"
    holds({"a.hpp": source}, expected)


def test_a_member_that_is_defined_outside_its_class(analyse):
    found = declarations(analyse({"a.cpp": "#include <absent.h>\nbool KJob::kill(Mode how) { return true; }"}))
    kill = found["KJob::kill"]
    assert (kill.type.text, kill.scope, kill.name, parameters(kill)) == (
        "bool",
        "KJob::",
        "kill",
        [("how", "Mode", "")],
    )


def test_an_unknown_type_is_not_taken_for_a_name(holds):
    source = """
        #include <absent.h>
        struct ops { unknown_t (*cb)(int); int (*busy)(void); };
        typedef unknown_t (CALL *done_fn)(int);
        void wipe(struct ops *o) { o->cb(0); }
    """
    expected = """
        signature ops::cb 'unknown_t (*cb)(int)'
        symbol ops::busy field
        symbol done_fn typedef
        nosymbol ops::unknown_t
        nosymbol unknown_t
        maybe wipe -> ops::cb
    """
    holds({"a.c": source}, expected)


def test_an_unknown_result_and_branches_in_the_body(holds):
    source = """
        #include <absent.h>
        void fast(); void slow();
        /// Picks a way.
        PICK_API std::pair<ext::A, ext::B<int>>
        pick() {
        #ifdef FAST
          fast();
        #else
          slow();
        #endif
        }
    """
    holds({"a.cpp": source}, "count pick 1\nbrief pick 'Picks a way'\nmaybe pick -> fast\nmaybe pick -> slow")


def test_an_old_style_definition_reads_as_a_prototype(analyse):
    found = declarations(analyse({"a.c": "int copy(to, from, n)\n  char *to, *from;\n  long n;\n{ return 0; }"}))
    assert found["copy"].text == "int copy(char *to, char *from, long n)"


def test_a_shift_in_a_default_does_not_part_a_template_from_its_definition(holds):
    files = {
        "sum.hpp": "template <int N = 1 << 3, class U = int> U sum();",
        "sum.cpp": "template <int N, class U> U sum() { return {}; }",
    }
    holds(files, "count sum 1")


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("f(int a, int b = 1)", [1, 2]),
        ("f(const char* format, ...)", [1, 2, 3]),
        ("f(Args&&... rest)", [0, 1, 2, 3]),
        ("f(Tuple<Types...> all)", [1]),
        ("f(this Self& self, int)", [1]),
    ],
)
def test_the_numbers_of_arguments_that_a_function_takes(text, counts):
    assert [count for count in range(4) if read_declaration(text).takes(count)] == counts
