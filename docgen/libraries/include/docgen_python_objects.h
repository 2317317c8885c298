// What the stand-ins for pybind11 and nanobind share. It is included inside the library's namespace, once for each.
// Everything takes any arguments: the aim is that Clang resolves the project's own names, and checks nothing else.

#define __DOCGEN_ANY(result, name) template <class... U, class... A> result name(A&&...) const;
#define __DOCGEN_FREE(result, name) template <class... T, class... A> result name(A&&...);
#define __DOCGEN_OPTION(name) struct name { template <class... A> name(A&&...); };
#define __DOCGEN_OBJECT(name) struct name : object { using object::object; name(); };

using ssize_t = ::Py_ssize_t;
using size_t = ::size_t;

struct object;
struct handle {
    template <class... A> handle(A&&...);
    template <class T> handle& operator=(T&&);
    template <class T> object operator[](T&&) const;
    template <class... A> object operator()(A&&...) const;
    template <class T> explicit operator T() const;
    template <class T> T cast() const;
    object operator*() const;
    PyObject* ptr() const;
    const char* c_str() const;
    const object* begin() const;
    const object* end() const;
    size_t size() const;
    __DOCGEN_ANY(object, attr) __DOCGEN_ANY(object, doc) __DOCGEN_ANY(object, release) __DOCGEN_ANY(object, format)
    __DOCGEN_ANY(object, get_type) __DOCGEN_ANY(object, inc_ref) __DOCGEN_ANY(object, dec_ref)
    __DOCGEN_ANY(bool, is) __DOCGEN_ANY(bool, is_none) __DOCGEN_ANY(bool, is_valid) __DOCGEN_ANY(bool, contains)
    __DOCGEN_ANY(bool, empty) __DOCGEN_ANY(bool, equal) __DOCGEN_ANY(void, append) __DOCGEN_ANY(void, add)
};
struct object : handle {
    using handle::handle;
    using handle::operator=;
    object();
};
__DOCGEN_OBJECT(none) __DOCGEN_OBJECT(bool_) __DOCGEN_OBJECT(int_) __DOCGEN_OBJECT(float_) __DOCGEN_OBJECT(bytes)
__DOCGEN_OBJECT(tuple) __DOCGEN_OBJECT(list) __DOCGEN_OBJECT(dict) __DOCGEN_OBJECT(set) __DOCGEN_OBJECT(sequence)
__DOCGEN_OBJECT(iterable) __DOCGEN_OBJECT(iterator) __DOCGEN_OBJECT(args) __DOCGEN_OBJECT(kwargs)
__DOCGEN_OBJECT(capsule) __DOCGEN_OBJECT(ellipsis) __DOCGEN_OBJECT(bytearray) __DOCGEN_OBJECT(weakref)
struct str : object {
    using object::object;
    operator std::string() const;
};
struct slice : object {
    using object::object;
    __DOCGEN_ANY(bool, compute)
};

struct arg {
    template <class... A> arg(A&&...);
    template <class T> arg& operator=(T&&);
    __DOCGEN_ANY(arg, none) __DOCGEN_ANY(arg, noconvert) __DOCGEN_ANY(arg, sig) __DOCGEN_ANY(arg, lock)
};
using arg_v = arg;
namespace literals {
arg operator""_a(const char*, size_t);
str operator""_s(const char*, size_t);
}
__DOCGEN_OPTION(kw_only) __DOCGEN_OPTION(pos_only) __DOCGEN_OPTION(is_operator) __DOCGEN_OPTION(is_final)
__DOCGEN_OPTION(dynamic_attr) __DOCGEN_OPTION(gil_scoped_acquire) __DOCGEN_OPTION(gil_scoped_release)
template <size_t...> struct keep_alive {};
template <class...> struct call_guard {};
enum class __docgen_policy {
    automatic, automatic_reference, take_ownership, copy, move, reference, reference_internal, none
};

#define __DOCGEN_ERROR(name) struct name : std::runtime_error { template <class... A> name(A&&...); };
__DOCGEN_ERROR(value_error) __DOCGEN_ERROR(type_error) __DOCGEN_ERROR(index_error) __DOCGEN_ERROR(key_error)
__DOCGEN_ERROR(attribute_error) __DOCGEN_ERROR(stop_iteration) __DOCGEN_ERROR(cast_error) __DOCGEN_ERROR(buffer_error)

