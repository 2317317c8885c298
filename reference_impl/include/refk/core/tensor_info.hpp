/// @file
/// @brief Shapes, strides, broadcasting, and the description of a tensor.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "refk/core/data_type.hpp"
#include "refk/core/status.hpp"

namespace refk {

/// The extent of each dimension, outermost first. A scalar has none.
/// @ingroup core
using Shape = std::vector<std::int64_t>;

/// The distance between neighbours along each dimension, in elements. It may be zero or negative.
/// @ingroup core
using Strides = std::vector<std::int64_t>;

/// Writes extents or strides as `[2, 3]`.
/// @ingroup core
std::string to_string(const Shape& shape);

/// Works out the shape that two operands broadcast to, by NumPy's rule.
///
/// The shapes are aligned at their last dimension. Two extents fit if they are equal or one is 1.
/// @param[in]  lhs    The first operand's shape.
/// @param[in]  rhs    The second operand's shape.
/// @param[out] result The common shape.
/// @ingroup core
Status broadcast_shapes(const Shape& lhs, const Shape& rhs, Shape& result);

/// Everything about a tensor but its memory. Operations are configured with these.
/// @ingroup core
class TensorInfo {
public:
    /// Makes an unset description, for `configure()` to fill in.
    TensorInfo() = default;

    /// Describes a contiguous, row-major tensor.
    TensorInfo(Shape shape, DataType type, Quantization quantization = {});

    /// Describes a tensor with any layout.
    TensorInfo(Shape shape, Strides strides, DataType type, Quantization quantization = {});

    /// The extent of each dimension.
    const Shape& shape() const noexcept { return shape_; }

    /// The stride of each dimension, in elements.
    const Strides& strides() const noexcept { return strides_; }

    /// The type of the elements.
    DataType type() const noexcept { return type_; }

    /// The scale and zero point of a quantised type.
    const Quantization& quantization() const noexcept { return quantization_; }

    /// The number of dimensions.
    std::size_t rank() const noexcept { return shape_.size(); }

    /// Whether the type is still DataType::Unknown.
    bool is_unset() const noexcept { return type_ == DataType::Unknown; }

    /// The number of elements: 1 for a scalar, 0 if any extent is 0.
    /// @pre validate() succeeds.
    std::int64_t element_count() const noexcept;

    /// Whether the elements lie in row-major order without gaps.
    bool is_contiguous() const noexcept;

    /// The same tensor, repeated by strides of zero until it has the shape @p target.
    /// @pre shape() broadcasts to @p target.
    TensorInfo broadcast_to(const Shape& target) const;

    /// Checks that the type is set, the extents and strides are addressable, and the quantisation suits the type.
    /// @param role What to call the tensor in a message, such as `"lhs"`.
    Status validate(std::string_view role) const;

    /// Checks that this can take a result of the given shape and type, and holds no element twice.
    ///
    /// An unset description passes, since `configure()` will fill it in.
    Status validate_destination(const Shape& shape, DataType type) const;

    /// Compares shape, strides, type and quantisation.
    bool operator==(const TensorInfo&) const = default;

private:
    Shape shape_;
    Strides strides_;
    DataType type_ = DataType::Unknown;
    Quantization quantization_;
};

/// Describes @p info for a message, such as `F32[2, 3] with strides [3, 1]`.
/// @ingroup core
std::string to_string(const TensorInfo& info);

}  // namespace refk
