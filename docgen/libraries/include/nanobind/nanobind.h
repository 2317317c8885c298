// Stands in for nanobind where it is not installed, so that Clang can read the code that binds with it.
#pragma once
#pragma clang system_header
#include <Python.h>

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>

namespace nanobind {
#define __DOCGEN_CLASS_MEMBERS \
    __DOCGEN_CHAIN(class_, def_rw) __DOCGEN_CHAIN(class_, def_ro) __DOCGEN_CHAIN(class_, def_prop_rw) \
    __DOCGEN_CHAIN(class_, def_prop_ro) __DOCGEN_CHAIN(class_, def_rw_static) __DOCGEN_CHAIN(class_, def_ro_static) \
    __DOCGEN_CHAIN(class_, def_prop_rw_static) __DOCGEN_CHAIN(class_, def_prop_ro_static)
#include "../docgen_python_objects.h"

using rv_policy = __docgen_policy;
__DOCGEN_OBJECT(callable) __DOCGEN_OBJECT(type_object) __DOCGEN_OBJECT(any) __DOCGEN_OBJECT(mapping)
__DOCGEN_OPTION(sig) __DOCGEN_OPTION(is_arithmetic) __DOCGEN_OPTION(is_flag) __DOCGEN_OPTION(is_weak_referenceable)
__DOCGEN_OPTION(type_slots) __DOCGEN_OPTION(for_getter) __DOCGEN_OPTION(for_setter) __DOCGEN_OPTION(lock_self)
__DOCGEN_ERROR(python_error)
__DOCGEN_FREE(object, init_implicit) __DOCGEN_FREE(object, new_) __DOCGEN_FREE(object, type) __DOCGEN_FREE(object, find)
__DOCGEN_FREE(bool, try_cast) __DOCGEN_FREE(void, set_leak_warnings) __DOCGEN_FREE(void, raise)
template <class T = object, class... A> T borrow(A&&...);
template <class T = object, class... A> T steal(A&&...);
template <class T, class...> using typed = T;
template <class> using handle_t = handle;
template <class T> struct pointer_and_handle { T* p; handle h; };

struct ro; struct numpy; struct pytorch; struct jax; struct c_contig; struct f_contig; struct any_contig;
template <ssize_t...> struct shape;
template <size_t> struct ndim;
namespace device { struct cpu; struct cuda; }
namespace dlpack {
enum class dtype_code : std::uint8_t { Int, UInt, Float, Bfloat, Complex, Bool };
struct dtype {
    std::uint8_t code, bits;
    std::uint16_t lanes;
    bool operator==(const dtype&) const;
    bool operator!=(const dtype&) const;
};
}
template <class> dlpack::dtype dtype();
template <class T = void, class...> struct ndarray {
    template <class... A> ndarray(A&&...);
    template <class... A> ndarray(const void*, std::initializer_list<size_t>, A&&...);
    template <class... A> typename std::conditional<std::is_arithmetic<T>::value, T, int>::type& operator()(A...) const;
    typename std::conditional<std::is_arithmetic<T>::value, T, void>::type* data() const;
    dlpack::dtype dtype() const;
    const std::int64_t* shape_ptr() const;
    const std::int64_t* stride_ptr() const;
    __DOCGEN_ANY(size_t, ndim) __DOCGEN_ANY(size_t, shape) __DOCGEN_ANY(size_t, size) __DOCGEN_ANY(size_t, nbytes)
    __DOCGEN_ANY(size_t, itemsize) __DOCGEN_ANY(std::int64_t, stride) __DOCGEN_ANY(ndarray, view)
};
namespace detail { struct cleanup_list; }
}  // namespace nanobind

#define NB_MODULE(name, variable) static void __docgen_module_##name(::nanobind::module_& variable)
#define NB_TRAMPOLINE(base, ...) using __docgen_base = base
#define NB_OVERRIDE(method, ...) return __docgen_base::method(__VA_ARGS__)
#define NB_OVERRIDE_NAME(name, method, ...) return __docgen_base::method(__VA_ARGS__)
#define NB_OVERRIDE_PURE(...) throw 0
#define NB_OVERRIDE_PURE_NAME(...) throw 0
#define NB_TYPE_CASTER(type, ...) type __docgen_value;
#define NB_MAKE_OPAQUE(...)
#define NB_EXPORT
