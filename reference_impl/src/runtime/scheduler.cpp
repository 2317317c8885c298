/// @file
/// @brief Cutting a kernel's window into parts and running them.
#include "refk/runtime/scheduler.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "refk/profiling/instruments.hpp"

namespace refk {
namespace {

/// More parts than threads let the others make up for a thread that starts late or is interrupted.
constexpr std::int64_t kPartsPerThread = 8;

/// Presents a loop body as a Kernel.
class LoopKernel final : public Kernel {
public:
    LoopKernel(std::string_view name, const Shape& extents, std::int64_t min_workload,
               const std::function<void(const Window&)>& body)
        : name_(name), min_workload_(min_workload), body_(body) {
        set_window(Window(extents));
    }

    std::string_view name() const override { return name_; }
    std::int64_t min_workload() const override { return min_workload_; }

    Status run_op(const TensorPack&, const Window& window) const override {
        body_(window);
        return {};
    }

private:
    std::string_view name_;
    std::int64_t min_workload_;
    const std::function<void(const Window&)>& body_;
};

/// Runs one part. An exception must not leave a worker thread.
Status run_part(const Kernel& kernel, const TensorPack& tensors, const Window& window) noexcept {
    try {
        return kernel.run_op(tensors, window);
    } catch (const std::bad_alloc&) {
        return make_error(ErrorCode::OutOfMemory, "cannot allocate scratch memory for ", kernel.name());
    }
}

}  // namespace

Status Scheduler::run(const Kernel& kernel, const TensorPack& tensors) {
    if (!KernelTimer::is_running()) {
        return run_parts(kernel, tensors);
    }
    const Clock::time_point start = Clock::now();
    Status status = run_parts(kernel, tensors);
    KernelTimer::record(kernel.name(), start, Clock::now() - start);
    return status;
}

Status Scheduler::run(std::string_view name, const Shape& extents, std::int64_t min_workload,
                      const std::function<void(const Window&)>& body) {
    return run(LoopKernel(name, extents, min_workload, body), TensorPack());
}

std::int64_t Scheduler::count_parts(const Kernel& kernel, const Window& window) const {
    if (threads() == 1 || window.rank() == 0 || window.size() == 0) {
        return 1;
    }
    const std::int64_t extent = window[kernel.split_dimension()].size();
    const std::int64_t min_extent = ceil_div(std::max<std::int64_t>(kernel.min_workload(), 1), window.size() / extent);
    return std::clamp<std::int64_t>(extent / min_extent, 1, threads() * kPartsPerThread);
}

Status Scheduler::run_parts(const Kernel& kernel, const TensorPack& tensors) {
    const Window window = kernel.window();
    const std::int64_t parts = count_parts(kernel, window);
    if (parts == 1) {
        return run_part(kernel, tensors, window);
    }
    const std::size_t dimension = kernel.split_dimension();
    std::vector<Status> results(parts);
    pool_.parallel_for(parts, [&](std::int64_t index) {
        results[index] = run_part(kernel, tensors, window.part(dimension, index, parts));
    });
    const auto failure = std::ranges::find_if_not(results, &Status::ok);
    return failure == results.end() ? Status() : *failure;
}

}  // namespace refk
