/// @file
/// @brief Walking several tensors of one shape together, a row at a time.
#pragma once

#include <array>
#include <initializer_list>

#include "refk/core/window.hpp"

namespace refk {

/// The iteration space of an element-wise operation, in as few dimensions as its tensors allow.
///
/// Dimensions of extent 1 are dropped, and neighbours that every tensor crosses in one stride are squashed into
/// one. Contiguous tensors of any rank thus become a single long row.
/// @ingroup core
class ElementwiseLayout {
public:
    /// The most tensors that can be walked together.
    static constexpr std::size_t kMaxTensors = 3;

    /// A distance in bytes for each tensor.
    using Offsets = std::array<std::int64_t, kMaxTensors>;

    /// Makes a layout with nothing to walk.
    ElementwiseLayout() = default;

    /// Squashes up to kMaxTensors @p tensors, which all have the same shape.
    explicit ElementwiseLayout(std::initializer_list<TensorInfo> tensors);

    /// The squashed shape. It has at least one dimension.
    const Shape& shape() const noexcept { return shape_; }

    /// The bytes from one element of a row to the next.
    const Offsets& row_steps() const noexcept { return steps_.back(); }

    /// Calls `visit(offsets, count)` for each row of @p window, with where the row starts in each tensor and its
    /// length.
    template <typename Visit>
    void for_each_row(const Window& window, Visit visit) const {
        if (window.size() > 0) {
            walk(window, 0, Offsets{}, visit);
        }
    }

private:
    template <typename Visit>
    void walk(const Window& window, std::size_t dimension, const Offsets& origin, Visit& visit) const {
        const Range range = window[dimension];
        if (dimension + 1 == shape_.size()) {
            visit(advance(origin, dimension, range.begin), range.size());
            return;
        }
        for (std::int64_t index = range.begin; index < range.end; ++index) {
            walk(window, dimension + 1, advance(origin, dimension, index), visit);
        }
    }

    Offsets advance(Offsets offsets, std::size_t dimension, std::int64_t count) const noexcept {
        for (std::size_t tensor = 0; tensor < kMaxTensors; ++tensor) {
            offsets[tensor] += count * steps_[dimension][tensor];
        }
        return offsets;
    }

    Shape shape_{0};
    std::vector<Offsets> steps_{Offsets{}};
};

}  // namespace refk
