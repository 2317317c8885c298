/// @file
/// @brief Tests of the addition kernel.
#include <algorithm>
#include <cmath>
#include <set>

#include "fixtures.hpp"
#include "refk/kernels/add_kernel.hpp"

using namespace refk;
using namespace refk::testing;
using enum DataType;

namespace {

Quantization random_quantization(Random& random, DataType type) {
    if (!is_quantized(type)) {
        return {};
    }
    const int zero_point = type == QSYMM16 ? 0 : draw(random, 0, 255) - (type == QASYMM8 ? 0 : 128);
    return {std::exp2(static_cast<float>(draw(random, -300, 300)) / 100), zero_point};
}

/// The sum by definition. For a quantised type it is not yet rounded.
double exact_sum(double a, double b, const Tensor& lhs, const Tensor& rhs, const Tensor& dst, OverflowPolicy policy) {
    const DataType type = dst.info().type();
    if (is_float(type)) {
        return a + b;
    }
    const double count = std::exp2(8.0 * static_cast<double>(element_size(type)));
    const double lowest = type == U8 || type == QASYMM8 ? 0 : -count / 2;
    double sum = a + b;
    if (is_quantized(type)) {
        const auto real = [](double stored, const Quantization& q) { return q.scale * (stored - q.zero_point); };
        sum = real(a, lhs.info().quantization()) + real(b, rhs.info().quantization());
        sum = sum / dst.info().quantization().scale + dst.info().quantization().zero_point;
    }
    return policy == OverflowPolicy::Saturate ? std::clamp(sum, lowest, lowest + count - 1)
                                              : sum - count * std::floor((sum - lowest) / count);
}

/// Runs one random addition on @p isa, compares it with the definition and with scalar code, and names the
/// micro-kernel.
std::string check_random_addition(Random& random, Scheduler& scheduler, Isa isa, DataType type) {
    const Shape shape = draw(random, 0, 9) == 0 ? Shape{draw(random, 4100, 4200)}
                                                : Shape{draw(random, 0, 3), draw(random, 1, 3), draw(random, 1, 140)};
    const auto make = [&](bool broadcast) {
        Shape own = shape;
        for (std::int64_t& extent : own) {
            extent = broadcast && draw(random, 0, 4) == 0 ? 1 : extent;
        }
        return random_tensor(random, random_layout(random, own, type, random_quantization(random, type)));
    };
    const bool broadcast_lhs = draw(random, 0, 1) == 0;
    const Tensor lhs = make(broadcast_lhs), rhs = make(!broadcast_lhs), dst = make(false);
    const auto policy = is_quantized(type) || draw(random, 0, 1) ? OverflowPolicy::Saturate : OverflowPolicy::Wrap;
    AddKernel kernel;
    const auto run = [&](Isa max_isa) {
        TensorInfo info = dst.info();
        std::memset(dst.data(), 0x55, info.element_count() > 0 ? element_size(type) : 0);
        require_ok(kernel.configure(lhs.info(), rhs.info(), info, policy, max_isa));
        require_ok(scheduler.run(kernel, TensorPack().set(Slot::Lhs, lhs).set(Slot::Rhs, rhs).set(Slot::Dst, dst)));
        return values(dst);
    };

    const std::vector<double> sums = run(isa);
    const std::string name(kernel.name());
    double worst = 0;
    for (std::int64_t index = 0; index < std::ssize(sums); ++index) {
        const double exact = exact_sum(value(lhs, shape, index), value(rhs, shape, index), lhs, rhs, dst, policy);
        worst = std::isnan(sums[index]) ? INFINITY : std::max(worst, std::abs(sums[index] - exact));
    }
    INFO(name, " on ", to_string(lhs.info()), " and ", to_string(rhs.info()));
    // Beyond rounding: 1/32 for fixed point, and float's own error on 16-bit values that nearly cancel.
    CHECK(worst <= (type == QSYMM16 ? 0.75 : is_quantized(type) ? 0.5 + 1.0 / 32 : 0));
    CHECK(sums == run(Isa::Scalar));
    return name;
}

std::string chosen_for_scale_ratio(float ratio) {
    const TensorInfo operand({8}, QASYMM8, {ratio, 0});
    TensorInfo dst({8}, QASYMM8, {1.0f, 0});
    AddKernel kernel;
    require_ok(kernel.configure(operand, operand, dst, OverflowPolicy::Saturate, Isa::Scalar));
    return std::string(kernel.name());
}

}  // namespace

TEST_CASE("every micro-kernel that runs here agrees with the definition and with scalar code") {
    Random random(1);
    Scheduler scheduler(2);
    std::set<std::string> tested, listed;
    for (const Isa isa : available_isas()) {
        for (const DataType type : {U8, S16, S32, F16, F32, QASYMM8, QASYMM8_SIGNED, QSYMM16}) {
            for (int trial = 0; trial < 40; ++trial) {
                tested.insert(check_random_addition(random, scheduler, isa, type));
            }
        }
    }
    for (const AddKernel::Entry& entry : AddKernel::micro_kernels()) {
        if (is_available(entry.isa)) {
            listed.emplace(entry.name);
        }
    }
    CHECK(tested == listed);
#if defined(__aarch64__)
    CHECK(tested.contains("neon_add_f32"));
#endif
}

