/// @file
/// @brief Rearranging operands into the order in which a tile reads them. Panels are always F32.
#pragma once

#include "gemm/cpu/matrix_view.hpp"

namespace refk {

/// Interleaves up to kTileRows @p rows of @p a, so that each of its @p depth columns is kTileRows contiguous floats.
void pack_a_panel(const MatrixView& a, Range rows, std::int64_t depth, float* panel);

/// Copies part of @p b into contiguous rows of @p width floats, and pads them with zeros past the last column.
void pack_b_panel(const MatrixView& b, Range rows, Range columns, std::int64_t width, float* panel);

}  // namespace refk
