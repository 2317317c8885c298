/// @file
/// @brief The addition layer.
#pragma once

#include "refk/kernels/add_kernel.hpp"
#include "refk/workloads/workload.hpp"

namespace refk {

/// Adds two inputs with an AddKernel.
/// @ingroup workloads
class AddWorkload final : public Workload {
public:
    /// Makes the layer. A quantised output has @p quantization or, if that is not set, that of the first input.
    AddWorkload(Context& context, std::string name, OverflowPolicy policy, Quantization quantization = {});

    Status execute(const std::vector<Tensor>& inputs, const Tensor& output) override;

private:
    Status plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) override;

    OverflowPolicy policy_;
    Quantization quantization_;
    AddKernel kernel_;
};

}  // namespace refk
