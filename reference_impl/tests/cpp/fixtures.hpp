/// @file
/// @brief Seeded tensors, and slow but obvious ways to read them.
#pragma once

#include <doctest/doctest.h>

#include <cstring>
#include <ostream>
#include <random>

#include "refk/core/half.hpp"
#include "refk/runtime/context.hpp"

/// What the C++ tests share.
namespace refk::testing {

/// The generator of every test, always with a fixed seed.
using Random = std::mt19937;

/// Stops the test, with the status's message, unless it is a success.
inline void require_ok(const Status& status) {
    REQUIRE_MESSAGE(status.ok(), status.message());
}

/// Checks that @p status is a failure of the kind @p code whose message holds @p cause.
inline void check_error(const Status& status, ErrorCode code, const std::string& cause) {
    INFO("expected '", cause, "' in '", status.message(), "'");
    CHECK(status.code() == code);
    CHECK(status.message().find(cause) != std::string::npos);
}

/// Draws a whole number from @p low to @p high, both included.
inline int draw(Random& random, int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
}

/// The element of @p tensor that lands at row-major position @p index when it is broadcast to @p shape.
inline std::byte* element(const Tensor& tensor, const Shape& shape, std::int64_t index) {
    const TensorInfo& info = tensor.info();
    std::int64_t offset = 0;
    for (std::size_t back = 1; back <= info.rank(); ++back) {
        offset += index % info.shape()[info.rank() - back] * info.strides()[info.rank() - back];
        index /= shape[shape.size() - back];
    }
    return tensor.data() + offset * element_size(info.type());
}

/// The stored number that element() finds.
inline double value(const Tensor& tensor, const Shape& shape, std::int64_t index) {
    const void* address = element(tensor, shape, index);
    switch (tensor.info().type()) {
        case DataType::F32:
            return *static_cast<const float*>(address);
        case DataType::F16:
            return to_float(*static_cast<const Half*>(address));
        case DataType::S32:
            return *static_cast<const std::int32_t*>(address);
        case DataType::S16:
        case DataType::QSYMM16:
            return *static_cast<const std::int16_t*>(address);
        case DataType::QASYMM8_SIGNED:
            return *static_cast<const std::int8_t*>(address);
        default:
            return *static_cast<const std::uint8_t*>(address);
    }
}

/// All the stored numbers of @p tensor, in row-major order.
inline std::vector<double> values(const Tensor& tensor) {
    std::vector<double> all(tensor.info().element_count());
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = value(tensor, tensor.info().shape(), static_cast<std::int64_t>(index));
    }
    return all;
}

/// Makes a tensor of any integers, or of multiples of 1/4 from -2 to 2, whose sums and products are exact in F32.
///
/// Its memory is no larger than it needs, so that the address sanitizer sees any access outside.
inline Tensor random_tensor(Random& random, const TensorInfo& info) {
    std::int64_t below = 0, above = info.element_count() > 0 ? 1 : 0;
    for (std::size_t dimension = 0; info.element_count() > 0 && dimension < info.rank(); ++dimension) {
        const std::int64_t reach = (info.shape()[dimension] - 1) * info.strides()[dimension];
        (reach < 0 ? below : above) += std::abs(reach);
    }
    const std::int64_t size = element_size(info.type());
    const std::shared_ptr<std::byte[]> memory(new std::byte[(below + above) * size]);
    for (std::int64_t index = 0; index < below + above; ++index) {
        const float real = static_cast<float>(draw(random, -8, 8)) / 4;
        auto bits = static_cast<std::uint32_t>(random());
        if (is_float(info.type())) {
            bits = size == 4 ? std::bit_cast<std::uint32_t>(real) : to_half(real).bits;
        }
        std::memcpy(&memory[index * size], &bits, size);
    }
    return {info, memory.get() + below * size, memory};
}

/// Describes a tensor that is contiguous half of the time, and otherwise has gaps or runs backwards.
inline TensorInfo random_layout(Random& random, const Shape& shape, DataType type, Quantization quantization = {}) {
    const bool contiguous = draw(random, 0, 1) == 0;
    Strides strides(shape.size());
    std::int64_t span = 1;
    for (std::size_t dimension = shape.size(); dimension-- > 0;) {
        span *= contiguous ? 1 : draw(random, 1, 2);
        strides[dimension] = !contiguous && draw(random, 0, 3) == 0 ? -span : span;
        span *= std::max<std::int64_t>(shape[dimension], 1);
    }
    return {shape, strides, type, quantization};
}

/// Makes a contiguous F32 tensor with random_tensor().
inline Tensor random_floats(Random& random, const Shape& shape) {
    return random_tensor(random, TensorInfo(shape, DataType::F32));
}

}  // namespace refk::testing
