/// @file
/// @brief Running a GEMM with constant weights as a layer.
#include "refk/workloads/fully_connected_workload.hpp"

#include "refk/profiling/api_usage.hpp"
#include "refk/profiling/phase_profiler.hpp"

namespace refk {

FullyConnectedWorkload::FullyConnectedWorkload(Context& context, std::string name, Tensor weights,
                                               std::optional<Tensor> bias, Backend backend)
    : Workload(context, std::move(name), 1),
      weights_(std::move(weights)),
      bias_(std::move(bias)),
      backend_(backend),
      gemm_(context) {
    REFK_LOG_API_USAGE("refk.workload.fully_connected");
}

Status FullyConnectedWorkload::plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) {
    return gemm_.configure(inputs[0], weights_.info(), bias_ ? &bias_->info() : nullptr, output,
                           {.constant_b = true, .backend = backend_});
}

Status FullyConnectedWorkload::execute(const std::vector<Tensor>& inputs, const Tensor& output) {
    REFK_PROFILE_THIS();
    REFK_TIME_PHASE(name(), Total);
    REFK_RETURN_IF_ERROR(validate_tensors(inputs, output));
    {
        REFK_TIME_PHASE(name(), Prepare);
        REFK_RETURN_IF_ERROR(gemm_.prepare(weights_));
    }
    REFK_TIME_PHASE(name(), Compute);
    return gemm_.run(inputs[0], weights_, bias_ ? &*bias_ : nullptr, output);
}

}  // namespace refk
