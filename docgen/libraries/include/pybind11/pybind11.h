// Stands in for pybind11 where it is not installed, so that Clang can read the code that binds with it.
#pragma once
#pragma clang system_header
#include <Python.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace pybind11 {
#define __DOCGEN_CLASS_MEMBERS \
    __DOCGEN_CHAIN(class_, def_readwrite) __DOCGEN_CHAIN(class_, def_readonly) __DOCGEN_CHAIN(class_, def_property) \
    __DOCGEN_CHAIN(class_, def_readwrite_static) __DOCGEN_CHAIN(class_, def_readonly_static) \
    __DOCGEN_CHAIN(class_, def_property_readonly) __DOCGEN_CHAIN(class_, def_property_static) \
    __DOCGEN_CHAIN(class_, def_property_readonly_static) __DOCGEN_CHAIN(class_, def_buffer)
#include "../docgen_python_objects.h"

using module = module_;
using return_value_policy = __docgen_policy;
template <class... T> using classh = class_<T...>;
template <class... T> using native_enum = enum_<T...>;
__DOCGEN_OBJECT(function) __DOCGEN_OBJECT(type) __DOCGEN_OBJECT(memoryview) __DOCGEN_OBJECT(dtype)
__DOCGEN_OPTION(arithmetic) __DOCGEN_OPTION(buffer_protocol) __DOCGEN_OPTION(module_local) __DOCGEN_OPTION(prepend)
__DOCGEN_OPTION(multiple_inheritance) __DOCGEN_OPTION(mod_gil_not_used) __DOCGEN_OPTION(nodelete) __DOCGEN_OPTION(doc)
__DOCGEN_OPTION(smart_holder) __DOCGEN_ERROR(error_already_set)
struct trampoline_self_life_support {};
__DOCGEN_FREE(object, init_alias) __DOCGEN_FREE(object, pickle) __DOCGEN_FREE(object, vectorize)
__DOCGEN_FREE(object, register_exception) __DOCGEN_FREE(object, register_local_exception)
__DOCGEN_FREE(function, get_override)
template <class T, class... A> T reinterpret_borrow(A&&...);
template <class T, class... A> T reinterpret_steal(A&&...);
template <class> struct format_descriptor { static std::string format(); };

struct buffer_info {
    template <class... A> buffer_info(A&&...);
    void* ptr;
    ssize_t itemsize, size, ndim;
    std::string format;
    std::vector<ssize_t> shape, strides;
};
struct buffer : object {
    using object::object;
    __DOCGEN_ANY(buffer_info, request)
};
struct array : buffer {
    using buffer::buffer;
    enum { c_style = 1, f_style = 2, forcecast = 16 };
    __DOCGEN_ANY(ssize_t, ndim) __DOCGEN_ANY(ssize_t, itemsize) __DOCGEN_ANY(ssize_t, nbytes)
    ssize_t shape(ssize_t) const;
    const ssize_t* shape() const;
    ssize_t strides(ssize_t) const;
    const void* data() const;
    void* mutable_data();
};
template <class T> struct __docgen_view {
    template <class... A> T& operator()(A...) const;
    ssize_t shape(ssize_t) const;
    ssize_t size() const;
};
template <class T, int = 0> struct array_t : array {
    using array::array;
    array_t();
    template <class I, class... A> array_t(std::initializer_list<I>, A&&...);
    __DOCGEN_ANY(const T*, data) __DOCGEN_ANY(T*, mutable_data) __DOCGEN_ANY(const T&, at) __DOCGEN_ANY(T&, mutable_at)
    template <int = -1> __docgen_view<T> unchecked() const;
    template <int = -1> __docgen_view<T> mutable_unchecked();
};
}  // namespace pybind11

#define PYBIND11_MODULE(name, variable, ...) static void __docgen_module_##name(::pybind11::module_& variable)
#define PYBIND11_PLUGIN(name) static PyObject* __docgen_module_##name()
#define PYBIND11_EMBEDDED_MODULE(name, variable, ...) PYBIND11_MODULE(name, variable)
#define PYBIND11_OVERRIDE(result, base, method, ...) return base::method(__VA_ARGS__)
#define PYBIND11_OVERRIDE_NAME(result, base, name, method, ...) return base::method(__VA_ARGS__)
#define PYBIND11_OVERRIDE_PURE(...) throw 0
#define PYBIND11_OVERRIDE_PURE_NAME(...) throw 0
#define PYBIND11_OVERLOAD PYBIND11_OVERRIDE
#define PYBIND11_OVERLOAD_PURE PYBIND11_OVERRIDE_PURE
#define PYBIND11_TYPE_CASTER(type, ...) type value
#define PYBIND11_MAKE_OPAQUE(...)
#define PYBIND11_DECLARE_HOLDER_TYPE(...)
#define PYBIND11_NUMPY_DTYPE(...)
#define PYBIND11_EXPORT
#define PYBIND11_NAMESPACE pybind11
