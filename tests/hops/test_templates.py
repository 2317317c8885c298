"""Template arguments, joined with the dependent calls that they decide."""

from tests.support.expectations import unmet

FUNCTORS = """
    #include <memory>
    struct Add { static int apply(int); int operator()(int) const; void load(); };
    struct Mul { static int apply(int); int operator()(int) const; void load(); };
    struct Fused : Mul {};
"""


def test_each_caller_reaches_only_its_own_functor(hops):
    source = """
        template <class Op> int by_scope(int x) { return Op::apply(x); }
        template <class Op> int by_object(const Op& op) { return op(1); }
        template <class Op> int handed_on() { using Inner = Op; return by_scope<Inner>(1) + by_scope<Mul>(2); }
        int negate(int);
        template <int (*F)(int)> int by_function() { return F(1); }
        template <class Op> int forever() { return forever<Op>(); }

        int a() { return by_scope<Add>(1); }
        int b() { return by_scope<Fused>(1); }
        int c() { return by_object(Add{}); }
        int d() { Mul op; return by_object(op); }
        int e() { return handed_on<Add>() + forever<Mul>(); }
        int f() { return by_function<&negate>(); }
    """
    assert hops({"a.cpp": FUNCTORS + source}) == {
        "a": "Add::apply",
        "b": "Mul::apply",
        "c": "Add::operator()",
        "d": "Mul::operator()",
        "e": "Add::apply",
        "f": "negate",
        "handed_on": "Mul::apply",
    }


def test_class_templates_traits_and_specialisations(hops):
    source = """
        template <class Op> class Kernel {
        public:
            void run() { prepare(); }
        private:
            void prepare() { op_.load(); }
            Op op_;
        };
        template <class Op> struct Traits { using Loader = Op; };
        template <> struct Traits<Mul> { using Loader = Add; };
        template <class T> void tile() { typename T::Loader loader; loader.load(); }

        void a() { Kernel<Add> kernel; kernel.run(); }
        void b() { auto kernel = std::make_unique<Kernel<Mul>>(); kernel->run(); }
        void c() { tile<Traits<Fused>>(); }
        void d() { tile<Traits<Mul>>(); }
    """
    assert hops({"a.cpp": FUNCTORS + source}) == {
        "a": "Add::load",
        "b": "Mul::load",
        "c": "Mul::load",
        "d": "Add::load",
    }


def test_a_factory_runs_the_constructor_that_takes_its_arguments(analyse):
    source = (
        "#include <memory>\nstruct Plan { Plan();\nPlan(int); };\nauto make() { return std::make_shared<Plan>(3); }"
    )
    index = analyse({"a.cpp": source}).index
    assert [(index.symbol(use.target).locations[0].line, use.reason) for use in index.references() if use.reason] == [
        (3, "constructed by make_shared")
    ]


def test_a_dependent_call_that_a_macro_writes_is_a_call_of_its_user(analyse):
    source = """
        template <class T, int N> void tile(T* data) {}
        #define LAUNCH(N) tile<T, N>(data)
        template <class T> void choose(T* data, int n) { if (n) LAUNCH(32); else LAUNCH(64); }
    """
    assert unmet(analyse({"a.cpp": source}), "maybe choose -> tile") == []
