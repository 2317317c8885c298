/// @file
/// @brief GEMM tiles with AVX2 and FMA.
#include "gemm/cpu/tile_loop.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace refk::avx2 {
namespace {

/// Eight floats in a YMM register.
struct Lanes {
    using Vector = __m256;
    static Vector load(const float* source) { return _mm256_loadu_ps(source); }
    static Vector load(const Half* source) {
        return _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(source)));
    }
    static Vector splat(float value) { return _mm256_set1_ps(value); }
    static Vector splat(Half value) { return _mm256_cvtph_ps(_mm_set1_epi16(static_cast<short>(value.bits))); }
    static Vector multiply_add(Vector a, Vector b, Vector sum) { return _mm256_fmadd_ps(a, b, sum); }
    static void store(float* dst, Vector value) { _mm256_storeu_ps(dst, value); }
    static void store(Half* dst, Vector value) {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(dst), _mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
    }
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

}  // namespace refk::avx2
#endif
