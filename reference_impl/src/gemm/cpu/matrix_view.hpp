/// @file
/// @brief Reading and writing any GEMM operand as rows of floats.
#pragma once

#include "gemm/cpu/micro_kernels.hpp"
#include "refk/core/tensor.hpp"
#include "refk/core/window.hpp"

namespace refk {

/// An F32 or F16 tensor as a matrix: its last dimension is the columns, and all the others together are the rows.
/// @ingroup matrix_multiplication
class MatrixView {
public:
    /// Views the memory at @p data, laid out as @p info says. F16 is converted with @p routines.
    MatrixView(std::byte* data, const TensorInfo& info, const GemmRoutines& routines);

    /// Whether the elements are F16.
    bool is_half() const noexcept { return size_ == sizeof(Half); }

    /// Elements from one column to the next.
    std::int64_t column_stride() const noexcept { return column_stride_; }

    /// The address of one element.
    std::byte* at(std::int64_t row, std::int64_t column) const noexcept;

    /// Copies @p columns of @p row to @p values, as floats.
    void load(std::int64_t row, Range columns, float* values) const;

    /// Copies @p values to @p columns of @p row, rounding them if it is F16.
    void store(std::int64_t row, Range columns, const float* values) const;

private:
    std::byte* data_;
    std::int64_t size_;
    std::int64_t column_stride_;
    Shape row_extents_;
    Strides row_strides_;
    const GemmRoutines& routines_;
};

}  // namespace refk
