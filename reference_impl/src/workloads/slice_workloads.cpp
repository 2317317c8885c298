/// @file
/// @brief Turning slice bounds into a view of the input.
#include "refk/workloads/slice_workloads.hpp"

#include <algorithm>

#include "refk/kernels/copy.hpp"
#include "refk/profiling/phase_profiler.hpp"
#include "refk/runtime/context.hpp"

namespace refk {

Status ViewWorkload::plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) {
    const TensorInfo& input = inputs[0];
    std::vector<Selection> selections;
    REFK_RETURN_IF_ERROR(select(input.shape(), selections));
    Shape shape;
    Strides strides;
    std::int64_t offset = 0;
    for (std::size_t dimension = 0; dimension < input.rank(); ++dimension) {
        shape.push_back(selections[dimension].count);
        strides.push_back(selections[dimension].step * input.strides()[dimension]);
        offset += selections[dimension].first * input.strides()[dimension];
    }
    view_ = TensorInfo(shape, strides, input.type(), input.quantization());
    offset_ = view_.element_count() > 0 ? offset : 0;
    output = TensorInfo(shape, input.type(), input.quantization());
    return {};
}

Status ViewWorkload::execute(const std::vector<Tensor>& inputs, const Tensor& output) {
    REFK_PROFILE_THIS();
    REFK_TIME_PHASE(name(), Total);
    REFK_RETURN_IF_ERROR(validate_tensors(inputs, output));
    REFK_TIME_PHASE(name(), Compute);
    return copy(context().scheduler(), inputs[0].view(view_, offset_), output);
}

SliceWorkload::SliceWorkload(Context& context, std::string name, Shape begin, Shape size)
    : ViewWorkload(context, std::move(name)), begin_(std::move(begin)), size_(std::move(size)) {}

Status SliceWorkload::select(const Shape& shape, std::vector<Selection>& selections) const {
    REFK_REQUIRE(begin_.size() == shape.size() && size_.size() == shape.size(), ShapeMismatch, "begin ",
                 to_string(begin_), " and size ", to_string(size_), " need an entry for each dimension of ",
                 to_string(shape));
    for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
        const std::int64_t first = begin_[dimension];
        const std::int64_t count = size_[dimension];
        REFK_REQUIRE(first >= 0 && count >= 0 && count <= shape[dimension] - first, OutOfRange, "a slice of size ",
                     to_string(size_), " at ", to_string(begin_), " lies outside the shape ", to_string(shape));
        selections.push_back({first, count, 1});
    }
    return {};
}

StridedSliceWorkload::StridedSliceWorkload(Context& context, std::string name, std::vector<SliceBounds> bounds)
    : ViewWorkload(context, std::move(name)), bounds_(std::move(bounds)) {}

Status StridedSliceWorkload::select(const Shape& shape, std::vector<Selection>& selections) const {
    REFK_REQUIRE(bounds_.size() <= shape.size(), ShapeMismatch, bounds_.size(), " slices are too many for the shape ",
                 to_string(shape));
    for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
        const SliceBounds bounds = dimension < bounds_.size() ? bounds_[dimension] : SliceBounds{};
        REFK_REQUIRE(bounds.step != 0, InvalidArgument, "the step of dimension ", dimension, " is zero");
        const std::int64_t extent = shape[dimension];
        // A longer step selects the same single element, and could overflow the stride.
        const std::int64_t step = std::clamp(bounds.step, -extent - 1, extent + 1);
        // Going backwards, a slice starts at the last index and stops before the first.
        const std::int64_t low = step > 0 ? 0 : -1;
        const std::int64_t high = low + extent;
        const auto resolve = [&](std::int64_t index) {
            return std::clamp(index < 0 ? index + extent : index, low, high);
        };
        const std::int64_t start = bounds.start ? resolve(*bounds.start) : (step > 0 ? low : high);
        const std::int64_t stop = bounds.stop ? resolve(*bounds.stop) : (step > 0 ? high : low);
        const std::int64_t count = (stop - start + step - (step > 0 ? 1 : -1)) / step;
        selections.push_back({start, std::max<std::int64_t>(count, 0), step});
    }
    return {};
}

}  // namespace refk
