/// @file
/// @brief Running an addition as a layer.
#include "refk/workloads/add_workload.hpp"

#include "refk/profiling/phase_profiler.hpp"
#include "refk/runtime/context.hpp"

namespace refk {

AddWorkload::AddWorkload(Context& context, std::string name, OverflowPolicy policy, Quantization quantization)
    : Workload(context, std::move(name), 2), policy_(policy), quantization_(quantization) {}

Status AddWorkload::plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) {
    output = TensorInfo({}, DataType::Unknown, quantization_);
    return kernel_.configure(inputs[0], inputs[1], output, policy_, context().max_isa());
}

Status AddWorkload::execute(const std::vector<Tensor>& inputs, const Tensor& output) {
    REFK_PROFILE_THIS();
    REFK_TIME_PHASE(name(), Total);
    REFK_RETURN_IF_ERROR(validate_tensors(inputs, output));
    REFK_TIME_PHASE(name(), Compute);
    return context().scheduler().run(
        kernel_, TensorPack().set(Slot::Lhs, inputs[0]).set(Slot::Rhs, inputs[1]).set(Slot::Dst, output));
}

}  // namespace refk
