/// @file
/// @brief Choosing which operands of a GEMM to pack.
#include "refk/gemm/gemm.hpp"

namespace refk {
namespace {

/// Up to this many rows of A, B is read so few times that packing it costs more than it saves.
constexpr std::int64_t kFewRows = 24;

/// From this many columns of B, A is read often enough to repay packing it.
constexpr std::int64_t kManyColumns = 1024;

/// The same for F16, which would otherwise be converted again at every reading.
constexpr std::int64_t kManyHalfColumns = 256;

}  // namespace

GemmMethod choose_gemm_method(const TensorInfo& a, const TensorInfo& b, const GemmOptions& options) {
    if (options.method != GemmMethod::Auto) {
        return options.method;
    }
    const bool few_rows = a.element_count() <= kFewRows * a.shape().back();
    // A constant B is packed for free, and only contiguous rows can be loaded as vectors.
    if (few_rows && !options.constant_b && b.strides()[1] == 1) {
        return GemmMethod::Native;
    }
    const bool pack_a = !few_rows && b.shape()[1] >= (a.type() == DataType::F16 ? kManyHalfColumns : kManyColumns);
    return pack_a ? GemmMethod::Reshaped : GemmMethod::ReshapedRhsOnly;
}

}  // namespace refk
