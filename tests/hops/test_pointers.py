"""Calls and launches through the address of a function."""

from tests.support.expectations import unmet


def test_each_field_of_a_table_leads_to_its_own_entries(hops):
    files = {
        "ops.h": """
            typedef void (*step)(int);
            typedef struct { const char* name; step open, close; struct { step tick; } timer; } driver;
            extern const driver disk;
        """,
        "drivers.c": """
            #include "ops.h"
            void disk_open(int), disk_close(int), net_open(int), net_close(int), tape_open(int), idle(int);
            const driver disk = {"disk", disk_open, disk_close};
            static const driver others[] = {[2] = {.close = net_close, .open = &net_open}, {"idle", 0, idle}};
            void plug(driver* d, int old) { d->open = old ? (step)tape_open : 0; }
        """,
        "use.c": """
            #include "ops.h"
            void start(const driver* d) { if (d->close) (*d->open)(1); }
            void stop(const driver* all) { step last = all[1].close; last(2); }
        """,
    }
    assert hops(files) == {"start": "disk_open net_open tape_open", "stop": "disk_close idle net_close"}


def test_a_choice_from_a_table_is_followed_into_the_member_that_keeps_it(analyse):
    analysis = analyse({"a.cpp": """
        #include <vector>
        #ifdef NEON
        #define IF_NEON(name) &(name)
        #else
        #define IF_NEON(name) nullptr
        #endif
        void add_neon(float*), add_scalar(float*);
        bool always(int);
        class AddKernel {
        public:
            struct Entry { bool (*fits)(int); void (*run)(float*); };
            void configure(int type);
            void run(float* data) { chosen_(data); }
        private:
            void (*chosen_)(float*) = nullptr;
        };
        static const std::vector<AddKernel::Entry> table = {
            {[](int type) { return type == 1; }, IF_NEON(add_neon)},
            {always, add_scalar},
        };
        void AddKernel::configure(int type) {
            for (const auto& entry : table)
                if (entry.fits(type)) chosen_ = entry.run;
        }
    """})  # fmt: skip
    index = analysis.index
    found = [use for use in index.references() if use.reason]
    assert {(index.symbol(use.source).name, index.symbol(use.target).name, use.reason, use.line) for use in found} == {
        ("chosen_", "add_neon", "held by chosen_", 18),
        ("chosen_", "add_scalar", "held by chosen_", 19),
        ("fits", "always", "held by fits", 19),
    }
    expected = """
        calls AddKernel::run -> AddKernel::chosen_
        noref AddKernel::run -> add_neon
        uses AddKernel::configure -> AddKernel::chosen_
    """
    assert unmet(analysis, expected) == []
    assert not any(use.exact for use in found)
    assert [symbol.name for symbol in index.symbols() if "cpu kernel" in symbol.labels] == ["add_neon", "add_scalar"]


def test_containers_getters_setters_and_lambdas(hops):
    source = """
        #include <functional>
        #include <map>
        #include <string>
        #include <vector>
        using Fn = int (*)(int);
        int one(int), two(int), three(int), four(int), five(int), six(int), seven(int);
        static std::map<std::string, Fn> by_name = {{"one", one}};
        void fill() { by_name["two"] = two; by_name.emplace("three", &three); }
        int by_map(const std::string& name) { return by_name.find(name)->second(1); }
        Fn choose(bool small) { return small ? four : five; }
        int by_getter() { return choose(true)(1); }
        struct Job {
            explicit Job(std::function<int(int)> work) : work_(std::move(work)) {}
            int run() { return work_(1); }
            std::function<int(int)> work_;
        };
        Job make() { return Job(six); }
        struct Row { int id; Fn make; };
        const Row rows[] = {{1, [](int x) { return seven(x); }}};
        int by_lambda() { return rows[0].make(1); }
    """
    assert hops({"a.cpp": source}) == {
        "by_map": "one three two",
        "by_getter": "five four",
        "Job::run": "six",
        "by_lambda": "seven",
    }


