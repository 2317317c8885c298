/// @file
/// @brief The extension module's entry point, and its exceptions.
#include "bindings.hpp"

namespace refk::python {
namespace {

/// The class `refkernels.DeviceError`. The module owns the reference.
nb::handle device_error;

PyObject* exception_class(ErrorCode code) noexcept {
    switch (code) {
        case ErrorCode::InvalidArgument:
        case ErrorCode::ShapeMismatch:
            return PyExc_ValueError;
        case ErrorCode::TypeMismatch:
            return PyExc_TypeError;
        case ErrorCode::OutOfRange:
            return PyExc_IndexError;
        case ErrorCode::OutOfMemory:
            return PyExc_MemoryError;
        case ErrorCode::DeviceError:
            return device_error.ptr();
        default:
            return PyExc_RuntimeError;
    }
}

}  // namespace

void set_python_error(const Status& status) noexcept {
    PyErr_SetString(exception_class(status.code()), status.message().c_str());
}

void raise_if_error(const Status& status) {
    if (!status.ok()) {
        set_python_error(status);
        throw nb::python_error();
    }
}

}  // namespace refk::python

NB_MODULE(_native, module) {
    using namespace refk::python;
    module.doc() = "The C++ library. Private: its names may change in any release.";
    // The caches of `typing` keep the package's globals, and so the default context, alive past the check for leaks.
    nb::set_leak_warnings(false);
    device_error = PyErr_NewExceptionWithDoc("refkernels.DeviceError", "OpenCL has no device, or a call to it failed.",
                                             PyExc_RuntimeError, nullptr);
    module.attr("DeviceError") = nb::steal(device_error);
    bind_tensors(module);
    bind_operations(module);
    bind_workloads(module);
    bind_profiling(module);
}
