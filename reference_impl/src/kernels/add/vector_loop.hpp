/// @file
/// @brief The loop that all vector addition micro-kernels share.
///
/// Files that include this are compiled for one instruction set each. They must call no inline function of another
/// header, since the linker could keep their copy of it for a processor that lacks the instructions.
#pragma once

#include <cstring>

#include "refk/kernels/add_parameters.hpp"

namespace refk {

/// Stores `combine(lhs, rhs)` for each @p Vector of @p row.
///
/// A partial vector is padded with zeros, so no micro-kernel needs a scalar tail or touches memory past the row.
template <typename Vector, typename Combine>
[[gnu::flatten]] void for_each_vector(const AddRow& row, Combine combine) {
    constexpr std::size_t kGroup = 4;
    constexpr std::size_t kGroupBytes = kGroup * sizeof(Vector);
    constexpr std::size_t kCacheLine = 64;
    constexpr std::size_t kPrefetchDistance = 4 * kCacheLine;

    // The pointers are copied, or the compiler would reload them after every store.
    const auto sum_at = [lhs = row.lhs, rhs = row.rhs, combine](std::size_t offset, std::size_t bytes) -> Vector {
        Vector a{}, b{};
        std::memcpy(&a, lhs + offset, bytes);
        std::memcpy(&b, rhs + offset, bytes);
        return combine(a, b);
    };
    std::byte* const dst = row.dst;
    const auto store_at = [dst](std::size_t offset, std::size_t bytes, Vector sum) {
        std::memcpy(dst + offset, &sum, bytes);
    };
    const auto step = [&](std::size_t offset, std::size_t bytes) { store_at(offset, bytes, sum_at(offset, bytes)); };

    // A store that straddles two cache lines costs two, so a long row first steps to an aligned destination.
    constexpr std::size_t kLongRow = 4096;
    const std::size_t end = row.bytes;
    std::size_t offset = end < kLongRow ? 0 : -reinterpret_cast<std::uintptr_t>(row.dst) % sizeof(Vector);
    if (offset > 0) {
        step(0, offset);
    }
    for (; offset + kGroupBytes <= end; offset += kGroupBytes) {
        for (std::size_t line = 0; line < kGroupBytes; line += kCacheLine) {
            // As an integer, since the address may lie past the row.
            const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(dst) + offset + line + kPrefetchDistance;
            __builtin_prefetch(reinterpret_cast<const void*>(ahead), 1);
        }
        // All loads come before the stores. A load that follows a store to nearly the same address, modulo the page
        // size, waits for it, and arrays that were allocated one after the other often lie so.
        Vector sums[kGroup];
#pragma GCC unroll 4
        for (std::size_t index = 0; index < kGroup; ++index) {
            sums[index] = sum_at(offset + index * sizeof(Vector), sizeof(Vector));
        }
#pragma GCC unroll 4
        for (std::size_t index = 0; index < kGroup; ++index) {
            store_at(offset + index * sizeof(Vector), sizeof(Vector), sums[index]);
        }
    }
    for (; offset + sizeof(Vector) <= end; offset += sizeof(Vector)) {
        step(offset, sizeof(Vector));
    }
    if (offset < end) {
        step(offset, (end - offset) % sizeof(Vector));
    }
}

}  // namespace refk
