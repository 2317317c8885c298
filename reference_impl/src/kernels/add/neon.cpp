/// @file
/// @brief Addition with NEON.
#include "kernels/add/micro_kernels.hpp"
#include "kernels/add/vector_loop.hpp"

#if defined(__aarch64__)
#include <arm_neon.h>

namespace refk::neon {
namespace {

/// Requantises four pairs of lanes. Narrowing saturates, and does so again for bytes, so nothing is clamped here.
int16x4_t requantized_sum(int16x4_t a, int16x4_t b, const Requantization& q) {
    const float32x4_t lhs = (vcvtq_f32_s32(vmovl_s16(a)) - q.lhs_zero) * q.lhs_ratio;
    const float32x4_t rhs = (vcvtq_f32_s32(vmovl_s16(b)) - q.rhs_zero) * q.rhs_ratio;
    return vqmovn_s32(vcvtnq_s32_f32(lhs + rhs + q.dst_zero));
}

/// Adds 8-bit quantised rows, given `sum`, which turns four pairs of 16-bit operands into results.
template <typename Sum>
void add_bytes(const AddRow& row, std::uint8_t sign_flip, Sum sum) {
    for_each_vector<uint8x8_t>(row, [flip = vdup_n_u8(sign_flip), sum](uint8x8_t a, uint8x8_t b) {
        const int16x8_t lhs = vreinterpretq_s16_u16(vmovl_u8(veor_u8(a, flip)));
        const int16x8_t rhs = vreinterpretq_s16_u16(vmovl_u8(veor_u8(b, flip)));
        const int16x4_t low = sum(vget_low_s16(lhs), vget_low_s16(rhs));
        const int16x4_t high = sum(vget_high_s16(lhs), vget_high_s16(rhs));
        return veor_u8(vqmovun_s16(vcombine_s16(low, high)), flip);
    });
}

}  // namespace

void add_u8(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<uint8x16_t>(row, [saturate = parameters.saturate](uint8x16_t a, uint8x16_t b) {
        return saturate ? vqaddq_u8(a, b) : vaddq_u8(a, b);
    });
}

void add_s16(const AddRow& row, const AddParameters& parameters) {
    // Wrapping is done in unsigned lanes, since GCC treats overflow in signed ones as undefined.
    if (parameters.saturate) {
        for_each_vector<int16x8_t>(row, [](int16x8_t a, int16x8_t b) { return vqaddq_s16(a, b); });
    } else {
        for_each_vector<uint16x8_t>(row, [](uint16x8_t a, uint16x8_t b) { return vaddq_u16(a, b); });
    }
}

void add_s32(const AddRow& row, const AddParameters& parameters) {
    if (parameters.saturate) {
        for_each_vector<int32x4_t>(row, [](int32x4_t a, int32x4_t b) { return vqaddq_s32(a, b); });
    } else {
        for_each_vector<uint32x4_t>(row, [](uint32x4_t a, uint32x4_t b) { return vaddq_u32(a, b); });
    }
}

void add_f16(const AddRow& row, const AddParameters&) {
    for_each_vector<float16x4_t>(
        row, [](float16x4_t a, float16x4_t b) { return vcvt_f16_f32(vaddq_f32(vcvt_f32_f16(a), vcvt_f32_f16(b))); });
}

void add_f32(const AddRow& row, const AddParameters&) {
    for_each_vector<float32x4_t>(row, [](float32x4_t a, float32x4_t b) { return vaddq_f32(a, b); });
}

void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters) {
    add_bytes(row, parameters.sign_flip, [q = parameters.fixed_point](int16x4_t a, int16x4_t b) {
        const int32x4_t sum = vmlal_n_s16(vmlal_n_s16(vdupq_n_s32(q.bias), a, q.lhs_multiplier), b, q.rhs_multiplier);
        return vqmovn_s32(vshlq_s32(sum, vdupq_n_s32(-q.shift)));
    });
}

void add_q8(const AddRow& row, const AddParameters& parameters) {
    add_bytes(row, parameters.sign_flip,
              [q = parameters.floating](int16x4_t a, int16x4_t b) { return requantized_sum(a, b, q); });
}

void add_qsymm16(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<int16x4_t>(
        row, [q = parameters.floating](int16x4_t a, int16x4_t b) { return requantized_sum(a, b, q); });
}

}  // namespace refk::neon
#endif
