/// @file
/// @brief Addition with AVX-512.
#include "kernels/add/micro_kernels.hpp"
#include "kernels/add/vector_loop.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace refk::avx512 {
namespace {

/// Replaces the lanes whose sign differs from that of both operands with the limit on their side.
__m512i saturating_add_s32(__m512i a, __m512i b) {
    const __m512i sum = _mm512_add_epi32(a, b);
    const __mmask16 overflowed = _mm512_cmplt_epi32_mask((a ^ sum) & (b ^ sum), _mm512_setzero_si512());
    return _mm512_mask_xor_epi32(sum, overflowed, _mm512_srai_epi32(a, 31), _mm512_set1_epi32(INT32_MAX));
}

/// Requantises sixteen pairs of 32-bit lanes.
__m512i requantized_sum(__m512i a, __m512i b, const Requantization& q) {
    const __m512 lhs = (_mm512_cvtepi32_ps(a) - q.lhs_zero) * q.lhs_ratio;
    const __m512 rhs = (_mm512_cvtepi32_ps(b) - q.rhs_zero) * q.rhs_ratio;
    const __m512 sum = _mm512_max_ps(lhs + rhs + q.dst_zero, _mm512_set1_ps(q.lowest));
    return _mm512_cvtps_epi32(_mm512_min_ps(sum, _mm512_set1_ps(q.highest)));
}

}  // namespace

void add_u8(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m512i>(row, [saturate = parameters.saturate](__m512i a, __m512i b) {
        return saturate ? _mm512_adds_epu8(a, b) : _mm512_add_epi8(a, b);
    });
}

void add_s16(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m512i>(row, [saturate = parameters.saturate](__m512i a, __m512i b) {
        return saturate ? _mm512_adds_epi16(a, b) : _mm512_add_epi16(a, b);
    });
}

void add_s32(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m512i>(row, [saturate = parameters.saturate](__m512i a, __m512i b) {
        return saturate ? saturating_add_s32(a, b) : _mm512_add_epi32(a, b);
    });
}

void add_f16(const AddRow& row, const AddParameters&) {
    for_each_vector<__m256i>(row, [](__m256i a, __m256i b) {
        return _mm512_cvtps_ph(_mm512_cvtph_ps(a) + _mm512_cvtph_ps(b), _MM_FROUND_TO_NEAREST_INT);
    });
}

void add_f32(const AddRow& row, const AddParameters& parameters) {
    // A row this long waits for the outer caches, and 256-bit accesses get about 4% more out of them on Zen 4.
    constexpr std::size_t kBeyondL2 = 512 << 10;
    if (row.bytes >= kBeyondL2) {
        return avx2::add_f32(row, parameters);
    }
    for_each_vector<__m512>(row, [](__m512 a, __m512 b) { return _mm512_add_ps(a, b); });
}

void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters) {
    const FixedPointRequantization q = parameters.fixed_point;
    const auto sum_pairs = [q](__m512i pairs) {
        const __m512i products = _mm512_madd_epi16(pairs, _mm512_set1_epi32(q.rhs_multiplier << 16 | q.lhs_multiplier));
        return _mm512_srav_epi32(_mm512_add_epi32(products, _mm512_set1_epi32(q.bias)), _mm512_set1_epi32(q.shift));
    };
    const __m256i flip = _mm256_set1_epi8(static_cast<char>(parameters.sign_flip));
    for_each_vector<__m256i>(row, [=](__m256i a, __m256i b) {
        const __m512i lhs = _mm512_cvtepu8_epi16(a ^ flip);
        const __m512i rhs = _mm512_cvtepu8_epi16(b ^ flip);
        const __m512i sum =
            _mm512_packus_epi32(sum_pairs(_mm512_unpacklo_epi16(lhs, rhs)), sum_pairs(_mm512_unpackhi_epi16(lhs, rhs)));
        return _mm512_cvtusepi16_epi8(sum) ^ flip;
    });
}

void add_q8(const AddRow& row, const AddParameters& parameters) {
    const __m128i flip = _mm_set1_epi8(static_cast<char>(parameters.sign_flip));
    for_each_vector<__m128i>(row, [q = parameters.floating, flip](__m128i a, __m128i b) {
        const __m512i sum = requantized_sum(_mm512_cvtepu8_epi32(a ^ flip), _mm512_cvtepu8_epi32(b ^ flip), q);
        return _mm512_cvtepi32_epi8(sum) ^ flip;
    });
}

void add_qsymm16(const AddRow& row, const AddParameters& parameters) {
    for_each_vector<__m256i>(row, [q = parameters.floating](__m256i a, __m256i b) {
        return _mm512_cvtepi32_epi16(requantized_sum(_mm512_cvtepi16_epi32(a), _mm512_cvtepi16_epi32(b), q));
    });
}

}  // namespace refk::avx512
#endif
