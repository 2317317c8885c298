/// @file
/// @brief Addressing and converting the rows of a GEMM operand.
#include "gemm/cpu/matrix_view.hpp"

#include "kernels/copy_row.hpp"

namespace refk {

MatrixView::MatrixView(std::byte* data, const TensorInfo& info, const GemmRoutines& routines)
    : data_(data),
      size_(element_size(info.type())),
      column_stride_(info.strides().back()),
      row_extents_(info.shape().begin(), info.shape().end() - 1),
      row_strides_(info.strides().begin(), info.strides().end() - 1),
      routines_(routines) {}

std::byte* MatrixView::at(std::int64_t row, std::int64_t column) const noexcept {
    std::int64_t offset = column * column_stride_;
    for (std::size_t dimension = row_extents_.size(); dimension-- > 1;) {
        offset += row % row_extents_[dimension] * row_strides_[dimension];
        row /= row_extents_[dimension];
    }
    offset += row_strides_.empty() ? 0 : row * row_strides_.front();
    return data_ + offset * size_;
}

void MatrixView::load(std::int64_t row, Range columns, float* values) const {
    const std::byte* first = at(row, columns.begin);
    const auto* halves = reinterpret_cast<const Half*>(first);
    if (!is_half()) {
        copy_row(first, column_stride_ * size_, reinterpret_cast<std::byte*>(values), size_, columns.size(), size_);
    } else if (column_stride_ == 1) {
        routines_.widen(halves, values, columns.size());
    } else {
        for (std::int64_t index = 0; index < columns.size(); ++index) {
            values[index] = to_float(halves[index * column_stride_]);
        }
    }
}

void MatrixView::store(std::int64_t row, Range columns, const float* values) const {
    std::byte* first = at(row, columns.begin);
    auto* halves = reinterpret_cast<Half*>(first);
    if (!is_half()) {
        copy_row(reinterpret_cast<const std::byte*>(values), size_, first, column_stride_ * size_, columns.size(),
                 size_);
    } else if (column_stride_ == 1) {
        routines_.narrow(values, halves, columns.size());
    } else {
        for (std::int64_t index = 0; index < columns.size(); ++index) {
            halves[index * column_stride_] = to_half(values[index]);
        }
    }
}

}  // namespace refk
