/// @file
/// @brief Tests of GEMM on both back ends.
#include "fixtures.hpp"
#include "refk/gemm/gemm.hpp"

using namespace refk;
using namespace refk::testing;
using enum DataType;

namespace {

constexpr GemmMethod kMethods[] = {GemmMethod::Native, GemmMethod::ReshapedRhsOnly, GemmMethod::Reshaped};

/// The result by definition. The operands of random_tensor() make every F32 sum exact, so nothing is tolerated.
std::vector<double> exact_gemm(const Tensor& a, const Tensor& b, const Tensor* c, const TensorInfo& dst,
                               const GemmOptions& options) {
    const std::vector<double> left = values(a), right = values(b);
    const std::int64_t k = b.info().shape()[0], n = b.info().shape()[1];
    std::vector<double> result(dst.element_count());
    for (std::int64_t index = 0; index < std::ssize(result); ++index) {
        double sum = 0;
        const double* row = left.data() + index / n * k;
        const double* columns = right.data();
        for (std::int64_t depth = 0; depth < k; ++depth) {
            sum += row[depth] * columns[depth * n + index % n];
        }
        sum = options.alpha * sum + (c ? options.beta * value(*c, dst.shape(), index) : 0);
        result[index] = dst.type() == F16 ? to_float(to_half(static_cast<float>(sum))) : sum;
    }
    return result;
}

void check_random_gemm(Random& random, Context& context, DataType type, GemmOptions options, int trial) {
    // The first three trials cross a block's edge in each of M, N and K.
    const std::int64_t m = trial == 0 ? 201 : draw(random, 0, 14);
    const std::int64_t n = trial == 1 ? 323 : draw(random, 1, 70);
    const std::int64_t k = trial == 2 ? 531 : draw(random, 0, 20);
    const Shape a_shapes[] = {{m, k}, {2, m, k}, {m, k}, {k}};
    Shape shape = a_shapes[trial % 4];
    const auto make = [&](const Shape& extents) { return random_tensor(random, random_layout(random, extents, type)); };
    const Tensor a = make(shape), b = make({k, n});
    shape.back() = n;
    const Shape c_shapes[] = {{n}, shape, {}};
    const Tensor addend = make(c_shapes[draw(random, 0, 2)]);
    const Tensor* c = draw(random, 0, 3) > 0 ? &addend : nullptr;
    Tensor dst = make(shape);
    options.alpha = static_cast<float>(draw(random, -2, 4)) / 2;
    options.beta = static_cast<float>(draw(random, -2, 4)) / 2;
    options.constant_b = draw(random, 0, 1) == 1;

    require_ok(gemm(context, a, b, c, dst, options));
    INFO(to_string(context.max_isa()), ", method ", options.method, ": ", to_string(a.info()), " by ",
         to_string(b.info()));
    CHECK(values(dst) == exact_gemm(a, b, c, dst.info(), options));
}

void check_all_methods(Context& context, Backend backend) {
    Random random(4);
    for (const DataType type : {F32, F16}) {
        for (const GemmMethod method : kMethods) {
            for (int trial = 0; trial < 24; ++trial) {
                check_random_gemm(random, context, type, {.method = method, .backend = backend}, trial);
            }
        }
    }
}

}  // namespace

TEST_CASE("every CPU variant agrees with the definition") {
    for (const Isa isa : available_isas()) {
        Context context(3, isa);
        check_all_methods(context, Backend::Cpu);
    }
}

#if REFK_EXPECT_OPENCL
TEST_CASE("every OpenCL variant agrees with the definition") {
    Context context(1);
    check_all_methods(context, Backend::OpenCl);
}
#else
TEST_CASE("a build without OpenCL says so") {
    Context context(1);
    const TensorInfo square({2, 2}, F32);
    TensorInfo dst;
    check_error(Gemm(context).configure(square, square, nullptr, dst, {.backend = Backend::OpenCl}),
                ErrorCode::DeviceError, "built without OpenCL");
    CHECK(dst.is_unset());
}
#endif

