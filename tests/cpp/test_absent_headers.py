"""Missing headers and unknown types cost only the names that they declare."""

import pytest

from docgen.frontends.cpp.infer.intrinsics import result_type

LIBRARY = """
    #pragma once
    #include <ext/lib.h>
    #include <memory>
    namespace io {
    void put(ext::A a);
    void put(ext::B b);
    void put(int n);
    int helper(int);
    class LIB_API Reader : public ext::Base {
     public:
      explicit Reader(ext::Config config);
      ext::Status open(const ext::Path& path) override;
      ext::Status open(const ext::Url& url);
      virtual void close(ext::Mode mode) = 0;
      int size() const;
      ext::Arena* arena GUARDED_BY(lock);
      using Inner = ext::Ptr<int>;
    };
    struct Sub : Reader { void close(ext::Mode mode) override; };
    /// Reads it all.
    LIB_API ext::Status load(Reader& reader, ext::Map<int, float> options = {});
    using Handle = ext::Ptr<Reader>;
    }
"""


def test_overloads_that_differ_in_unknown_types_stay_apart(holds):
    source = """
        #include "io.h"
        namespace io {
        void put(ext::A a) { helper(2); }
        void put(ext::B b) { ext::A a; put(a); }
        void numbers() { put(3); }
        ext::Status Reader::open(const ext::Url& url) { return size(); }
        void anything() { put(ext::make()); }
        }
    """
    analysis = holds(
        {"io.h": LIBRARY, "io.cpp": source},
        """
        count io::put 3
        count io::Reader::open 2
        ref io::put@io.h:5 -> io::helper
        noref io::put@io.h:6 -> io::helper
        calls io::put@io.h:6 -> io::put@io.h:5
        noref io::put@io.h:6 -> io::put@io.h:7
        ref io::numbers -> io::put@io.h:7
        noref io::numbers -> io::put@io.h:6
        ref io::Reader::open@io.h:13 -> io::Reader::size
        noref io::Reader::open@io.h:12 -> io::Reader::size
        maybe io::anything -> io::put@io.h:5
        """,
    )
    guesses = analysis.index.references_from(analysis.index.named("io::anything")[0].id)
    assert [reference.exact for reference in guesses] == [False] * 3


def test_declarations_read_as_written(holds):
    holds(
        {"io.h": LIBRARY},
        """
        signature io::load "LIB_API ext::Status load(Reader& reader, ext::Map<int, float> options = {})"
        brief io::load "Reads it all"
        signature io::Reader "public ext::Base"
        signature io::Reader::arena "ext::Arena* arena"
        signature io::Handle "ext::Ptr<Reader>"
        symbol io::Reader::Inner typedef
        ref io::Handle -> io::Reader
        base io::Sub -> io::Reader
        overrides io::Sub::close -> io::Reader::close
        nosymbol io::LIB_API
        nosymbol io::Reader::GUARDED_BY
        """,
    )


def test_statements_that_clang_drops_keep_their_references(holds):
    source = """
        #include "io.h"
        using namespace io;
        int shadowed(int);
        void run(Reader& reader, ext::List list) {
          ext::Vec<int> sizes{helper(1)};
          for (auto& shadowed : list) { std::unique_ptr<Sub> sub; sub->close(shadowed); }
          ext::log() << list.size();
        }
        void ext::Hook::fire(Reader& reader) { reader.size(); }
        template <> struct ext::Hash<Reader> { int of(Reader& reader) { return reader.size(); } };
    """
    holds(
        {"io.h": LIBRARY, "run.cpp": source},
        """
        ref run -> io::helper
        ref run -> io::Sub::close
        noref run -> shadowed
        noref run -> io::Reader::size
        ref ext::Hook::fire -> io::Reader::size
        ref ext::Hash::of -> io::Reader::size
        """,
    )


def test_an_absent_test_framework_makes_no_symbols(holds):
    source = """
        #include <absent/test.h>
        int answer();
        class Fixture : public absent::Test { public: int value(); };
        TEST(Suite, name) { EXPECT_EQ(answer(), 42); }
        TEST_F(Fixture, other) { value(); }
        TEST_SUITE("inner") {
        int in_suite() { return answer(); }
        TEST_CASE("words") { SUBCASE("more") { in_suite(); } }
        }
        REGISTER_THING(answer)->Arg(3);
        int after() { return answer(); }
    """
    analysis = holds({"t.cpp": source}, "ref after -> answer\nref in_suite -> answer")
    index = analysis.index
    names = {"answer", "Fixture", "Fixture::value", "in_suite", "after"}
    assert {symbol.qualified_name for symbol in index.symbols()} == names
    assert [each.line for each in index.references_to(index.named("Fixture::value")[0].id)] == [5]
    assert 8 in [each.line for each in index.references_to(index.named("in_suite")[0].id)]


def test_an_export_macro_that_only_the_build_defines(holds):
    header = "class GEO_EXPORT Shape { public: int area() const; };\nGEO_API int total(const Shape& shape);"
    source = '#include "geo.h"\nint total(const Shape& shape) { return shape.area(); }'
    analysis = holds({"geo.h": header, "geo.cpp": source}, "count total 1\nref total -> Shape::area")
    assert analysis.diagnostics() == []


