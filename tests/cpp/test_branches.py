"""Every `#if` branch is documented, with its condition and its references."""

HELPERS = "void on_linux(); void on_windows(); void on_mac(); void elsewhere();\n"


def test_each_branch_of_a_chain_is_a_variant(holds):
    source = HELPERS + (
        "#if defined(FOR_WINDOWS)\nvoid boot() { on_windows(); }\n"
        "#elif VERSION >= 3\nvoid boot() { on_mac(); }\n"
        "#elif !defined(__GNUC__)\nvoid boot() { on_linux(); }\n"
        "#else\nvoid boot() { elsewhere(); }\n#endif\n"
    )
    analysis = holds(
        {"a.cpp": source},
        """
        count boot 4
        ref boot@a.cpp:3 -> on_windows
        ref boot@a.cpp:5 -> on_mac
        ref boot@a.cpp:7 -> on_linux
        ref boot@a.cpp:9 -> elsewhere
        noref boot@a.cpp:9 -> on_mac
        condition boot@a.cpp:5 "!defined(FOR_WINDOWS) && VERSION >= 3"
        """,
    )
    assert [len(symbol.variants) for symbol in analysis.index.named("boot")] == [3] * 4
    assert analysis.index.file("a.cpp").inactive == [(3, 7)]


def test_one_declaration_with_two_definitions_is_one_symbol(holds):
    source = HELPERS + "void boot();\n#ifdef A\nvoid boot() { on_mac(); }\n#else\nvoid boot() { on_linux(); }\n#endif\n"
    analysis = holds({"a.c": source}, "count boot 1\nref boot -> on_mac\nref boot -> on_linux")
    boot = analysis.index.named("boot")[0]
    assert boot.condition is None
    assert [location.condition for location in boot.locations] == [None, "defined(A)", "!defined(A)"]


def test_headers_follow_the_branch_of_their_includer(holds):
    files = {
        "simd.h": "#pragma once\n#ifdef __riscv\nstruct Lanes { int count(); };\n#endif\n",
        "part.inl": "inline int inner(Lanes lanes) { return lanes.count(); }\n",
        "k.cpp": '#include "simd.h"\n#ifdef __riscv\nnamespace rv {\n#include "part.inl"\n}\n#endif\n',
    }
    holds(files, "ref rv::inner -> Lanes::count\nnosymbol inner\ncondition Lanes __riscv")


def test_nested_branches_in_a_class_and_a_macro_of_the_project(holds):
    header = """
        #ifndef T_H
        #define T_H
        #define HAVE_STATS 0
        class Table {
         public:
          int rows();
        #if HAVE_STATS
        #ifdef DETAILED
          int histogram() { return rows(); }
        #else
          int total() { return rows(); }
        #endif
        #endif
        };
        #if 0
        this is no code
        void retired();
        #endif
        #endif
    """
    analysis = holds(
        {"t.h": header, "t.cpp": '#include "t.h"\nint Table::rows() { return 0; }'},
        """
        ref Table::histogram -> Table::rows
        ref Table::total -> Table::rows
        condition Table::total "HAVE_STATS && !defined(DETAILED)"
        count Table 1
        count Table::rows 1
        nosymbol retired
        nosymbol T_H
        """,
    )
    assert analysis.diagnostics() == []


def test_arguments_that_a_macro_drops_are_candidates(holds):
    source = """
        #include <memory>
        struct Info { int rank() const; };
        struct Other { int rank() const; };
        struct Tensor { Info* info(); };
        bool valid(int); bool valid(int, int);
        int name;
        #ifdef CHECKED
        #define CHECK(x) ((x) ? 0 : 1)
        #else
        #define CHECK(x)
        #endif
        #define TEXT(x) #x
        void run(std::unique_ptr<Tensor> tensor) { CHECK(valid(tensor->info()->rank())); (void)TEXT(name); }
    """
    analysis = holds(
        {"a.cpp": source},
        """
        maybe run -> Tensor::info
        maybe run -> Info::rank
        noref run -> Other::rank
        noref run -> name
        count CHECK 2
        ref run -> CHECK@a.cpp:10
        """,
    )
    index = analysis.index
    calls = [each for each in index.references_from(index.named("run")[0].id) if each.kind == "call"]
    assert [(index.symbol(each.target).declaration.text, each.exact) for each in calls] == [
        ("bool valid(int)", False),
        ("Info* info()", False),
        ("int rank() const", False),
    ]


def chain(count, text):
    return "".join(f"#{'elif' if n else 'if'} defined(D{n})\n{text.format(n)}\n" for n in range(count)) + "#endif\n"


def test_each_of_sixty_device_headers_is_documented(holds):
    files = {f"d{n}.h": f"struct Device{n} {{ int id; }};\n" for n in range(60)}
    files |= {"device.h": chain(60, '#include "d{}.h"'), "main.c": '#include "device.h"\n'}
    files |= {"x.h": '#pragma once\n#include "y.h"\nstruct X {};', "y.h": '#pragma once\n#include "x.h"\nstruct Y {};'}
    analysis = holds(
        files, "\n".join(f"symbol {name} struct" for name in ["X", "Y", *(f"Device{n}" for n in range(60))])
    )
    assert [item for item in analysis.diagnostics() if item.severity != "note"] == []


def test_branches_that_no_parse_has_seen_are_reported(holds, monkeypatch):
    monkeypatch.setattr("docgen.frontends.cpp.plan.variants.MOST_PARSES", 3)
    holds(
        {
            "long.c": chain(6, "int f{};"),
            "deep.c": "#ifndef A\n" * 200 + "#ifdef B\nint lost;\n#endif\n" + "#endif\n" * 200,
        },
        """
        symbol f2 variable
        diagnostic long.c 'this branch and 2 more are not documented'
        diagnostic deep.c 'nests more than 200 deep'
        """,
    )


def test_a_branch_is_read_inside_a_function_whose_head_clang_gave_up_on(holds):
    source = """
        #include <absent/tensor.h>
        lib::Tensor on_gpu(lib::Tensor);
        lib::Tensor on_cpu(lib::Tensor);
        lib::Tensor run(lib::Tensor x, std::optional<lib::Tensor> out) {
        #ifdef WITH_GPU
            return on_gpu(x);
        #endif
            return on_cpu(x);
        }
    """
    holds({"a.cpp": source}, "maybe run -> on_gpu\nmaybe run -> on_cpu")
