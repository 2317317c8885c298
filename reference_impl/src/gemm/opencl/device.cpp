/// @file
/// @brief Finding an OpenCL device, and calling its driver.
#include "gemm/opencl/device.hpp"

#include <algorithm>
#include <vector>

#include "core/arithmetic.hpp"
#include "refk/gemm/gemm.hpp"
#include "refk/profiling/instruments.hpp"

namespace refk {
namespace {

/// Work groups are always this many items square, since some drivers compile a kernel again for each size.
constexpr std::size_t kGroupSide = 8;

/// Owns an OpenCL object, and releases it with the function that it is given.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

Status check(cl_int error, std::string_view action) {
    REFK_REQUIRE(error == CL_SUCCESS, DeviceError, "OpenCL failed to ", action, " (error ", error, ")");
    return {};
}

/// Reads a string through `query(size, text, needed)`, which is one of OpenCL's information functions.
template <typename Query>
std::string query_text(Query query) {
    std::size_t size = 0;
    query(0, nullptr, &size);
    std::string text(size, '\0');
    query(size, text.data(), nullptr);
    return text.substr(0, text.find('\0'));
}

Status find_device(cl_device_id& device) {
    cl_uint count = 0;
    clGetPlatformIDs(0, nullptr, &count);
    REFK_REQUIRE(count > 0, DeviceError, "no OpenCL device: no driver is installed (pocl-opencl-icd is one for CPUs)");
    std::vector<cl_platform_id> platforms(count);
    REFK_RETURN_IF_ERROR(check(clGetPlatformIDs(count, platforms.data(), nullptr), "list its platforms"));
    for (const cl_device_type kind : std::array<cl_device_type, 2>{CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL}) {
        for (const cl_platform_id platform : platforms) {
            if (clGetDeviceIDs(platform, kind, 1, &device, nullptr) == CL_SUCCESS) {
                return {};
            }
        }
    }
    return make_error(ErrorCode::DeviceError, "no OpenCL device: the installed drivers found none");
}

/// Waits for a kernel and reports it. The device has a clock of its own, so the kernel is placed by its end.
Status record_kernel(const char* name, cl_event event) {
    REFK_RETURN_IF_ERROR(check(clWaitForEvents(1, &event), "run a kernel"));
    const auto read_clock = [event](cl_profiling_info moment, cl_ulong& time) {
        return check(clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr), "time a kernel");
    };
    cl_ulong start = 0, end = 0;
    REFK_RETURN_IF_ERROR(read_clock(CL_PROFILING_COMMAND_START, start));
    REFK_RETURN_IF_ERROR(read_clock(CL_PROFILING_COMMAND_END, end));
    const std::chrono::nanoseconds duration(end - start);
    KernelTimer::record(std::string("opencl_") + name, Clock::now() - duration, duration);
    return {};
}

}  // namespace

Status ClDevice::get(ClDevice*& device) {
    static ClDevice* const instance = new ClDevice;
    static const Status opened = instance->open();
    device = instance;
    return opened;
}

Status ClDevice::open() {
    REFK_RETURN_IF_ERROR(find_device(id_));
    name_ = query_text([this](std::size_t size, char* text, std::size_t* needed) {
        clGetDeviceInfo(id_, CL_DEVICE_NAME, size, text, needed);
    });
    cl_int error = CL_SUCCESS;
    context_ = clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &error);
    REFK_RETURN_IF_ERROR(check(error, "create a context"));
    queue_ = clCreateCommandQueue(context_, id_, CL_QUEUE_PROFILING_ENABLE, &error);
    return check(error, "create a queue");
}

Status ClDevice::find_program(DataType type, cl_program& program) {
    const std::scoped_lock lock(programs_mutex_);
    cl_program& cached = type == DataType::F16 ? f16_program_ : f32_program_;
    if (!cached) {
        const char* source = kGemmProgramSource;
        cl_int error = CL_SUCCESS;
        Owned<cl_program> built(clCreateProgramWithSource(context_, 1, &source, nullptr, &error), clReleaseProgram);
        REFK_RETURN_IF_ERROR(check(error, "create a program"));
        const auto log = [&](std::size_t size, char* text, std::size_t* needed) {
            clGetProgramBuildInfo(built.get(), id_, CL_PROGRAM_BUILD_LOG, size, text, needed);
        };
        // Without -w, some drivers print their warnings on the program's standard error.
        error =
            clBuildProgram(built.get(), 1, &id_, type == DataType::F16 ? "-w -DSTORE_HALF" : "-w", nullptr, nullptr);
        REFK_REQUIRE(error == CL_SUCCESS, DeviceError, "OpenCL failed to build gemm.cl: ", query_text(log));
        cached = built.release();
    }
    program = cached;
    return {};
}

Status ClDevice::allocate(std::size_t bytes, const void* contents, ClBuffer& buffer) {
    // OpenCL has no empty buffers.
    void* host = bytes > 0 ? const_cast<void*>(contents) : nullptr;
    cl_int error = CL_SUCCESS;
    const cl_mem memory = clCreateBuffer(context_, CL_MEM_READ_WRITE | (host ? CL_MEM_COPY_HOST_PTR : 0),
                                         std::max<std::size_t>(bytes, 1), host, &error);
    REFK_RETURN_IF_ERROR(check(error, "allocate a buffer"));
    buffer = ClBuffer(memory, clReleaseMemObject);
    return {};
}

Status ClDevice::read(const ClBuffer& buffer, std::size_t bytes, void* dst) {
    return check(clEnqueueReadBuffer(queue_, buffer.get(), CL_TRUE, 0, bytes, dst, 0, nullptr, nullptr),
                 "read a result");
}

Status ClDevice::launch(const char* name, DataType type, std::array<std::int64_t, 2> items,
                        std::initializer_list<ClArgument> arguments) {
    if (items[0] == 0 || items[1] == 0) {
        return {};
    }
    cl_program program = nullptr;
    REFK_RETURN_IF_ERROR(find_program(type, program));
    // A kernel object holds its arguments, so threads cannot share one.
    cl_int error = CL_SUCCESS;
    const Owned<cl_kernel> kernel(clCreateKernel(program, name, &error), clReleaseKernel);
    REFK_RETURN_IF_ERROR(check(error, "create a kernel"));
    for (cl_uint index = 0; const ClArgument& argument : arguments) {
        error = clSetKernelArg(kernel.get(), index++, argument.size, argument.address);
        REFK_RETURN_IF_ERROR(check(error, "set a kernel's argument"));
    }
    const std::size_t group[] = {kGroupSide, kGroupSide};
    const std::size_t all[] = {static_cast<std::size_t>(round_up(items[0], kGroupSide)),
                               static_cast<std::size_t>(round_up(items[1], kGroupSide))};
    cl_event queued = nullptr;
    error = clEnqueueNDRangeKernel(queue_, kernel.get(), 2, nullptr, all, group, 0, nullptr, &queued);
    REFK_RETURN_IF_ERROR(check(error, "queue a kernel"));
    const Owned<cl_event> event(queued, clReleaseEvent);
    return KernelTimer::is_running() ? record_kernel(name, event.get()) : Status();
}

Status opencl_device_name(std::string& name) {
    ClDevice* device = nullptr;
    REFK_RETURN_IF_ERROR(ClDevice::get(device));
    name = device->name();
    return {};
}

}  // namespace refk