@pytest.mark.parametrize(("optional", "severity"), [((), "warning"), (("ext/*",), "note")])
def test_an_absent_header_is_one_diagnostic(analyse, optional, severity):
    analysis = analyse({"a.cpp": "#include <ext/lib.h>\next::A make(ext::B);"}, optional_headers=optional)
    assert [(each.line, each.severity) for each in analysis.diagnostics()] == [(1, severity)]


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("vaddq_f32", "float32x4_t"),
        ("vceq_s16", "uint16x4_t"),
        ("vceqq_s16", "uint16x8_t"),
        ("vaddvq_u8", "uint8_t"),
        ("vgetq_lane_f32", "float32_t"),
        ("vget_low_s8", "int8x8_t"),
        ("vmull_s16", "int32x4_t"),
        ("vqmovun_s16", "uint8x8_t"),
        ("vcombine_u16", "uint16x8_t"),
        ("vld3q_u8", "uint8x16x3_t"),
        ("vld1q_f32_x2", "float32x4x2_t"),
        ("vcvtq_s32_f32", "int32x4_t"),
        ("vst1q_f32", "void"),
        ("svadd_f32_z", "svfloat32_t"),
        ("svwhilelt_b32", "svbool_t"),
        ("vertex_f32", None),
    ],
)
def test_an_intrinsic_returns_what_its_name_says(name, result):
    assert result_type(name) == result


def test_cuda_templates_and_device_calls(holds):
    source = """
        #include <cuda_runtime.h>
        #include <vector>
        struct Pair { __host__ __device__ float sum() const { return 1; } };
        template <int N> __global__ void __launch_bounds__(N) reduce(float4* out, Pair pair) {
          __shared__ float tile[N];
          out[threadIdx.x].x = pair.sum();
          __syncthreads();
        }
        void launch(std::vector<float4>& out) { reduce<64><<<dim3(2, 2), 64>>>(out.data(), Pair{}); }
    """
    analysis = holds({"k.cu": source}, "calls launch -> reduce\nref launch -> reduce\nref reduce -> Pair::sum")
    assert "kernel" in analysis.index.named("reduce")[0].labels
    assert [each for each in analysis.diagnostics() if "stand-in" not in each.message] == []


def test_a_function_whose_first_parameter_is_an_unknown_template(holds):
    source = """
        #include <ext/ptr.h>
        struct Item { int size(); };
        int count(ext::Ptr<Item> item, int limit = 2);
        int total() { return count({}); }
        int count(ext::Ptr<Item> item, int limit) { return total(); }
        template <class T> void visit(ext::optional<Item> item, T) { total(); }
        static Item made(ext::seed, 2);
    """
    holds(
        {"a.cpp": source},
        """
        count count 1
        symbol count function
        symbol visit function
        symbol made variable
        calls total -> count
        ref count -> total
        maybe visit -> total
        """,
    )


def test_macros_of_an_absent_library_in_class_heads(holds):
    source = """
        #include <ext/table.h>
        struct Row EXT_FINAL_CLASS : private ext::Table { int cells() const; };
        EXT_ALIGNED_STRUCT(4) Edge EXT_FINAL_CLASS { int from() const; };
    """
    holds({"a.hpp": source}, "symbol Row::cells method\nsymbol Edge::from method\nnosymbol EXT_FINAL_CLASS")


@pytest.mark.parametrize(
    "declaration",
    [
        "typedef unsigned long long POS64_T;",
        "typedef struct { int at; } POS64_T;",
        "typedef long (*POS64_T)(void);",
    ],
)
def test_an_upper_case_type_is_not_taken_for_an_absent_macro(holds, declaration):
    source = """
        #include "pos.h"
        #ifdef _WIN32
        #include <windows.h>
        #endif
        #define CALLBACK
        static POS64_T CALLBACK tell_position(void) { POS64_T here = start(); return here; }
    """
    analysis = holds(
        {"pos.h": f"{declaration}\nPOS64_T start(void);\n", "io.c": source}, "ref tell_position -> POS64_T"
    )
    assert analysis.diagnostics() == []


def test_the_cuda_stand_in_causes_no_errors_of_its_own(holds):
    source = """
        #include <vector>
        __device__ void wait() { __syncthreads(); }
        __global__ void kernel() { wait(); }
        void launch() { delete new std::vector<int>(2); kernel<<<1, 1>>>(); }
    """
    assert holds({"a.cu": source}, "calls launch -> kernel").diagnostics() == []


def test_an_imported_module_is_one_warning(holds):
    source = "import shapes;\nint twice(int);\nint main() { return twice(2) + shapes::area<int>(); }\n"
    analysis = holds({"a.cpp": source}, "symbol twice function", flags=("-std=c++20",))
    said = [item.message for item in analysis.diagnostics() if item.severity != "note"]
    assert said == ["module shapes was not found, so the names that it declares have no links"]
