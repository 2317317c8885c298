/// @file
/// @brief The layers that copy out a part of their input.
#pragma once

#include <optional>

#include "refk/workloads/workload.hpp"

namespace refk {

/// The base of the slices. A slice is a view of the input, with another origin and other strides, made contiguous.
/// @ingroup workloads
class ViewWorkload : public Workload {
public:
    Status execute(const std::vector<Tensor>& inputs, const Tensor& output) final;

protected:
    /// The indices that a slice takes along one dimension.
    struct Selection {
        std::int64_t first;  ///< The first index.
        std::int64_t count;  ///< How many indices.
        std::int64_t step;   ///< The distance from one to the next.
    };

    /// Makes a workload with one input, of any type.
    ViewWorkload(Context& context, std::string name) : Workload(context, std::move(name), 1) {}

    /// Fills in one of @p selections for each dimension of @p shape.
    virtual Status select(const Shape& shape, std::vector<Selection>& selections) const = 0;

private:
    Status plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) final;

    TensorInfo view_;
    std::int64_t offset_ = 0;
};

/// Copies a box out of its input.
/// @ingroup workloads
class SliceWorkload final : public ViewWorkload {
public:
    /// Makes a layer that takes `size[d]` indices from `begin[d]` in each dimension `d`. They must all exist.
    SliceWorkload(Context& context, std::string name, Shape begin, Shape size);

private:
    Status select(const Shape& shape, std::vector<Selection>& selections) const override;

    Shape begin_, size_;
};

/// Python's `start:stop:step`. Negative bounds count from the end, and bounds outside the tensor are clipped.
/// @ingroup workloads
struct SliceBounds {
    std::optional<std::int64_t> start;  ///< The first index; if absent, the end that the step leads away from.
    std::optional<std::int64_t> stop;   ///< The index to stop before; if absent, the slice runs to the other end.
    std::int64_t step = 1;              ///< Negative to go backwards; never 0.
};

/// Copies every n-th element of its input, forwards or backwards.
/// @ingroup workloads
class StridedSliceWorkload final : public ViewWorkload {
public:
    /// Makes a layer that applies @p bounds to the leading dimensions, and takes the others whole.
    StridedSliceWorkload(Context& context, std::string name, std::vector<SliceBounds> bounds);

private:
    Status select(const Shape& shape, std::vector<Selection>& selections) const override;

    std::vector<SliceBounds> bounds_;
};

}  // namespace refk
