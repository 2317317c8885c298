/// @file
/// @brief The OpenCL device, with its queue and programs.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <initializer_list>
#include <memory>
#include <mutex>

#include "refk/core/data_type.hpp"
#include "refk/core/status.hpp"

namespace refk {

/// The text of gemm.cl, which the build embeds.
extern const char* const kGemmProgramSource;

/// Memory on the device, released with its last copy.
using ClBuffer = std::shared_ptr<std::remove_pointer_t<cl_mem>>;

/// One argument of a kernel. It refers to its value, so it is made in the call that uses it.
struct ClArgument {
    /// Refers to a `cl_mem`, a `cl_long` or a `cl_float`.
    template <typename T>
    ClArgument(const T& value) : address(&value), size(sizeof value) {}

    const void* address;  ///< Where the value is.
    std::size_t size;     ///< Its length in bytes.
};

/// An OpenCL device with one in-order queue. All members are safe to call from several threads.
/// @ingroup matrix_multiplication
class ClDevice {
public:
    /// Gives the process's device, which is opened on the first call.
    ///
    /// It is never closed: drivers unload themselves at exit in an order that a destructor cannot rely on.
    static Status get(ClDevice*& device);

    /// What the driver calls the device.
    const std::string& name() const noexcept { return name_; }

    /// Makes a @p buffer of @p bytes, and fills it from @p contents unless that is null.
    Status allocate(std::size_t bytes, const void* contents, ClBuffer& buffer);

    /// Waits for the queue, and copies @p bytes from @p buffer to @p dst.
    Status read(const ClBuffer& buffer, std::size_t bytes, void* dst);

    /// Queues a kernel of gemm.cl. While a KernelTimer runs, waits for it and reports the device's own timing.
    /// @param name      The kernel.
    /// @param type      The element type that it is built for.
    /// @param items     The number of work items in each dimension. It is rounded up to whole groups.
    /// @param arguments The kernel's arguments, in order.
    Status launch(const char* name, DataType type, std::array<std::int64_t, 2> items,
                  std::initializer_list<ClArgument> arguments);

private:
    Status open();
    Status find_program(DataType type, cl_program& program);

    cl_device_id id_ = nullptr;
    cl_context context_ = nullptr;
    cl_command_queue queue_ = nullptr;
    std::string name_;
    std::mutex programs_mutex_;
    cl_program f32_program_ = nullptr;
    cl_program f16_program_ = nullptr;
};

}  // namespace refk
