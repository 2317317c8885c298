/// @file
/// @brief Packing panels of A and B.
#include "gemm/cpu/packing.hpp"

#include <algorithm>

namespace refk {

void pack_a_panel(const MatrixView& a, Range rows, std::int64_t depth, float* panel) {
    constexpr std::int64_t kChunk = 128;
    float staged[kTileRows][kChunk] = {};
    for (std::int64_t first = 0; first < depth; first += kChunk) {
        const Range columns{first, std::min(first + kChunk, depth)};
        for (std::int64_t row = 0; row < rows.size(); ++row) {
            a.load(rows.begin + row, columns, staged[row]);
        }
        for (std::int64_t column = 0; column < columns.size(); ++column) {
            for (std::int64_t row = 0; row < kTileRows; ++row) {
                *panel++ = staged[row][column];
            }
        }
    }
}

void pack_b_panel(const MatrixView& b, Range rows, Range columns, std::int64_t width, float* panel) {
    for (std::int64_t row = rows.begin; row < rows.end; ++row, panel += width) {
        b.load(row, columns, panel);
        std::fill(panel + columns.size(), panel + width, 0.0f);
    }
}

}  // namespace refk