def test_a_row_whose_field_is_a_template_argument_of_a_base(hops):
    source = """
        template <class Code> struct Choice { bool (*fits)(); Code code; };
        template <class Code> struct Chooser { using Entry = Choice<Code>; };
        struct Routines { void (*pack)(); void (*multiply)(); };
        struct Gemm : Chooser<Routines> { static const Entry* table(); };
        bool always();
        void pack(), multiply();
        const Gemm::Entry* Gemm::table() {
            static const Entry entries[] = {{always, {pack, multiply}}};
            return entries;
        }
        void choose() { Gemm::table()->fits(); }
        void run(const Routines& routines) { routines.multiply(); }
    """
    assert hops({"a.cpp": source}) == {"choose": "always", "run": "multiply"}


def test_callers_of_one_helper_do_not_reach_each_others_functions(hops):
    source = """
        void left(int), right(int), logged(int);
        void repeat(int count, void (*body)(int)) { if (count) { body(count); repeat(count - 1, body); } }
        void twice(void (*body)(int)) { repeat(2, body); }
        void describe(void (*)(int));
        void a() { twice(left); }
        void b() { repeat(3, &right); describe(logged); }
    """
    assert hops({"a.cpp": source}) == {"a": "left", "b": "right"}


def test_every_kind_of_launch_is_a_call_and_nothing_else_is(analyse):
    analysis = analyse({"a.cu": """
        #include <absent/tensor.h>
        template <int N> __global__ void pointed(float*) {}
        template <class T> __global__ void dispatched(T*) {}
        __global__ void by_macro(float*) {}
        __global__ void in_macro(float*) {}
        __global__ void by_api(float*) {}
        __global__ void passed(float*) {}
        __global__ void tuned(float*) {}
        #define GO(kernel, ...) kernel<<<1, 32>>>(__VA_ARGS__)
        #define GO_FIXED(data) in_macro<<<1, 32>>>(data.floats())
        #define DISPATCH(type, name, body) absent::by_type(type, #name, body)
        template <class Kernel> void start(Kernel kernel, float* data) { kernel<<<1, 1>>>(data); }
        template <int N> void a(float* data) { auto kernel = &pointed<N>; kernel<<<(N > 1), N>>>(data); }
        void b(Tensor x) { DISPATCH(x.type(), "b", [&] { dispatched<scalar_t><<<1, 2>>>(x.data<scalar_t>()); }); }
        void c(Tensor x) { GO(by_macro, x.floats()); }
        void d(Tensor x) { GO_FIXED(x); }
        void e() { cudaLaunchKernel((void*)by_api, 1, 1, nullptr, 0, nullptr); }
        void f(float* data) { start(passed, data); }
        void g() { cudaFuncSetAttribute(tuned, 1, 2); }
    """})  # fmt: skip
    index = analysis.index
    called = {
        (index.symbol(use.source).name, index.symbol(use.target).name)
        for use in index.references()
        if use.kind == "call"
        and "kernel" in index.symbol(use.target).labels
        and index.symbol(use.source).kind != "macro"
    }
    assert called == {
        ("a", "pointed"),
        ("b", "dispatched"),
        ("c", "by_macro"),
        ("d", "in_macro"),
        ("e", "by_api"),
        ("f", "passed"),
    }
    assert unmet(analysis, "calls b -> dispatched\ncalls c -> by_macro\ncalls e -> by_api\nuses g -> tuned") == []


def test_a_pointer_or_an_array_of_them_is_declared_in_c_s_own_syntax(hops):
    source = """
        void on_open(int), on_close(int), on_tick(int), on_idle(int);
        void (*hook)(int) = on_tick, (*const other)(int) = on_idle;
        static void (*const handlers[2])(int) = {on_open, on_close};
        void tick(void) { hook(1); }
        void idle(void) { other(1); }
        void handle(int event) { handlers[event](event); }
    """
    assert hops({"a.c": source}) == {"tick": "on_tick", "idle": "on_idle", "handle": "on_close on_open"}
