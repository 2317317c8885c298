/// @file
/// @brief The part of an iteration space that one call of a kernel covers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "refk/core/tensor_info.hpp"

namespace refk {

/// The indices from `begin` up to, but not including, `end`.
/// @ingroup core
struct Range {
    std::int64_t begin = 0;  ///< The first index.
    std::int64_t end = 0;    ///< One past the last index.

    /// The number of indices.
    std::int64_t size() const noexcept { return end - begin; }
};

/// A box in a kernel's iteration space: one Range for each dimension, outermost first.
/// @ingroup core
class Window {
public:
    /// Makes a window with no dimensions.
    Window() = default;

    /// Makes the window that covers all of @p shape.
    explicit Window(const Shape& shape);

    /// The number of dimensions.
    std::size_t rank() const noexcept { return ranges_.size(); }

    /// The range along @p dimension.
    const Range& operator[](std::size_t dimension) const { return ranges_[dimension]; }

    /// The range along @p dimension, to narrow it.
    Range& operator[](std::size_t dimension) { return ranges_[dimension]; }

    /// The number of points inside.
    std::int64_t size() const noexcept;

    /// Whether @p inner has the same rank, has no reversed range, and lies wholly inside.
    bool contains(const Window& inner) const noexcept;

    /// Cuts the window into @p parts along @p dimension and returns number @p index.
    ///
    /// The parts cover the window exactly, and their extents differ by at most one.
    Window part(std::size_t dimension, std::int64_t index, std::int64_t parts) const;

private:
    std::vector<Range> ranges_;
};

/// Writes @p window as `[0:2, 4:8]`.
/// @ingroup core
std::string to_string(const Window& window);

}  // namespace refk
