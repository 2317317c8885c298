/// @file
/// @brief Squashing dimensions.
#include "refk/core/elementwise_layout.hpp"

#include <algorithm>

namespace refk {

ElementwiseLayout::ElementwiseLayout(std::initializer_list<TensorInfo> tensors) : shape_{1} {
    const Shape& extents = tensors.begin()->shape();
    for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
        const std::int64_t extent = extents[dimension];
        if (extent == 1) {
            continue;
        }
        Offsets steps{};
        std::ranges::transform(tensors, steps.begin(), [dimension](const TensorInfo& tensor) {
            return tensor.strides()[dimension] * element_size(tensor.type());
        });
        const auto spans = [extent](std::int64_t outer, std::int64_t inner) { return outer == inner * extent; };
        if (shape_.back() == 1 || std::ranges::equal(steps_.back(), steps, spans)) {
            shape_.back() *= extent;
            steps_.back() = steps;
        } else {
            shape_.push_back(extent);
            steps_.push_back(steps);
        }
    }
}

}  // namespace refk
