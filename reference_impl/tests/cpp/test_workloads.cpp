/// @file
/// @brief Tests of the workloads and their helpers.
#include <algorithm>
#include <thread>

#include "fixtures.hpp"
#include "refk/profiling/events.hpp"
#include "refk/profiling/phase_profiler.hpp"
#include "refk/workloads/activation_workload.hpp"
#include "refk/workloads/add_workload.hpp"
#include "refk/workloads/convolution_workload.hpp"
#include "refk/workloads/fully_connected_workload.hpp"
#include "refk/workloads/slice_workloads.hpp"
#include "refk/workloads/tensor_data.hpp"

using namespace refk;
using namespace refk::testing;
using enum DataType;

namespace {

template <Element T>
Tensor constant(const std::vector<T>& elements, const TensorInfo& info) {
    Tensor tensor;
    require_ok(copy_constant<T>(elements, info, tensor));
    return tensor;
}

std::vector<double> run(Workload& workload, const std::vector<Tensor>& inputs) {
    std::vector<TensorInfo> infos;
    for (const Tensor& input : inputs) {
        infos.push_back(input.info());
    }
    require_ok(workload.configure(infos));
    Tensor output(workload.output_info());
    require_ok(output.allocate());
    require_ok(workload.execute(inputs, output));
    return values(output);
}

using Values = std::vector<double>;

}  // namespace

TEST_CASE("constants of each type are copied in, and outputs are read as their own type alone") {
    CHECK(values(constant<std::uint8_t>({255}, {{1}, U8})) == Values{255});
    CHECK(values(constant<std::int8_t>({-7}, {{1}, QASYMM8_SIGNED, {1.0f, 0}})) == Values{-7});
    CHECK(values(constant<std::int16_t>({-300}, {{1}, QSYMM16, {1.0f, 0}})) == Values{-300});
    CHECK(values(constant<std::int32_t>({70000}, {{1}, S32})) == Values{70000});
    CHECK(values(constant<Half>({to_half(1.5f)}, {{1}, F16})) == Values{1.5});

    Tensor tensor = constant<float>({1, 2, 3, 4}, {{4}, F32});
    std::span<float> floats;
    std::span<std::int32_t> integers;
    require_ok(access_elements(tensor, floats));
    check_error(access_elements(tensor, integers), ErrorCode::TypeMismatch, "F32 is not stored as");
    check_error(access_elements(tensor.view({{2}, {2}, F32}), floats), ErrorCode::ShapeMismatch, "not contiguous");
    check_error(copy_constant<float>(floats, {{5}, F32}, tensor), ErrorCode::ShapeMismatch, "takes 5 values, not 4");
    CHECK(floats.size() == 4);
    CHECK(floats[3] == 4);
}

TEST_CASE("threads share one context and one set of weights, and each profiles only its own work") {
    Context context(3);
    Random random(1);
    const Tensor input = random_floats(random, {48, 96}), weights = random_floats(random, {96, 128});
    struct Outcome {
        Values values;
        std::shared_ptr<Profiler> profiler = std::make_shared<Profiler>();
        std::shared_ptr<PhaseRegistry> phases = std::make_shared<PhaseRegistry>();
    };
    const auto work = [&](Outcome& outcome) {
        Profiler::install(outcome.profiler);
        PhaseRegistry::install(outcome.phases);
        FullyConnectedWorkload dense(context, "dense", weights, std::nullopt);
        for (int round = 0; round < 5; ++round) {
            outcome.values = run(dense, {input});
        }
    };
    Outcome alone;
    std::thread(work, std::ref(alone)).join();

    std::vector<Outcome> outcomes(4);
    std::vector<std::jthread> threads;
    for (Outcome& outcome : outcomes) {
        threads.emplace_back(work, std::ref(outcome));
    }
    threads.clear();
    const auto executions = [](const Outcome& outcome) {
        return std::ranges::count(outcome.profiler->events(), 0, &Event::depth);
    };
    for (const Outcome& outcome : outcomes) {
        CHECK(outcome.values == alone.values);
        CHECK(executions(outcome) == 5);
        CHECK(outcome.phases->report({}).layers.size() == (PhaseRegistry::kEnabled ? 1 : 0));
    }
}

