/// @file
/// @brief Addition in portable C++.
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/add/micro_kernels.hpp"
#include "refk/core/half.hpp"

namespace refk::scalar {
namespace {

template <typename T, typename Combine>
void for_each_element(const AddRow& row, Combine combine) {
    const auto* lhs = reinterpret_cast<const T*>(row.lhs);
    const auto* rhs = reinterpret_cast<const T*>(row.rhs);
    auto* dst = reinterpret_cast<T*>(row.dst);
    for (std::size_t index = 0, count = row.bytes / sizeof(T); index < count; ++index) {
        dst[index] = static_cast<T>(combine(lhs[index], rhs[index]));
    }
}

template <typename T>
void add_integers(const AddRow& row, bool saturate) {
    using Limits = std::numeric_limits<T>;
    if (saturate) {
        for_each_element<T>(row, [](std::int64_t a, std::int64_t b) {
            return std::clamp<std::int64_t>(a + b, Limits::min(), Limits::max());
        });
    } else {
        for_each_element<T>(row, [](std::int64_t a, std::int64_t b) { return a + b; });
    }
}

int requantized_sum(int a, int b, const Requantization& q) {
    const float lhs = (static_cast<float>(a) - q.lhs_zero) * q.lhs_ratio;
    const float rhs = (static_cast<float>(b) - q.rhs_zero) * q.rhs_ratio;
    return static_cast<int>(std::rint(std::clamp(lhs + rhs + q.dst_zero, q.lowest, q.highest)));
}

}  // namespace

void add_u8(const AddRow& row, const AddParameters& parameters) {
    add_integers<std::uint8_t>(row, parameters.saturate);
}

void add_s16(const AddRow& row, const AddParameters& parameters) {
    add_integers<std::int16_t>(row, parameters.saturate);
}

void add_s32(const AddRow& row, const AddParameters& parameters) {
    add_integers<std::int32_t>(row, parameters.saturate);
}

void add_f16(const AddRow& row, const AddParameters&) {
    for_each_element<Half>(row, [](Half a, Half b) { return to_half(to_float(a) + to_float(b)); });
}

void add_f32(const AddRow& row, const AddParameters&) {
    for_each_element<float>(row, [](float a, float b) { return a + b; });
}

void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters) {
    for_each_element<std::uint8_t>(row, [q = parameters.fixed_point, flip = parameters.sign_flip](int a, int b) {
        const int sum = (a ^ flip) * q.lhs_multiplier + (b ^ flip) * q.rhs_multiplier + q.bias;
        return std::clamp(sum >> q.shift, 0, 255) ^ flip;
    });
}

void add_q8(const AddRow& row, const AddParameters& parameters) {
    for_each_element<std::uint8_t>(row, [q = parameters.floating, flip = parameters.sign_flip](int a, int b) {
        return requantized_sum(a ^ flip, b ^ flip, q) ^ flip;
    });
}

void add_qsymm16(const AddRow& row, const AddParameters& parameters) {
    for_each_element<std::int16_t>(row, [q = parameters.floating](int a, int b) { return requantized_sum(a, b, q); });
}

}  // namespace refk::scalar
