"""What is recorded of declarations that compile."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.frontends.cpp.text.scan import scan


def test_signatures_labels_and_links(analyse):
    source = """
        struct Size {};
        struct Grid {
          int rows, *cells, corners[4] = {1};
          static constexpr int limit = 3 + 4;
          [[deprecated("use fill")]]
          virtual void   clear(Size size /* both ways */,
                               int value = limit) const noexcept = 0;
          template <class T, int N = 2> auto at(T) -> const Size&;
          explicit Grid(Size) : rows(1) {}
          bool operator()(int) const;
          union { int whole; float real; };
        };
        typedef struct { int x; } point_t;
    """
    index = analyse({"a.hpp": source}).index
    found = {symbol.name: symbol for symbol in index.symbols() if symbol.kind != "struct"}
    assert {name: symbol.declaration.text for name, symbol in found.items()} == {
        "rows": "int rows",
        "cells": "int *cells",
        "corners": "int corners[4]",
        "limit": "static constexpr int limit",
        "clear": '[[deprecated("use fill")]] virtual void clear(Size size , int value = limit) const noexcept = 0',
        "at": "template <class T, int N = 2> auto at(T) -> const Size&",
        "Grid": "explicit Grid(Size)",
        "operator()": "bool operator()(int) const",
        "whole": "int whole",
        "real": "float real",
        "x": "int x",
        "point_t": "typedef struct {…} point_t",
    }
    clear = found["clear"]
    assert set(clear.labels) == {"virtual", "deprecated", "const", "noexcept", "pure"}
    assert [(each.name, each.type.text, each.default) for each in clear.declaration.parameters] == [
        ("size", "Size", ""),
        ("value", "int", "limit"),
    ]
    assert [piece.text for piece in clear.declaration.printed() if piece.target] == ["Size", "limit"]
    assert clear.declaration.name == "clear"
    assert ([each.name for each in found["at"].declaration.template_parameters], found["at"].labels) == (["T", "N"], [])
    assert (found["limit"].declaration.initializer, found["whole"].qualified_name) == ("3 + 4", "Grid::whole")


def test_members_that_a_macro_declares(analyse):
    source = """
        #define MOVE_ONLY(T) T(const T&) = delete; T(T&& other) = default
        struct Lock { MOVE_ONLY(Lock); };
        Lock pass(Lock& lock) { return static_cast<Lock&&>(lock); }
    """
    index = analyse({"a.cpp": source}).index
    copy, move = index.named("Lock::Lock")
    assert copy.declared_by == move.declared_by == index.named("MOVE_ONLY")[0].id
    assert ("delete" in copy.labels, [each.name for each in move.declaration.parameters]) == (True, ["other"])
    assert (len(index.references_to(copy.id)), len(index.references_to(move.id))) == (0, 1)


def test_two_programs_keep_their_own_main(holds):
    files = {f"{name}.c": f"void {name}(void);\nint main(void) {{ {name}(); }}" for name in ("one", "two")}
    holds(files, "count main 2\nref main@one.c -> one\nnoref main@one.c -> two")


def test_a_forward_declaration_is_no_second_class(holds):
    files = {"a.h": "struct Node; int depth(Node*);", "b.h": "/// A vertex.\nstruct Node {};"}
    analysis = holds(files, "count Node 1\nref depth -> Node\nbrief Node 'A vertex'")
    assert [location.file for location in analysis.index.named("Node")[0].locations] == ["b.h"]


def test_what_a_template_leaves_open_is_a_candidate(analyse):
    source = """
        int fixed(); int widen(int);
        template <class D> struct Base {
          int run(D value) { return fixed() + widen(value) + static_cast<D*>(this)->step() + D::table(); }
        };
        struct Fast : Base<Fast> { int step(); static int table(); };
        struct Stranger { int step(); };
    """
    index = analyse({"a.hpp": source}).index
    found = index.references_from(index.named("Base::run")[0].id)
    assert {index.symbol(each.target).qualified_name: each.exact for each in found} == {
        "fixed": True,
        "widen": False,
        "Fast::step": False,
        "Fast::table": False,
    }


def test_ids_survive_moved_lines_and_new_overloads(analyse):
    def ids(text):
        return {symbol.declaration.text: symbol.id for symbol in analyse({"a.cpp": text}).index.symbols()}

    before = "#define M 1\nstatic void f(int);\nstruct S { int x; };\n"
    assert ids(before).items() < ids(f"\n\nstatic void f(char);\n{before}").items()


def test_ordinary_comments_count_only_where_there_are_no_others(holds):
    plain = "// Copyright 2020 Someone\nint first();\n// Opens the file.\nint open();\n// Far away.\n\nint close();\n"
    holds({"a.h": plain}, "brief open 'Opens the file'\nnodoc close Far\nnodoc first Copyright")
    holds({"a.h": plain + "/// Documented.\nint other();"}, "nodoc open Opens")
    holds({"a.h": plain + "/// Documented.\nint other();"}, "doc open Opens", plain_comments=True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_ordinary_comment_that_hangs_under_a_prototype(holds, line_end):
    text = "int pack(int n);\n/*\n  Packs it.\n*/\n\nint a(void);\n/* Opens it. */\nint open(void);\n\n/* Apart. */\n\n"
    expected = "brief pack 'Packs it'\nnodoc a Packs\nnodoc a Opens\nbrief open 'Opens it'\nnodoc open Apart"
    holds({"a.h": text.replace("\n", line_end).encode()}, expected)


PIECES = [
    "#if",
    "#else",
    "#elif ",
    "#endif",
    "#define ",
    "#include ",
    "\n",
    "\\\n",
    "\r",
    " ",
    "/*",
    "*/",
    "///<",
    "/**",
]
PIECES += ['"', "'", 'R"(', "(", ")", "{", "}", "<", ">", "API_X", "defined", "&&", "!", "0", "class", ";", "\xff"]


@given(st.lists(st.sampled_from(PIECES), max_size=60))
def test_any_text_can_be_scanned(pieces):
    data = "".join(pieces).encode("latin-1")
    lines = len(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n"))
    directives = scan(data, "a.h").directives
    assert all(1 <= each.line <= lines for each in (*directives.branches, *directives.defines, *directives.includes))


def test_conversions_are_calls_and_labels_are_no_names(holds):
    source = """
        #include <absent.h>
        namespace n { struct Id {}; }
        struct Key { explicit operator n::Id() const; };
        int done;
        void convert(Key key) { (void)static_cast<n::Id>(key); goto done; done:; }
    """
    holds({"a.cpp": source}, "calls convert -> 'Key::operator n::Id'\nnoref convert -> done")


def test_an_instantiation_is_no_second_symbol(holds):
    source = """
        template <class T> T twice(T value) { return value + value; }
        template int twice<int>(int);
        template <class T> struct Box { T get(); };
        template struct Box<int>;
        int use(Box<int> box) { return twice(box.get()); }
    """
    holds({"a.cpp": source}, "count twice 1\ncount Box 1\nref use -> Box\nref use -> Box::get\nref use -> twice")


def test_a_definition_is_found_through_a_header_that_is_not_documented(holds):
    files = {
        "vendor/api.h": "int enqueue(int);",
        "src/stub.cpp": '#include "../vendor/api.h"\nint enqueue(int n) { return n; }',
        "src/use.cpp": '#include "../vendor/api.h"\nint use() { return enqueue(1); }',
    }
    holds(files, "calls use -> enqueue\ncount enqueue 1", sources=("src",))


def test_a_class_that_is_only_announced_has_its_uses_wherever_it_is_defined(holds):
    files = {
        "vendor/packet.h": "class Packet {};",
        "src/api.h": "class Packet;",
        "src/blind.cpp": '#include "api.h"\nvoid blind(Packet*) {}',
        "src/seeing.cpp": '#include "api.h"\n#include "../vendor/packet.h"\nvoid seeing(Packet*) {}',
    }
    holds(files, "ref blind -> Packet\nref seeing -> Packet", sources=("src",))


def test_open_names_are_looked_up_in_the_own_one_of_two_classes_with_one_name(holds):
    text = "#include <absent.h>\nstruct Sorter { ~Sorter(); int step(Ext); int run(Ext e) { return step(e.x); } };"
    expected = """
        maybe Sorter::run@b.cpp -> Sorter::step@b.cpp
        noref Sorter::run@b.cpp -> Sorter::step@a.cpp
        noref Sorter::~Sorter@b.cpp -> Sorter@a.cpp
        noref Sorter::~Sorter@b.cpp -> Sorter@b.cpp
    """
    holds({"a.cpp": text, "b.cpp": text}, expected)


def test_an_explicit_instantiation_does_not_take_the_place_of_its_template(holds):
    files = {
        "sum.h": "namespace lib { void add(int); void add(char); template <class T> void sum(T); }",
        "sum.cpp": '#include "sum.h"\nnamespace lib {\ntemplate <class T> void sum(T t) { add(t); }\n'
        "template void sum(int);\n}",
    }
    analysis = holds(files, "count lib::sum 1")
    assert [use.exact for use in analysis.index.references_in("sum.cpp")] == [False, False]


def test_a_template_is_one_symbol_although_its_definition_does_not_see_the_defaults(holds):
    files = {
        "sum.hpp": "template <class T> struct Wide;\ntemplate <class T, class U = Wide<T>, int N = (1)> U sum(T);",
        "sum.cpp": "template <class T, class U, int N> U sum(T) { return {}; }",
    }
    holds(files, "count sum 1")


def test_an_alias_that_headers_repeat_is_one_symbol(holds):
    files = {"a.hpp": "using Id = int;", "b.hpp": "using Id = int;", "c.hpp": "using Id = long;"}
    holds(files, "count Id 2")
