/// @file
/// @brief A tensor's memory: allocation, views and overlap.
#include "refk/core/tensor.hpp"

#include <atomic>

#include "refk/core/window.hpp"
#include "refk/runtime/memory_manager.hpp"

namespace refk {
namespace {

std::uint64_t next_id() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

/// The bytes that a tensor spans, relative to its first element. Negative strides reach below it.
Range byte_span(const TensorInfo& info) {
    if (info.element_count() == 0) {
        return {};
    }
    const std::int64_t size = element_size(info.type());
    Range span{0, size};
    for (std::size_t dimension = 0; dimension < info.rank(); ++dimension) {
        const std::int64_t reach = (info.shape()[dimension] - 1) * info.strides()[dimension] * size;
        (reach < 0 ? span.begin : span.end) += reach;
    }
    return span;
}

}  // namespace

Tensor::Tensor(TensorInfo info, void* data, std::shared_ptr<void> owner)
    : info_(std::move(info)), data_(static_cast<std::byte*>(data)), owner_(std::move(owner)), id_(next_id()) {}

Status Tensor::allocate() {
    REFK_RETURN_IF_ERROR(info_.validate("the tensor"));
    const Range span = byte_span(info_);
    try {
        const std::shared_ptr<std::byte> memory = allocate_aligned(span.size());
        *this = Tensor(info_, memory.get() - span.begin, memory);
    } catch (const std::bad_alloc&) {
        return make_error(ErrorCode::OutOfMemory, "cannot allocate ", span.size(), " bytes for ", info_);
    }
    return {};
}

Tensor Tensor::view(TensorInfo info, std::int64_t offset) const {
    return {std::move(info), data_ ? data_ + offset * element_size(info_.type()) : nullptr, owner_};
}

Status Tensor::validate_against(const TensorInfo& configured, std::string_view role) const {
    REFK_REQUIRE(info_.type() == configured.type(), TypeMismatch, role, " is ", info_.type(), " but was configured as ",
                 configured.type());
    REFK_REQUIRE(info_ == configured, ShapeMismatch, role, " is ", info_, " but was configured as ", configured);
    REFK_REQUIRE(!info_.is_unset(), TypeMismatch, role, " has no type");
    REFK_REQUIRE(data_ || info_.element_count() == 0, InvalidArgument, role, " has no memory");
    REFK_REQUIRE(reinterpret_cast<std::uintptr_t>(data_) % element_size(info_.type()) == 0, InvalidArgument, role,
                 " is not aligned to the size of its elements");
    return {};
}

bool Tensor::overlaps(const Tensor& other) const noexcept {
    const Range mine = byte_span(info_);
    const Range theirs = byte_span(other.info_);
    const auto gap = reinterpret_cast<std::intptr_t>(other.data_) - reinterpret_cast<std::intptr_t>(data_);
    return mine.size() > 0 && theirs.size() > 0 && mine.begin < theirs.end + gap && theirs.begin + gap < mine.end;
}

bool Tensor::can_be_written_from(const Tensor& source) const noexcept {
    const bool same_elements =
        data_ == source.data_ && info_.shape() == source.info_.shape() && info_.strides() == source.info_.strides();
    return same_elements || !overlaps(source);
}

Status TensorPack::validate_slot(Slot slot, const TensorInfo& configured, std::string_view role) const {
    REFK_REQUIRE(get(slot), InvalidArgument, role, " is missing from the tensor pack");
    return get(slot)->validate_against(configured, role);
}

}  // namespace refk
