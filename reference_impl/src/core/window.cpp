/// @file
/// @brief Measuring and cutting windows.
#include "refk/core/window.hpp"

#include <algorithm>

namespace refk {

Window::Window(const Shape& shape) : ranges_(shape.size()) {
    std::ranges::transform(shape, ranges_.begin(), [](std::int64_t extent) { return Range{0, extent}; });
}

std::int64_t Window::size() const noexcept {
    std::int64_t points = 1;
    for (const Range& range : ranges_) {
        points *= range.size();
    }
    return points;
}

bool Window::contains(const Window& inner) const noexcept {
    return std::ranges::equal(ranges_, inner.ranges_, [](const Range& outer, const Range& range) {
        return outer.begin <= range.begin && range.begin <= range.end && range.end <= outer.end;
    });
}

Window Window::part(std::size_t dimension, std::int64_t index, std::int64_t parts) const {
    const Range whole = ranges_[dimension];
    const auto boundary = [&](std::int64_t part) {
        return whole.begin + whole.size() / parts * part + std::min(part, whole.size() % parts);
    };
    Window window = *this;
    window[dimension] = {boundary(index), boundary(index + 1)};
    return window;
}

std::string to_string(const Window& window) {
    std::string text = "[";
    for (std::size_t dimension = 0; dimension < window.rank(); ++dimension) {
        text += dimension > 0 ? ", " : "";
        text += std::to_string(window[dimension].begin) + ":" + std::to_string(window[dimension].end);
    }
    return text + "]";
}

}  // namespace refk
