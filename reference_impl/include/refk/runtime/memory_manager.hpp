/// @file
/// @brief Pooled scratch memory.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "refk/core/tensor.hpp"

namespace refk {

/// Allocates @p bytes of uninitialised memory that start on a cache line.
/// @throws std::bad_alloc If the system refuses.
/// @ingroup runtime
std::shared_ptr<std::byte> allocate_aligned(std::size_t bytes);

/// Lends scratch buffers, and keeps those that come back for the next borrower.
///
/// Fresh memory costs a page fault for every page that is touched, which can take longer than a small GEMM.
/// All members are safe to call from several threads.
/// @ingroup runtime
class MemoryManager {
public:
    /// The most bytes that are kept idle. Past that, the buffers that have waited longest are freed.
    static constexpr std::size_t kMaxIdleBytes = std::size_t{256} << 20;

    /// Lends at least @p bytes, uninitialised. They return to the pool with the last copy of the pointer.
    /// @pre The manager outlives the loan.
    /// @throws std::bad_alloc If no idle buffer fits and the system refuses another.
    std::shared_ptr<std::byte> acquire(std::size_t bytes);

    /// Lends the memory for a contiguous @p tensor of the given shape and type, until its last copy is gone.
    Status acquire_tensor(const Shape& shape, DataType type, Tensor& tensor);

    /// How many loans have needed fresh memory.
    std::size_t allocation_count() const;

    /// The bytes that are waiting to be lent again.
    std::size_t idle_bytes() const;

private:
    struct Buffer {
        std::shared_ptr<std::byte> memory;
        std::size_t bytes;
    };

    Buffer take(std::size_t bytes);
    void give_back(Buffer buffer);

    mutable std::mutex mutex_;
    std::vector<Buffer> idle_;
    std::size_t idle_bytes_ = 0;
    std::size_t allocation_count_ = 0;
};

}  // namespace refk
