/// @file
/// @brief The activation layer.
#pragma once

#include "refk/core/elementwise_layout.hpp"
#include "refk/workloads/workload.hpp"

namespace refk {

/// A function of one number. Each passes NaN through.
/// @ingroup workloads
enum class ActivationFunction {
    Relu,     ///< `max(x, 0)`
    Relu6,    ///< `min(max(x, 0), 6)`
    Sigmoid,  ///< `1 / (1 + exp(-x))`
    Tanh,     ///< The hyperbolic tangent.
};

/// Applies an ActivationFunction to each element of an F32 or F16 input.
/// @ingroup workloads
class ActivationWorkload final : public Workload {
public:
    /// Makes a layer that applies @p function.
    ActivationWorkload(Context& context, std::string name, ActivationFunction function);

    Status execute(const std::vector<Tensor>& inputs, const Tensor& output) override;

private:
    Status plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) override;

    ActivationFunction function_;
    ElementwiseLayout layout_;
};

}  // namespace refk