TEST_CASE("the heuristic packs what is read often") {
    const auto choose = [](std::int64_t m, DataType type, const GemmOptions& options = {}) {
        return choose_gemm_method({{m, 512}, type}, {{512, 512}, type}, options);
    };
    CHECK(choose(1, F32) == GemmMethod::Native);
    CHECK(choose(1, F32, {.constant_b = true}) == GemmMethod::ReshapedRhsOnly);
    CHECK(choose(512, F32) == GemmMethod::ReshapedRhsOnly);
    CHECK(choose(512, F16) == GemmMethod::Reshaped);
    CHECK(choose(512, F16, {.method = GemmMethod::Native}) == GemmMethod::Native);
}

TEST_CASE("a constant B is packed once, shared between functions, and freed with the last") {
    Random random(5);
    Context context(1);
    const Tensor a = random_floats(random, {20, 30}), b = random_floats(random, {30, 40});
    const Tensor other_b = random_floats(random, {30, 40}), dst = random_floats(random, {20, 40});
    const GemmOptions options{.constant_b = true};
    const auto run = [&](Gemm& function, const Tensor& weights) {
        TensorInfo info;
        require_ok(function.configure(a.info(), weights.info(), nullptr, info, options));
        require_ok(function.prepare(weights));
        require_ok(function.run(a, weights, nullptr, dst));
        CHECK(values(dst) == exact_gemm(a, weights, nullptr, info, options));
        return context.weights().pack_count();
    };
    {
        Gemm first(context), second(context);
        CHECK(run(first, b) == 1);
        CHECK(run(first, b) == 1);
        CHECK(run(second, b) == 1);
        CHECK(run(second, other_b) == 2);
    }
    Gemm later(context);
    CHECK(run(later, b) == 3);
}

TEST_CASE("a second run allocates no scratch memory") {
    Random random(6);
    Context context(1);
    const Tensor square = random_floats(random, {50, 50});
    Tensor dst;
    require_ok(gemm(context, square, square, nullptr, dst, {.method = GemmMethod::Reshaped}));
    const std::size_t allocations = context.memory().allocation_count();
    require_ok(gemm(context, square, square, nullptr, dst, {.method = GemmMethod::Reshaped}));
    CHECK(allocations > 0);
    CHECK(context.memory().allocation_count() == allocations);
}

TEST_CASE("bad arguments name their cause") {
    const TensorInfo a({2, 3}, F32), b({3, 4}, F32), short_row({3}, F32), half_row({4}, F16);
    check_error(Gemm::validate(a, a, nullptr, {}), ErrorCode::ShapeMismatch, "A has 3 columns but B has 2 rows");
    check_error(Gemm::validate(a, short_row, nullptr, {}), ErrorCode::ShapeMismatch, "B must be a matrix");
    check_error(Gemm::validate({{}, F32}, b, nullptr, {}), ErrorCode::ShapeMismatch, "not a scalar");
    check_error(Gemm::validate({{2, 3}, S32}, b, nullptr, {}), ErrorCode::TypeMismatch, "not S32 and F32");
    check_error(Gemm::validate(a, b, &short_row, {}), ErrorCode::ShapeMismatch, "C has the shape [3]");
    check_error(Gemm::validate(a, b, &half_row, {}), ErrorCode::TypeMismatch, "C is F16");
    check_error(Gemm::validate(a, b, nullptr, a), ErrorCode::ShapeMismatch, "the destination has [2, 3]");

    Random random(7);
    Context context(1);
    const Tensor square = random_floats(random, {3, 3}), dst = random_floats(random, {3, 3});
    Gemm function(context);
    check_error(function.run(square, square, nullptr, dst), ErrorCode::NotConfigured, "not configured");
    TensorInfo info;
    require_ok(function.configure(square.info(), square.info(), nullptr, info));
    check_error(function.run(square, square, &square, dst), ErrorCode::InvalidArgument, "configured without C");
    check_error(function.run(square, square, nullptr, square), ErrorCode::InvalidArgument, "overlaps A or B");
    check_error(function.run(square, Tensor(info), nullptr, dst), ErrorCode::InvalidArgument, "B has no memory");
}
