/// @file
/// @brief What the parts of the extension module `refkernels._native` share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "refk/core/status.hpp"

namespace nb = nanobind;

/// The bridge to Python. Users go through the package `refkernels`, which wraps it.
namespace refk::python {

/// Lets other Python threads run during a call.
using ReleaseGil = nb::call_guard<nb::gil_scoped_release>;

/// Sets the Python exception that matches the failed @p status.
void set_python_error(const Status& status) noexcept;

/// Raises the Python exception that matches @p status, if it has failed.
void raise_if_error(const Status& status);

/// Binds tensors and their descriptions.
void bind_tensors(nb::module_& module);

/// Binds the context, addition and GEMM.
void bind_operations(nb::module_& module);

/// Binds the workloads.
void bind_workloads(nb::module_& module);

/// Binds both profilers and API-usage logging.
void bind_profiling(nb::module_& module);

}  // namespace refk::python

/// Makes a function that returns a refk::Status return `None` or raise, so that it can be bound as it is.
template <>
struct nanobind::detail::type_caster<refk::Status> {
    NB_TYPE_CASTER(refk::Status, const_name("None"))

    /// Gives `None` for a success; for a failure, sets the exception and gives null.
    static handle from_cpp(const refk::Status& status, rv_policy, cleanup_list*) noexcept {
        if (status.ok()) {
            return none().release();
        }
        refk::python::set_python_error(status);
        return {};
    }
};
