/// @file
/// @brief GEMM tiles in portable C++.
#include "gemm/cpu/tile_loop.hpp"

namespace refk::scalar {
namespace {

/// One float, standing in for a vector.
struct Lanes {
    using Vector = float;
    static Vector load(const float* source) { return *source; }
    static Vector load(const Half* source) { return to_float(*source); }
    static Vector splat(float value) { return value; }
    static Vector splat(Half value) { return to_float(value); }
    static Vector multiply_add(Vector a, Vector b, Vector sum) { return sum + a * b; }
    static void store(float* dst, Vector value) { *dst = value; }
    static void store(Half* dst, Vector value) { *dst = to_half(value); }
};

}  // namespace

void gemm_tile(const GemmTile& tile) {
    multiply_tile<Lanes, kTileColumns>(tile);
}

void widen_row(const Half* source, float* dst, std::int64_t count) {
    convert_row<Lanes>(source, dst, count);
}

void narrow_row(const float* source, Half* dst, std::int64_t count) {
    convert_row<Lanes>(source, dst, count);
}

}  // namespace refk::scalar
