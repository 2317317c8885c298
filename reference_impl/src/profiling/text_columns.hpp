/// @file
/// @brief Times and columns in the profilers' reports.
#pragma once

#include <algorithm>
#include <charconv>
#include <chrono>
#include <string>

namespace refk {

/// Writes @p time in microseconds with @p decimals digits after the point, whatever the locale.
inline std::string microseconds(std::chrono::nanoseconds time, int decimals = 1) {
    char text[32];
    const double value = static_cast<double>(time.count()) / 1000;
    return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::fixed, decimals).ptr};
}

/// Fills @p text with spaces on the right, up to @p width.
inline std::string align_left(std::string text, std::size_t width) {
    return text.append(width - std::min(width, text.size()), ' ');
}

/// Fills @p text with spaces on the left, up to @p width but with at least one.
inline std::string align_right(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width - 1, text.size()), ' ') + text;
}

}  // namespace refk
