/// @file
/// @brief GEMM tiles with NEON.
#include "gemm/cpu/tile_loop.hpp"

#if defined(__aarch64__)
#include <arm_neon.h>

namespace refk::neon {
namespace {

/// Four floats in a Q register.
struct Lanes {
    using Vector = float32x4_t;
    static Vector load(const float* source) { return vld1q_f32(source); }
    static Vector load(const Half* source) { return vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(&source->bits))); }
    static Vector splat(float value) { return vdupq_n_f32(value); }
    static Vector splat(Half value) { return vcvt_f32_f16(vreinterpret_f16_u16(vdup_n_u16(value.bits))); }
    static Vector multiply_add(Vector a, Vector b, Vector sum) { return vfmaq_f32(sum, a, b); }
    static void store(float* dst, Vector value) { vst1q_f32(dst, value); }
    static void store(Half* dst, Vector value) { vst1_u16(&dst->bits, vreinterpret_u16_f16(vcvt_f16_f32(value))); }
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

}  // namespace refk::neon
#endif