TEST_CASE("each workload computes a small example") {
    Context context(2);
    const Tensor input = constant<float>({1, -2, 3, -4, 5, 7}, {{2, 3}, F32});

    AddWorkload add(context, "add", OverflowPolicy::Saturate, {2.0f, 10});
    const Tensor quantized = constant<std::uint8_t>({4, 250}, {{2}, QASYMM8, {1.0f, 0}});
    CHECK(run(add, {quantized, quantized}) == Values{14, 255});

    ActivationWorkload relu6(context, "relu6", ActivationFunction::Relu6);
    CHECK(run(relu6, {input}) == Values{1, 0, 3, 0, 5, 6});

    FullyConnectedWorkload dense(context, "dense", constant<float>({1, 2, 3}, {{3, 1}, F32}),
                                 constant<float>({10}, {{1}, F32}));
    CHECK(run(dense, {input}) == Values{16, 37});
    CHECK(run(dense, {input.view({{3}, F32})}) == Values{16});
    CHECK(context.weights().pack_count() == 1);

    SliceWorkload slice(context, "slice", {0, 1}, {2, 2});
    CHECK(run(slice, {input}) == Values{-2, 3, 5, 7});

    StridedSliceWorkload strided(context, "strided", {{{}, {}, INT64_MIN}, {INT64_MAX, INT64_MIN, -2}});
    CHECK(run(strided, {input}) == Values{7, -4});
    CHECK(strided.guid() != slice.guid());

    Convolution2dWorkload box(context, "box", constant<float>({1, 1, 1, 1}, {{2, 2, 1, 1}, F32}), std::nullopt);
    CHECK(run(box, {input.view({{1, 2, 3, 1}, F32})}) == Values{0, 13});
    CHECK(box.method() == ConvolutionMethod::Direct);
}

TEST_CASE("both methods of convolution agree") {
    Random random(9);
    Context context(2);
    for (int trial = 0; trial < 60; ++trial) {
        const DataType type = trial % 2 ? F16 : F32;
        const std::int64_t channels = draw(random, 0, 5), filters = draw(random, 1, 9);
        const Shape shape{draw(random, 0, 2), draw(random, 5, 9), draw(random, 5, 9), channels};
        const Tensor input = random_tensor(random, random_layout(random, shape, type));
        const Tensor weights =
            random_tensor(random, {{draw(random, 1, 3), draw(random, 1, 3), channels, filters}, type});
        const Tensor bias = random_tensor(random, {{filters}, type});
        const auto pair = [&](int low) { return std::array{draw(random, low, 2), draw(random, low, 2)}; };
        ConvolutionOptions options{pair(1), pair(0), pair(1), ConvolutionMethod::Direct};
        Convolution2dWorkload direct(context, "direct", weights, bias, options);
        options.method = ConvolutionMethod::Gemm;
        Convolution2dWorkload by_gemm(context, "gemm", weights, bias, options);
        CHECK(run(direct, {input}) == run(by_gemm, {input}));
    }
}

TEST_CASE("a workload refuses what it was not configured for, and says who it is") {
    Random random(10);
    Context context(1);
    const Tensor input = random_floats(random, {4}), output = random_floats(random, {2});
    SliceWorkload slice(context, "crop", {1}, {2});
    check_error(slice.execute({input}, output), ErrorCode::NotConfigured, "crop: the workload is not configured");
    require_ok(slice.configure({input.info()}));
    check_error(slice.execute({}, output), ErrorCode::InvalidArgument, "inputs must be 1, not 0");
    check_error(slice.execute({output}, output), ErrorCode::ShapeMismatch, "the input is F32[2]");
    check_error(slice.execute({input}, input.view(output.info())), ErrorCode::InvalidArgument, "overlaps");
    check_error(slice.configure({output.info()}), ErrorCode::OutOfRange, "lies outside the shape [2]");
    check_error(slice.execute({input}, output), ErrorCode::NotConfigured, "not configured");
}
