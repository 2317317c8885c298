/// @file
/// @brief The activation functions and the loop that applies them.
#include "refk/workloads/activation_workload.hpp"

#include <algorithm>
#include <cmath>

#include "refk/core/half.hpp"
#include "refk/profiling/phase_profiler.hpp"
#include "refk/runtime/context.hpp"

namespace refk {
namespace {

constexpr std::int64_t kMinElementsPerThread = 1 << 15;

/// Applies @p function to a row of the input, whose elements lie @p stride apart.
template <typename T>
void activate_row(ActivationFunction function, const std::byte* source, std::int64_t stride, std::byte* dst,
                  std::int64_t count) {
    const auto apply = [=, input = reinterpret_cast<const T*>(source), output = reinterpret_cast<T*>(dst)](auto f) {
        for (std::int64_t index = 0; index < count; ++index) {
            output[index] = from_float<T>(f(to_float(input[index * stride])));
        }
    };
    switch (function) {
        case ActivationFunction::Relu:
            return apply([](float x) { return std::max(x, 0.0f); });
        case ActivationFunction::Relu6:
            return apply([](float x) { return std::min(std::max(x, 0.0f), 6.0f); });
        case ActivationFunction::Sigmoid:
            return apply([](float x) { return 1.0f / (1.0f + std::exp(-x)); });
        case ActivationFunction::Tanh:
            return apply([](float x) { return std::tanh(x); });
    }
}

}  // namespace

ActivationWorkload::ActivationWorkload(Context& context, std::string name, ActivationFunction function)
    : Workload(context, std::move(name), 1), function_(function) {}

Status ActivationWorkload::plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) {
    const TensorInfo& input = inputs[0];
    REFK_REQUIRE(is_float(input.type()), TypeMismatch, "an activation takes F32 or F16, not ", input.type());
    output = TensorInfo(input.shape(), input.type());
    layout_ = ElementwiseLayout{input, output};
    return {};
}

Status ActivationWorkload::execute(const std::vector<Tensor>& inputs, const Tensor& output) {
    REFK_PROFILE_THIS();
    REFK_TIME_PHASE(name(), Total);
    REFK_RETURN_IF_ERROR(validate_tensors(inputs, output));
    REFK_TIME_PHASE(name(), Compute);
    const DataType type = output.info().type();
    const auto activate = type == DataType::F16 ? activate_row<Half> : activate_row<float>;
    const std::int64_t stride = layout_.row_steps()[0] / element_size(type);
    return context().scheduler().run("activation", layout_.shape(), kMinElementsPerThread, [&](const Window& window) {
        layout_.for_each_row(window, [&](const ElementwiseLayout::Offsets& offsets, std::int64_t count) {
            activate(function_, inputs[0].data() + offsets[0], stride, output.data() + offsets[1], count);
        });
    });
}

}  // namespace refk
