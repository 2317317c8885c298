/// @file
/// @brief The GEMM micro-kernels of every instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "refk/core/half.hpp"

namespace refk {

/// The most rows of a tile. With the columns of each instruction set, the sums fill three quarters of its registers.
inline constexpr std::int64_t kTileRows = 6;

/// A piece of the product that is summed in registers: a few rows of A times one panel of B.
/// @ingroup matrix_multiplication
struct GemmTile {
    const void* a_rows[kTileRows];  ///< The first element of each row of A.
    std::int64_t a_step;            ///< Elements from one column of A to the next.
    bool a_is_half;                 ///< Whether A is F16 and not F32.
    const void* b;                  ///< The panel's first row: GemmRoutines::tile_columns contiguous elements.
    std::int64_t b_step;            ///< Elements from one row of the panel to the next.
    bool b_is_half;                 ///< Whether B is F16, which it is only if A is.
    std::int64_t rows;              ///< From 1 to kTileRows.
    std::int64_t depth;             ///< The number of products in each sum.
    float* sums;                    ///< The result.
    std::int64_t sums_step;         ///< Elements from one row of the result to the next.
    bool accumulate;                ///< Whether to go on from the sums that are there, or start from zero.
};

/// What one instruction set contributes to a GEMM.
/// @ingroup matrix_multiplication
struct GemmRoutines {
    std::int64_t tile_columns;                                           ///< The width of a tile and of a panel of B.
    void (*multiply)(const GemmTile& tile);                              ///< Computes a tile.
    void (*widen)(const Half* source, float* dst, std::int64_t count);   ///< Converts a row from F16.
    void (*narrow)(const float* source, Half* dst, std::int64_t count);  ///< Rounds a row to F16.
};

}  // namespace refk

namespace refk::scalar {

/// The width of a GEMM tile: few enough for a compiler to keep in the registers of any processor.
inline constexpr std::int64_t kTileColumns = 8;
/// Computes a tile of up to 6 by 8 sums.
void gemm_tile(const GemmTile& tile);
/// Converts @p count elements from F16 to F32.
void widen_row(const Half* source, float* dst, std::int64_t count);
/// Rounds @p count elements from F32 to F16.
void narrow_row(const float* source, Half* dst, std::int64_t count);

}  // namespace refk::scalar

namespace refk::avx2 {

/// The width of a GEMM tile: two vectors of eight.
inline constexpr std::int64_t kTileColumns = 16;
/// Computes a tile of up to 6 by 16 sums.
void gemm_tile(const GemmTile& tile);
/// Converts @p count elements from F16 to F32.
void widen_row(const Half* source, float* dst, std::int64_t count);
/// Rounds @p count elements from F32 to F16.
void narrow_row(const float* source, Half* dst, std::int64_t count);

}  // namespace refk::avx2

namespace refk::avx512 {

/// The width of a GEMM tile: four vectors of sixteen.
inline constexpr std::int64_t kTileColumns = 64;
/// Computes a tile of up to 6 by 64 sums.
void gemm_tile(const GemmTile& tile);
/// Converts @p count elements from F16 to F32.
void widen_row(const Half* source, float* dst, std::int64_t count);
/// Rounds @p count elements from F32 to F16.
void narrow_row(const float* source, Half* dst, std::int64_t count);

}  // namespace refk::avx512

namespace refk::neon {

/// The width of a GEMM tile: four vectors of four.
inline constexpr std::int64_t kTileColumns = 16;
/// Computes a tile of up to 6 by 16 sums.
void gemm_tile(const GemmTile& tile);
/// Converts @p count elements from F16 to F32.
void widen_row(const Half* source, float* dst, std::int64_t count);
/// Rounds @p count elements from F32 to F16.
void narrow_row(const float* source, Half* dst, std::int64_t count);

}  // namespace refk::neon
