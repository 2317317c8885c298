/// @file
/// @brief The base of a network's layers.
#pragma once

#include <string>
#include <vector>

#include "refk/core/tensor.hpp"
#include "refk/profiling/events.hpp"

namespace refk {

class Context;

/// One layer of a network: an operation with its constants, a name and a GUID.
///
/// Construct it with its constants, configure() it for the inputs' layout, and execute() it as often as needed.
/// It can be configured again, for another batch size say, and keeps its GUID and its packed weights.
/// One object serves one thread at a time.
/// @ingroup workloads
class Workload {
public:
    /// Workloads may be destroyed through this interface.
    virtual ~Workload() = default;

    /// A copy would share the GUID.
    Workload(const Workload&) = delete;

    /// A workload keeps its GUID.
    Workload& operator=(const Workload&) = delete;

    /// What profiles call the workload.
    const std::string& name() const noexcept { return name_; }

    /// Tells the workload apart from others of the same name.
    Guid guid() const noexcept { return guid_; }

    /// Checks the descriptions of the @p inputs and plans for them. After a failure the workload is unconfigured.
    Status configure(const std::vector<TensorInfo>& inputs);

    /// The contiguous tensor that execute() writes; unset while the workload is unconfigured.
    const TensorInfo& output_info() const noexcept { return output_; }

    /// Runs the layer, inside a profiling event of its own.
    /// @param inputs Laid out as they were configured.
    /// @param output Laid out as output_info() says, with memory that no input shares.
    virtual Status execute(const std::vector<Tensor>& inputs, const Tensor& output) = 0;

protected:
    /// Gives the next GUID to a workload called @p name that takes @p input_count tensors.
    Workload(Context& context, std::string name, std::size_t input_count);

    /// Does the operation's own part of configure().
    /// @param[in]  inputs As many as the workload takes, each valid in itself.
    /// @param[out] output Unset on entry.
    virtual Status plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) = 0;

    /// Checks the arguments of execute(), and times that as Phase::Validate.
    Status validate_tensors(const std::vector<Tensor>& inputs, const Tensor& output) const;

    /// The resources to run with.
    Context& context() const noexcept { return context_; }

private:
    Context& context_;
    std::string name_;
    Guid guid_;
    std::size_t input_count_;
    std::vector<TensorInfo> inputs_;
    TensorInfo output_;
};

}  // namespace refk
