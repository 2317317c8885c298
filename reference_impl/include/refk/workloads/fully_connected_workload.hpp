/// @file
/// @brief The fully connected layer.
#pragma once

#include <optional>

#include "refk/gemm/gemm.hpp"
#include "refk/workloads/workload.hpp"

namespace refk {

/// Computes `input * weights + bias` with a Gemm whose weights are packed on the first run.
/// @ingroup workloads
class FullyConnectedWorkload final : public Workload {
public:
    /// Makes the layer for inputs of the shape `[..., inputs]`.
    /// @param context The resources to run with. Layers of one context that share @p weights pack them once.
    /// @param name    What profiles call the layer.
    /// @param weights F32 or F16 of the shape `[inputs, outputs]`. They must not change afterwards.
    /// @param bias    Of the shape `[outputs]`, if there is one.
    /// @param backend Where to multiply.
    FullyConnectedWorkload(Context& context, std::string name, Tensor weights, std::optional<Tensor> bias,
                           Backend backend = Backend::Cpu);

    Status execute(const std::vector<Tensor>& inputs, const Tensor& output) override;

private:
    Status plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) override;

    Tensor weights_;
    std::optional<Tensor> bias_;
    Backend backend_;
    Gemm gemm_;
};

}  // namespace refk
