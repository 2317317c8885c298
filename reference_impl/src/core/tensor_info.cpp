/// @file
/// @brief Broadcasting, and the checks on a tensor's description.
#include "refk/core/tensor_info.hpp"

#include <algorithm>
#include <cmath>

namespace refk {
namespace {

/// More elements than any machine holds, and few enough that offsets in bytes cannot overflow.
constexpr double kMaxElements = 0x1p48;

Strides contiguous_strides(const Shape& shape) {
    Strides strides(shape.size());
    // Unsigned, since the shape has not been validated and the product may overflow.
    std::uint64_t stride = 1;
    for (std::size_t dimension = shape.size(); dimension-- > 0;) {
        strides[dimension] = static_cast<std::int64_t>(stride);
        stride *= static_cast<std::uint64_t>(shape[dimension]);
    }
    return strides;
}

Status validate_quantization(DataType type, const Quantization& quantization, std::string_view role) {
    REFK_REQUIRE(std::isfinite(quantization.scale) && quantization.scale > 0, InvalidArgument, role, " is ", type,
                 " and needs a positive, finite scale, not ", quantization.scale);
    const int lowest = type == DataType::QASYMM8_SIGNED ? -128 : 0;
    const int highest = type == DataType::QSYMM16 ? 0 : lowest + 255;
    REFK_REQUIRE(lowest <= quantization.zero_point && quantization.zero_point <= highest, InvalidArgument, role, " is ",
                 type, " and needs a zero point from ", lowest, " to ", highest, ", not ", quantization.zero_point);
    return {};
}

}  // namespace

std::string to_string(const Shape& shape) {
    std::string text = "[";
    for (const std::int64_t extent : shape) {
        text.append(text.size() > 1 ? ", " : "").append(std::to_string(extent));
    }
    return text + "]";
}

std::string to_string(const TensorInfo& info) {
    std::string text(to_string(info.type()));
    text += to_string(info.shape()) + " with strides " + to_string(info.strides());
    if (is_quantized(info.type())) {
        text += ", scale " + std::to_string(info.quantization().scale);
        text += " and zero point " + std::to_string(info.quantization().zero_point);
    }
    return text;
}

Status broadcast_shapes(const Shape& lhs, const Shape& rhs, Shape& result) {
    const Shape& shorter = lhs.size() < rhs.size() ? lhs : rhs;
    Shape common = lhs.size() < rhs.size() ? rhs : lhs;
    auto extent = common.end() - std::ssize(shorter);
    for (const std::int64_t other : shorter) {
        REFK_REQUIRE(*extent == other || *extent == 1 || other == 1, ShapeMismatch, "the shapes ", to_string(lhs),
                     " and ", to_string(rhs), " do not broadcast");
        *extent = other == 1 ? *extent : other;
        ++extent;
    }
    result = std::move(common);
    return {};
}

TensorInfo::TensorInfo(Shape shape, DataType type, Quantization quantization)
    : shape_(std::move(shape)), strides_(contiguous_strides(shape_)), type_(type), quantization_(quantization) {}

TensorInfo::TensorInfo(Shape shape, Strides strides, DataType type, Quantization quantization)
    : shape_(std::move(shape)), strides_(std::move(strides)), type_(type), quantization_(quantization) {}

std::int64_t TensorInfo::element_count() const noexcept {
    std::int64_t count = 1;
    for (const std::int64_t extent : shape_) {
        count *= extent;
    }
    return count;
}

bool TensorInfo::is_contiguous() const noexcept {
    std::int64_t expected = 1;
    for (std::size_t dimension = rank(); dimension-- > 0;) {
        if (shape_[dimension] != 1 && strides_[dimension] != expected) {
            return element_count() == 0;
        }
        expected *= shape_[dimension];
    }
    return true;
}

TensorInfo TensorInfo::broadcast_to(const Shape& target) const {
    Strides strides(target.size(), 0);
    const std::size_t added = target.size() - rank();
    for (std::size_t dimension = 0; dimension < rank(); ++dimension) {
        strides[added + dimension] = shape_[dimension] == target[added + dimension] ? strides_[dimension] : 0;
    }
    return {target, std::move(strides), type_, quantization_};
}

Status TensorInfo::validate(std::string_view role) const {
    REFK_REQUIRE(!is_unset(), TypeMismatch, role, " has no type");
    REFK_REQUIRE(strides_.size() == rank(), ShapeMismatch, role, " needs a stride for each dimension: ", *this);
    double count = 1;
    double reach = 0;
    for (std::size_t dimension = 0; dimension < rank(); ++dimension) {
        REFK_REQUIRE(shape_[dimension] >= 0, ShapeMismatch, role, " has a negative extent: ", to_string(shape_));
        const double extent = std::max(static_cast<double>(shape_[dimension]), 1.0);
        count *= extent;
        reach = std::max(reach, extent * std::abs(static_cast<double>(strides_[dimension])));
    }
    REFK_REQUIRE(std::max(count, reach) <= kMaxElements, ShapeMismatch, role,
                 " spans more than 2^48 elements: ", *this);
    return is_quantized(type_) ? validate_quantization(type_, quantization_, role) : Status();
}

Status TensorInfo::validate_destination(const Shape& shape, DataType type) const {
    if (is_unset()) {
        return {};
    }
    REFK_RETURN_IF_ERROR(validate("the destination"));
    REFK_REQUIRE(type_ == type, TypeMismatch, "the result is ", type, " but the destination is ", type_);
    REFK_REQUIRE(shape_ == shape, ShapeMismatch, "the result has the shape ", to_string(shape),
                 " but the destination has ", to_string(shape_));
    for (std::size_t dimension = 0; dimension < rank(); ++dimension) {
        REFK_REQUIRE(strides_[dimension] != 0 || shape_[dimension] == 1 || element_count() == 0, InvalidArgument,
                     "the destination is a broadcast view: ", *this);
    }
    return {};
}

}  // namespace refk
