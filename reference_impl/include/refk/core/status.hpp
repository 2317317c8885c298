/// @file
/// @brief The result of an operation that can fail, and the macros that pass it on.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace refk {

/// The kind of a failure.
/// @ingroup core
enum class ErrorCode {
    Ok,               ///< Nothing failed.
    InvalidArgument,  ///< A value that the operation cannot work with.
    TypeMismatch,     ///< Element types that differ or are not supported.
    ShapeMismatch,    ///< Shapes or strides that do not fit together.
    NotConfigured,    ///< An operation was run before `configure()` succeeded.
    OutOfRange,       ///< A window or a slice reaches outside its tensor.
    OutOfMemory,      ///< A tensor could not be allocated.
    DeviceError,      ///< OpenCL is missing, or one of its calls failed.
};

/// Success, or a failure with a message that names its cause.
/// @ingroup core
class [[nodiscard]] Status {
public:
    /// Makes a success.
    Status() = default;

    /// Makes a failure of the kind @p code.
    Status(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

    /// Whether the operation succeeded.
    bool ok() const noexcept { return code_ == ErrorCode::Ok; }

    /// The kind of failure, or ErrorCode::Ok.
    ErrorCode code() const noexcept { return code_; }

    /// The cause in words; empty on success.
    const std::string& message() const noexcept { return message_; }

private:
    ErrorCode code_ = ErrorCode::Ok;
    std::string message_;
};

/// Makes a failure whose message is @p parts, joined.
/// @param code  The kind of failure.
/// @param parts Strings, numbers, and anything else that has a `to_string()`.
/// @ingroup core
template <typename... Parts>
[[gnu::cold, gnu::noinline]] Status make_error(ErrorCode code, const Parts&... parts) {
    std::string message;
    const auto append = [&message]<typename Part>(const Part& part) {
        if constexpr (std::is_convertible_v<const Part&, std::string_view>) {
            message += part;
        } else {
            using std::to_string;
            message += to_string(part);
        }
    };
    (append(parts), ...);
    return {code, std::move(message)};
}

}  // namespace refk

/// Evaluates @p expression once and, if it gives a failed refk::Status, returns that from the enclosing function.
/// @ingroup core
#define REFK_RETURN_IF_ERROR(expression)                                    \
    do {                                                                    \
        if (::refk::Status refk_status = (expression); !refk_status.ok()) { \
            return refk_status;                                             \
        }                                                                   \
    } while (false)

/// Returns a failed refk::Status from the enclosing function unless @p condition holds.
///
/// The remaining arguments are the parts of the message. They are evaluated only on failure.
/// @param condition What must be true.
/// @param code      The bare name of a refk::ErrorCode.
/// @ingroup core
#define REFK_REQUIRE(condition, code, ...)                                   \
    do {                                                                     \
        if (!(condition)) [[unlikely]] {                                     \
            return ::refk::make_error(::refk::ErrorCode::code, __VA_ARGS__); \
        }                                                                    \
    } while (false)
