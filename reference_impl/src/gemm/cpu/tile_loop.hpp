/// @file
/// @brief The inner loop of a GEMM, written once for all instruction sets.
///
/// Each instruction set supplies a `Lanes` class: a `Vector` of floats with `load`, `splat`, `multiply_add` and
/// `store`. That class is local to its file, and so is every instantiation that is compiled with its instructions.
#pragma once

#include <cstring>

#include "gemm/cpu/micro_kernels.hpp"

namespace refk {

/// Sums a tile of exactly @p Rows rows, whose operands are stored as @p A and @p B.
///
/// Each step loads one row of B and adds its outer product with one column of A. The loops over the tile must be
/// unrolled in full, or the sums would live in memory.
template <typename Lanes, int Columns, int Rows, typename A, typename B>
void sum_outer_products(const GemmTile& tile) {
    using Vector = typename Lanes::Vector;
    constexpr int kLanes = sizeof(Vector) / sizeof(float);
    constexpr int kVectors = Columns / kLanes;
    const auto sum_address = [sums = tile.sums, step = tile.sums_step](int index) {
        return sums + index / kVectors * step + index % kVectors * kLanes;
    };

    Vector sums[Rows * kVectors];
#pragma GCC unroll 48
    for (int index = 0; index < Rows * kVectors; ++index) {
        sums[index] = tile.accumulate ? Lanes::load(sum_address(index)) : Lanes::splat(0.0f);
    }
    for (std::int64_t k = 0; k < tile.depth; ++k) {
        const B* b = static_cast<const B*>(tile.b) + k * tile.b_step;
#pragma GCC unroll 6
        for (int row = 0; row < Rows; ++row) {
            const Vector a = Lanes::splat(static_cast<const A*>(tile.a_rows[row])[k * tile.a_step]);
#pragma GCC unroll 8
            for (int vector = 0; vector < kVectors; ++vector) {
                Vector& sum = sums[row * kVectors + vector];
                sum = Lanes::multiply_add(a, Lanes::load(b + vector * kLanes), sum);
            }
        }
    }
#pragma GCC unroll 48
    for (int index = 0; index < Rows * kVectors; ++index) {
        Lanes::store(sum_address(index), sums[index]);
    }
}

/// Calls the sum_outer_products() that suits the rows and types of @p tile.
template <typename Lanes, int Columns, int Rows = kTileRows>
void multiply_tile(const GemmTile& tile) {
    if constexpr (Rows > 1) {
        if (tile.rows < Rows) {
            return multiply_tile<Lanes, Columns, Rows - 1>(tile);
        }
    }
    if (!tile.a_is_half) {
        sum_outer_products<Lanes, Columns, Rows, float, float>(tile);
    } else if (!tile.b_is_half) {
        sum_outer_products<Lanes, Columns, Rows, Half, float>(tile);
    } else {
        sum_outer_products<Lanes, Columns, Rows, Half, Half>(tile);
    }
}

/// Converts @p count contiguous elements between F16 and F32.
template <typename Lanes, typename From, typename To>
void convert_row(const From* source, To* dst, std::int64_t count) {
    constexpr std::int64_t kLanes = sizeof(typename Lanes::Vector) / sizeof(float);
    const std::int64_t rest = count % kLanes;
    const std::int64_t whole = count - rest;
    for (std::int64_t index = 0; index < whole; index += kLanes) {
        Lanes::store(dst + index, Lanes::load(source + index));
    }
    if (rest > 0) {
        From padded[kLanes] = {};
        To converted[kLanes];
        std::memcpy(padded, source + whole, rest * sizeof(From));
        Lanes::store(converted, Lanes::load(padded));
        std::memcpy(dst + whole, converted, rest * sizeof(To));
    }
}

}  // namespace refk
