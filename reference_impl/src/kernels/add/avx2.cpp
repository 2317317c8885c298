/// @file
/// @brief Addition with AVX2.
#include "kernels/add/micro_kernels.hpp"
#include "kernels/add/vector_loop.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace refk::avx2 {
namespace {

/// There is no saturating 32-bit addition. A sum has overflowed if its sign differs from that of both operands.
__m256i saturating_add_s32(__m256i a, __m256i b) {
    const __m256i sum = _mm256_add_epi32(a, b);
    const __m256i overflowed = _mm256_srai_epi32((a ^ sum) & (b ^ sum), 31);
    const __m256i limit = _mm256_srai_epi32(a, 31) ^ _mm256_set1_epi32(INT32_MAX);
    return _mm256_blendv_epi8(sum, limit, overflowed);
}

/// Requantises eight pairs of 32-bit lanes.
__m256i requantized_sum(__m256i a, __m256i b, const Requantization& q) {
    const __m256 lhs = (_mm256_cvtepi32_ps(a) - q.lhs_zero) * q.lhs_ratio;
    const __m256 rhs = (_mm256_cvtepi32_ps(b) - q.rhs_zero) * q.rhs_ratio;
    const __m256 sum = _mm256_max_ps(lhs + rhs + q.dst_zero, _mm256_set1_ps(q.lowest));
    return _mm256_cvtps_epi32(_mm256_min_ps(sum, _mm256_set1_ps(q.highest)));
}

/// Adds 8-bit quantised rows, given `sum_pairs`, which turns each 32-bit lane's two 16-bit operands into a result.
///
/// Unpacking and packing both work within 128-bit halves, so the one undoes the other's reordering.
template <typename SumPairs>
void add_byte_pairs(const AddRow& row, std::uint8_t sign_flip, SumPairs sum_pairs) {
    const __m256i flip = _mm256_set1_epi8(static_cast<char>(sign_flip));
    const auto sum_half = [sum_pairs](__m256i pairs) {
        const __m256i zero = _mm256_setzero_si256();
        return _mm256_packs_epi32(sum_pairs(_mm256_unpacklo_epi8(pairs, zero)),
                                  sum_pairs(_mm256_unpackhi_epi8(pairs, zero)));
    };
    for_each_vector<__m256i>(row, [=](__m256i a, __m256i b) {
        const __m256i low = sum_half(_mm256_unpacklo_epi8(a ^ flip, b ^ flip));
        const __m256i high = sum_half(_mm256_unpackhi_epi8(a ^ flip, b ^ flip));
        return _mm256_packus_epi16(low, high) ^ flip;
    });
}

}  // namespace

void add_u8(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m256i>(row, [saturate = parameters.saturate](__m256i a, __m256i b) {
        return saturate ? _mm256_adds_epu8(a, b) : _mm256_add_epi8(a, b);
    });
}

void add_s16(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m256i>(row, [saturate = parameters.saturate](__m256i a, __m256i b) {
        return saturate ? _mm256_adds_epi16(a, b) : _mm256_add_epi16(a, b);
    });
}

void add_s32(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m256i>(row, [saturate = parameters.saturate](__m256i a, __m256i b) {
        return saturate ? saturating_add_s32(a, b) : _mm256_add_epi32(a, b);
    });
}

void add_f16(const AddRow& row, const AddParameters&) {
    for_each_vector<__m128i>(row, [](__m128i a, __m128i b) {
        return _mm256_cvtps_ph(_mm256_cvtph_ps(a) + _mm256_cvtph_ps(b), _MM_FROUND_TO_NEAREST_INT);
    });
}

void add_f32(const AddRow& row, const AddParameters&) {
    for_each_vector<__m256>(row, [](__m256 a, __m256 b) { return _mm256_add_ps(a, b); });
}

void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters) {
    const FixedPointRequantization& q = parameters.fixed_point;
    const __m256i multipliers = _mm256_set1_epi32(q.rhs_multiplier << 16 | q.lhs_multiplier);
    const __m256i bias = _mm256_set1_epi32(q.bias);
    const __m256i shift = _mm256_set1_epi32(q.shift);
    add_byte_pairs(row, parameters.sign_flip, [=](__m256i pairs) {
        return _mm256_srav_epi32(_mm256_add_epi32(_mm256_madd_epi16(pairs, multipliers), bias), shift);
    });
}

void add_q8(const AddRow& row, const AddParameters& parameters) {
    add_byte_pairs(row, parameters.sign_flip, [q = parameters.floating](__m256i pairs) {
        return requantized_sum(pairs & _mm256_set1_epi32(0xffff), _mm256_srli_epi32(pairs, 16), q);
    });
}

void add_qsymm16(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m128i>(row, [q = parameters.floating](__m128i a, __m128i b) {
        const __m256i sum = requantized_sum(_mm256_cvtepi16_epi32(a), _mm256_cvtepi16_epi32(b), q);
        return _mm_packs_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    });
}

}  // namespace refk::avx2
#endif
