/// @file
/// @brief Choosing which operands of a GEMM to pack.
#include "refk/gemm/gemm.hpp"

namespace refk {
namespace {

/// Up to this many rows of A, B is read so few times that packing it costs more than it saves.
constexpr std::int64_t kFewRows = 12;

/// From this many columns of B, A is read often enough to repay packing it.
constexpr std::int64_t kManyColumns = 256;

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
    // The CPU reads contiguous F32 rows as fast as it reads a panel.
    const bool slow_in_place = a.type() != DataType::F32 || a.strides().back() != 1 || options.backend != Backend::Cpu;
    const bool pack_a = !few_rows && slow_in_place && b.shape()[1] >= kManyColumns;
    return pack_a ? GemmMethod::Reshaped : GemmMethod::ReshapedRhsOnly;
}

}  // namespace refk
