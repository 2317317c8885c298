/// @file
/// @brief What stands in for the OpenCL back end in a build without OpenCL.
#include "gemm/backend.hpp"

#ifdef REFK_WITHOUT_OPENCL
namespace refk {

Status opencl_device_name(std::string&) {
    return make_error(ErrorCode::DeviceError, "no OpenCL device: refkernels was built without OpenCL");
}

Status make_opencl_gemm(Context&, const GemmPlan&, std::unique_ptr<GemmBackend>&) {
    std::string name;
    return opencl_device_name(name);
}

}  // namespace refk
#endif
