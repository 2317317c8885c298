// What Qt's macros mean to a compiler. Its classes stay unknown.
#pragma once
#pragma clang system_header

#define Q_SIGNALS public
#define Q_SLOTS
#define Q_EMIT
#ifndef QT_NO_KEYWORDS
#define signals public
#define slots
#define emit
#define foreach(variable, container) for (variable : container)
#endif
#define Q_FOREACH(variable, container) for (variable : container)

#define Q_OBJECT private:
#define Q_GADGET private:
#define Q_NAMESPACE
#define Q_INVOKABLE
#define Q_SCRIPTABLE
#define Q_SIGNAL
#define Q_SLOT
#define Q_PROPERTY(...)
#define Q_PRIVATE_SLOT(...)
#define Q_CLASSINFO(...)
#define Q_INTERFACES(...)
#define Q_ENUM(...)
#define Q_ENUMS(...)
#define Q_ENUM_NS(...)
#define Q_FLAG(...)
#define Q_FLAGS(...)
#define Q_FLAG_NS(...)
#define Q_DECLARE_METATYPE(...)
#define Q_DECLARE_TYPEINFO(...)
#define Q_DECLARE_INTERFACE(...)
#define Q_DECLARE_OPERATORS_FOR_FLAGS(...)
#define QT_BEGIN_NAMESPACE
#define QT_END_NAMESPACE
#define SIGNAL(...) ""
#define SLOT(...) ""

#define Q_DECL_EXPORT
#define Q_DECL_IMPORT
#define Q_DECL_OVERRIDE override
#define Q_DECL_FINAL final
#define Q_DECL_NOEXCEPT noexcept
#define Q_DECL_CONSTEXPR constexpr
#define Q_DECL_NOTHROW noexcept
#define Q_DECL_RELAXED_CONSTEXPR constexpr
#define Q_DECL_EQ_DEFAULT = default
#define Q_DECL_EQ_DELETE = delete
#define Q_DECL_DEPRECATED __attribute__((deprecated))
#define Q_DECL_DEPRECATED_X(text) __attribute__((deprecated(text)))
#define Q_DECL_HIDDEN
#define Q_DECL_UNUSED
#define Q_REQUIRED_RESULT
#define Q_NORETURN
#define Q_REVISION(...)
#define Q_LIKELY(x) (x)
#define Q_UNLIKELY(x) (x)
#define QT_FORWARD_DECLARE_CLASS(Class) class Class;
#define QT_VERSION_CHECK(major, minor, patch) ((major << 16) | (minor << 8) | (patch))
#define QT_VERSION QT_VERSION_CHECK(6, 8, 0)
#define Q_NULLPTR nullptr
#define Q_UNUSED(x) (void)x;
#define Q_ASSERT(...) ((void)(__VA_ARGS__))

#define Q_DISABLE_COPY(Class) Class(const Class&) = delete; Class& operator=(const Class&) = delete;
#define Q_DISABLE_MOVE(Class) Class(Class&&) = delete; Class& operator=(Class&&) = delete;
#define Q_DISABLE_COPY_MOVE(Class) Q_DISABLE_COPY(Class) Q_DISABLE_MOVE(Class)
#define Q_DECLARE_PRIVATE(Class) Class##Private* d_func(); const Class##Private* d_func() const; friend class Class##Private;
#define Q_DECLARE_PUBLIC(Class) Class* q_func(); const Class* q_func() const; friend class Class;
#define Q_D(Class) Class##Private* const d = d_func()
#define Q_Q(Class) Class* const q = q_func()

template <class Enum> struct QFlags {
  QFlags(int = 0);
  QFlags(Enum);
  operator int() const;
  bool testFlag(Enum) const;
};
#define Q_DECLARE_FLAGS(Flags, Enum) typedef QFlags<Enum> Flags;

typedef signed char qint8;
typedef unsigned char quint8;
typedef short qint16;
typedef unsigned short quint16;
typedef int qint32;
typedef unsigned int quint32;
typedef long long qint64, qlonglong, qsizetype;
typedef unsigned long long quint64, qulonglong;
typedef double qreal;