TEST_CASE("8-bit data takes the fixed-point path while the scales allow") {
    CHECK(chosen_for_scale_ratio(1e-6f) == "scalar_add_q8_fixed_point");
    CHECK(chosen_for_scale_ratio(3.99f) == "scalar_add_q8_fixed_point");
    CHECK(chosen_for_scale_ratio(4.0f) == "scalar_add_q8");
}

TEST_CASE("an unset destination is filled in, and contiguous dimensions are squashed") {
    const TensorInfo lhs({4, 1, 5, 6}, QASYMM8, {0.5f, 3});
    AddKernel kernel;
    TensorInfo dst;
    require_ok(kernel.configure(lhs, lhs, dst, OverflowPolicy::Saturate));
    CHECK(dst == lhs);
    CHECK(to_string(kernel.window()) == "[0:120]");

    require_ok(kernel.configure(lhs, TensorInfo({6}, QASYMM8, {0.5f, 3}), dst, OverflowPolicy::Saturate));
    CHECK(to_string(kernel.window()) == "[0:20, 0:6]");
    CHECK(kernel.split_dimension() == 0);
}

TEST_CASE("run_op writes only its window, and refuses what it was not configured for") {
    Random random(2);
    const Tensor operand = random_floats(random, {100}), dst = random_floats(random, {100});
    const Tensor longer = random_floats(random, {101}), unallocated(dst.info());
    TensorPack tensors;
    tensors.set(Slot::Lhs, operand).set(Slot::Rhs, operand);
    AddKernel kernel;
    check_error(kernel.run_op(tensors, Window({100})), ErrorCode::NotConfigured, "add is not configured");
    check_error(Scheduler(2).run(kernel, tensors), ErrorCode::NotConfigured, "add is not configured");

    TensorInfo info;
    require_ok(kernel.configure(operand.info(), operand.info(), info, OverflowPolicy::Wrap));
    Window window = kernel.window();
    check_error(kernel.run_op(tensors, window), ErrorCode::InvalidArgument, "destination is missing");
    check_error(kernel.run_op(tensors.set(Slot::Dst, unallocated), window), ErrorCode::InvalidArgument, "no memory");
    check_error(kernel.run_op(tensors.set(Slot::Dst, longer), window), ErrorCode::ShapeMismatch, "F32[101]");
    tensors.set(Slot::Dst, dst);
    check_error(kernel.run_op(tensors, Window({10, 10})), ErrorCode::OutOfRange, "[0:10, 0:10] lies outside");
    for (const Range outside : {Range{-1, 5}, Range{90, 101}, Range{7, 3}}) {
        window[0] = outside;
        check_error(kernel.run_op(tensors, window), ErrorCode::OutOfRange, "lies outside the window [0:100]");
    }

    std::vector<double> expected = values(dst);
    for (int index = 13; index < 50; ++index) {
        expected[index] = 2 * value(operand, {100}, index);
    }
    window[0] = {13, 50};
    require_ok(kernel.run_op(tensors, window));
    CHECK(values(dst) == expected);
}

TEST_CASE("the destination may be an operand but not a shifted one") {
    Random random(3);
    Context context(1);
    const Tensor whole = random_floats(random, {9});
    const double first = values(whole)[0];
    Tensor head = whole.view(TensorInfo({8}, F32)), tail = whole.view(TensorInfo({8}, F32), 1);
    check_error(add(context, head, head, tail, OverflowPolicy::Wrap), ErrorCode::InvalidArgument, "overlaps");
    require_ok(add(context, head, head, head, OverflowPolicy::Wrap));
    CHECK(values(whole)[0] == 2 * first);
}

TEST_CASE("validate names the cause") {
    const auto validate = [](const TensorInfo& lhs, const TensorInfo& rhs, const TensorInfo& dst = {}) {
        return AddKernel::validate(lhs, rhs, dst, OverflowPolicy::Wrap);
    };
    const TensorInfo floats({2, 3}, F32), quantized({2}, QASYMM8, {1.0f, 0});
    check_error(validate(floats, {}), ErrorCode::TypeMismatch, "rhs has no type");
    check_error(validate(floats, {{2, 3}, S32}), ErrorCode::TypeMismatch, "cannot add F32 and S32");
    check_error(validate(floats, floats, {{2, 3}, F16}), ErrorCode::TypeMismatch, "the destination is F16");
    check_error(validate(floats, {{2}, F32}), ErrorCode::ShapeMismatch, "[2, 3] and [2] do not broadcast");
    check_error(validate(floats, floats, {{3}, F32}), ErrorCode::ShapeMismatch, "the destination has [3]");
    check_error(validate(floats, floats, {{2, 3}, {0, 1}, F32}), ErrorCode::InvalidArgument, "broadcast view");
    check_error(validate({{-1}, F32}, floats), ErrorCode::ShapeMismatch, "negative extent");
    check_error(validate({{2, 3}, {1}, F32}, floats), ErrorCode::ShapeMismatch, "a stride for each dimension");
    check_error(validate({{INT64_MAX, INT64_MAX}, F32}, floats), ErrorCode::ShapeMismatch, "more than 2^48");
    check_error(validate(quantized, quantized), ErrorCode::InvalidArgument, "cannot wrap");
    check_error(validate({{2}, QASYMM8}, quantized), ErrorCode::InvalidArgument, "positive, finite scale");
    check_error(validate({{2}, QSYMM16, {1.0f, 1}}, quantized), ErrorCode::InvalidArgument, "zero point from 0 to 0");
}
