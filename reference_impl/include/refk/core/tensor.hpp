/// @file
/// @brief Tensors, and the pack that hands them to a kernel.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "refk/core/tensor_info.hpp"

namespace refk {

/// A TensorInfo together with the memory that it describes.
///
/// A tensor is a handle: copies share the memory, and `const` protects the handle and not the elements.
/// @ingroup core
class Tensor {
public:
    /// Makes a tensor with an unset description and no memory.
    Tensor() = default;

    /// Makes a tensor that has no memory until allocate() is called.
    explicit Tensor(TensorInfo info) : info_(std::move(info)) {}

    /// Wraps memory that exists already, without a copy.
    /// @param info  The layout of that memory.
    /// @param data  The element whose indices are all zero.
    /// @param owner Kept alive as long as any copy of the tensor. Without one, the caller keeps the memory alive.
    Tensor(TensorInfo info, void* data, std::shared_ptr<void> owner = {});

    /// Gives the tensor fresh, uninitialised memory that starts on a cache line.
    Status allocate();

    /// The shape, strides, type and quantisation.
    const TensorInfo& info() const noexcept { return info_; }

    /// The element whose indices are all zero, or null if there is no memory.
    std::byte* data() const noexcept { return data_; }

    /// A number that copies of this tensor share and no other tensor ever has; 0 without memory.
    ///
    /// Unlike an address it is not used again after the memory is freed, so it is safe as a cache key.
    std::uint64_t id() const noexcept { return id_; }

    /// Another look at the same memory, starting @p offset elements from data().
    Tensor view(TensorInfo info, std::int64_t offset = 0) const;

    /// Checks that the tensor is as an operation was configured, and has aligned memory.
    /// @param configured The description that `configure()` was given.
    /// @param role       What to call the tensor in a message.
    Status validate_against(const TensorInfo& configured, std::string_view role) const;

    /// Whether the address ranges that this tensor and @p other span have a byte in common.
    bool overlaps(const Tensor& other) const noexcept;

    /// Whether an element-wise operation can write this tensor while it reads @p source.
    ///
    /// It can if the two are apart, or are the very same elements in the same order.
    bool can_be_written_from(const Tensor& source) const noexcept;

private:
    TensorInfo info_;
    std::byte* data_ = nullptr;
    std::shared_ptr<void> owner_;
    std::uint64_t id_ = 0;
};

/// The part that a tensor plays in a kernel.
/// @ingroup core
enum class Slot {
    Lhs,     ///< The first operand.
    Rhs,     ///< The second operand.
    Addend,  ///< The C of a GEMM.
    Dst,     ///< The result.
};

/// The tensors of one run of a kernel.
///
/// Kernels are configured with descriptions and hold no memory, so one kernel can serve many packs at once.
/// The pack refers to the tensors and does not keep them alive.
/// @ingroup core
class TensorPack {
public:
    /// Puts @p tensor in @p slot, and returns the pack so that calls can be chained.
    TensorPack& set(Slot slot, const Tensor& tensor) noexcept {
        tensors_[static_cast<std::size_t>(slot)] = &tensor;
        return *this;
    }

    /// A temporary would be gone before the kernel runs.
    TensorPack& set(Slot slot, const Tensor&& tensor) = delete;

    /// The tensor in @p slot, or null.
    const Tensor* get(Slot slot) const noexcept { return tensors_[static_cast<std::size_t>(slot)]; }

    /// Checks that @p slot is filled and that its tensor passes Tensor::validate_against().
    Status validate_slot(Slot slot, const TensorInfo& configured, std::string_view role) const;

private:
    std::array<const Tensor*, 4> tensors_{};
};

}  // namespace refk
