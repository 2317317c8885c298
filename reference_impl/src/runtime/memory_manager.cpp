/// @file
/// @brief Aligned allocation, and the pool of scratch buffers.
#include "refk/runtime/memory_manager.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace refk {
namespace {

constexpr std::size_t kCacheLine = 64;

/// Asks for huge pages, which spare a large buffer most of its page faults and TLB misses.
void prefer_huge_pages([[maybe_unused]] std::byte* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    void* first = memory;
    if (std::align(kHugePage, kHugePage, first, bytes)) {
        madvise(first, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
    }
#endif
}

}  // namespace

std::shared_ptr<std::byte> allocate_aligned(std::size_t bytes) {
    // Aligned by hand: glibc cannot reuse a freed aligned block for the next request of the same size.
    std::size_t space = bytes + kCacheLine;
    const std::shared_ptr<std::byte[]> block(new std::byte[space]);
    void* start = block.get();
    auto* memory = static_cast<std::byte*>(std::align(kCacheLine, bytes, start, space));
    prefer_huge_pages(memory, bytes);
    return {block, memory};
}

std::shared_ptr<std::byte> MemoryManager::acquire(std::size_t bytes) {
    Buffer buffer = take(bytes);
    std::byte* memory = buffer.memory.get();
    return {memory, [this, loan = std::move(buffer)](std::byte*) mutable { give_back(std::move(loan)); }};
}

Status MemoryManager::acquire_tensor(const Shape& shape, DataType type, Tensor& tensor) {
    const TensorInfo info(shape, type);
    REFK_RETURN_IF_ERROR(info.validate("a scratch tensor"));
    try {
        const std::shared_ptr<std::byte> memory = acquire(info.element_count() * element_size(type));
        tensor = Tensor(info, memory.get(), memory);
    } catch (const std::bad_alloc&) {
        return make_error(ErrorCode::OutOfMemory, "cannot allocate scratch memory for ", info);
    }
    return {};
}

MemoryManager::Buffer MemoryManager::take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    // Newest first, as it is the likeliest to be in cache. A much larger buffer is left for a larger request.
    for (std::size_t index = idle_.size(); index-- > 0;) {
        if (bytes <= idle_[index].bytes && idle_[index].bytes / 2 <= bytes) {
            Buffer buffer = std::move(idle_[index]);
            idle_.erase(idle_.begin() + static_cast<std::ptrdiff_t>(index));
            idle_bytes_ -= buffer.bytes;
            return buffer;
        }
    }
    ++allocation_count_;
    return {allocate_aligned(bytes), bytes};
}

void MemoryManager::give_back(Buffer buffer) {
    if (buffer.bytes > kMaxIdleBytes) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    idle_bytes_ += buffer.bytes;
    idle_.push_back(std::move(buffer));
    while (idle_bytes_ > kMaxIdleBytes) {
        idle_bytes_ -= idle_.front().bytes;
        idle_.erase(idle_.begin());
    }
}

std::size_t MemoryManager::allocation_count() const {
    const std::scoped_lock lock(mutex_);
    return allocation_count_;
}

std::size_t MemoryManager::idle_bytes() const {
    const std::scoped_lock lock(mutex_);
    return idle_bytes_;
}

}  // namespace refk
