/// @file
/// @brief What all workloads do alike.
#include "refk/workloads/workload.hpp"

#include <atomic>

#include "refk/profiling/phase_profiler.hpp"

namespace refk {
namespace {

Guid next_guid() {
    static std::atomic<Guid> last{0};
    return ++last;
}

/// Says which layer a failure comes from.
Status blame(const std::string& name, const Status& status) {
    return status.ok() ? status : make_error(status.code(), name, ": ", status.message());
}

Status validate_count(std::size_t given, std::size_t expected) {
    REFK_REQUIRE(given == expected, InvalidArgument, "the number of inputs must be ", expected, ", not ", given);
    return {};
}

}  // namespace

Workload::Workload(Context& context, std::string name, std::size_t input_count)
    : context_(context), name_(std::move(name)), guid_(next_guid()), input_count_(input_count) {}

Status Workload::configure(const std::vector<TensorInfo>& inputs) {
    TensorInfo output;
    const Status status = [&]() -> Status {
        REFK_RETURN_IF_ERROR(validate_count(inputs.size(), input_count_));
        for (const TensorInfo& input : inputs) {
            REFK_RETURN_IF_ERROR(input.validate("the input"));
        }
        return plan(inputs, output);
    }();
    inputs_ = inputs;
    output_ = status.ok() ? output : TensorInfo();
    return blame(name_, status);
}

Status Workload::validate_tensors(const std::vector<Tensor>& inputs, const Tensor& output) const {
    REFK_TIME_PHASE(name_, Validate);
    return blame(name_, [&]() -> Status {
        REFK_REQUIRE(!output_.is_unset(), NotConfigured, "the workload is not configured");
        REFK_RETURN_IF_ERROR(validate_count(inputs.size(), input_count_));
        REFK_RETURN_IF_ERROR(output.validate_against(output_, "the output"));
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            REFK_RETURN_IF_ERROR(inputs[index].validate_against(inputs_[index], "the input"));
            REFK_REQUIRE(!output.overlaps(inputs[index]), InvalidArgument, "the output overlaps an input");
        }
        return {};
    }());
}

}  // namespace refk