struct __docgen_const {};
constexpr __docgen_const const_{};
template <class... A> struct __docgen_overload {
    template <class R> constexpr auto operator()(R (*f)(A...)) const -> decltype(f) { return f; }
    template <class R, class C> constexpr auto operator()(R (C::*f)(A...)) const -> decltype(f) { return f; }
    template <class R, class C>
    constexpr auto operator()(R (C::*f)(A...) const, __docgen_const) const -> decltype(f) { return f; }
};
template <class... A> constexpr __docgen_overload<A...> overload_cast{};

struct __docgen_self {};
constexpr __docgen_self self{};
#define __DOCGEN_BINARY(op) \
    object operator op(const __docgen_self&, const __docgen_self&); \
    template <class T> object operator op(const __docgen_self&, const T&); \
    template <class T> object operator op(const T&, const __docgen_self&);
__DOCGEN_BINARY(+) __DOCGEN_BINARY(-) __DOCGEN_BINARY(*) __DOCGEN_BINARY(/) __DOCGEN_BINARY(%) __DOCGEN_BINARY(&)
__DOCGEN_BINARY(|) __DOCGEN_BINARY(^) __DOCGEN_BINARY(<<) __DOCGEN_BINARY(>>) __DOCGEN_BINARY(==) __DOCGEN_BINARY(!=)
__DOCGEN_BINARY(<) __DOCGEN_BINARY(<=) __DOCGEN_BINARY(>) __DOCGEN_BINARY(>=) __DOCGEN_BINARY(+=) __DOCGEN_BINARY(-=)
__DOCGEN_BINARY(*=) __DOCGEN_BINARY(/=) __DOCGEN_BINARY(&=) __DOCGEN_BINARY(|=) __DOCGEN_BINARY(^=)
object operator-(const __docgen_self&);
object operator+(const __docgen_self&);
object operator~(const __docgen_self&);

#define __DOCGEN_CHAIN(type, name) template <class... A> type& name(A&&...);
struct module_ : object {
    using object::object;
    __DOCGEN_CHAIN(module_, def) __DOCGEN_ANY(module_, def_submodule) __DOCGEN_ANY(void, add_object)
    static module_ import(const char*);
    static module_ import_(const char*);
};
template <class...> struct class_ : object {
    using object::object;
    __DOCGEN_CHAIN(class_, def) __DOCGEN_CHAIN(class_, def_static)
    __DOCGEN_CLASS_MEMBERS
};
template <class...> struct enum_ : object {
    using object::object;
    __DOCGEN_CHAIN(enum_, value) __DOCGEN_CHAIN(enum_, export_values) __DOCGEN_CHAIN(enum_, def)
    __DOCGEN_CHAIN(enum_, def_static) __DOCGEN_CHAIN(enum_, finalize)
};
template <class...> struct exception : object { using object::object; };

template <class T, class... A> T cast(A&&...);
template <class... A> object cast(A&&...);
__DOCGEN_FREE(object, init) __DOCGEN_FREE(tuple, make_tuple) __DOCGEN_FREE(object, getattr) __DOCGEN_FREE(void, setattr)
__DOCGEN_FREE(bool, hasattr) __DOCGEN_FREE(bool, isinstance) __DOCGEN_FREE(size_t, len) __DOCGEN_FREE(str, repr)
__DOCGEN_FREE(void, print) __DOCGEN_FREE(object, hash) __DOCGEN_FREE(object, cpp_function) __DOCGEN_FREE(iterator, iter)
__DOCGEN_FREE(iterator, make_iterator) __DOCGEN_FREE(iterator, make_key_iterator)
__DOCGEN_FREE(iterator, make_value_iterator) __DOCGEN_FREE(void, implicitly_convertible)
__DOCGEN_FREE(class_<>, bind_vector) __DOCGEN_FREE(class_<>, bind_map) __DOCGEN_FREE(void, register_exception_translator)

namespace detail {
template <class T, class = void> struct type_caster;
template <class... A> using overload_cast_impl = __docgen_overload<A...>;
}

#undef __DOCGEN_CLASS_MEMBERS
