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
    // The pointers are copied, or the compiler would reload them after every store.
    const auto step = [lhs = row.lhs, rhs = row.rhs, dst = row.dst, combine](std::size_t offset, std::size_t bytes) {
        Vector a{}, b{};
        std::memcpy(&a, lhs + offset, bytes);
        std::memcpy(&b, rhs + offset, bytes);
        const Vector sum = combine(a, b);
        std::memcpy(dst + offset, &sum, bytes);
    };

    // A store that straddles two cache lines costs two, so a long row first steps to an aligned destination.
    constexpr std::size_t kLongRow = 4096;
    const std::size_t end = row.bytes;
    std::size_t offset = end < kLongRow ? 0 : -reinterpret_cast<std::uintptr_t>(row.dst) % sizeof(Vector);
    if (offset > 0) {
        step(0, offset);
    }
    for (; offset + sizeof(Vector) <= end; offset += sizeof(Vector)) {
        step(offset, sizeof(Vector));
    }
    if (offset < end) {
        step(offset, (end - offset) % sizeof(Vector));
    }
}

}  // namespace refk
