/// @file
/// @brief The table of packed weights that are in use.
#include "refk/runtime/weights_manager.hpp"

namespace refk {

Status WeightsManager::acquire(const Tensor& weights, const std::string& layout,
                               const std::function<Status(PackedWeights&)>& pack, PackedWeights& packed) {
    // Held while packing, so that two threads which ask for the same weights do not both pack them.
    const std::scoped_lock lock(mutex_);
    std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<void>& entry = shared_[{weights.id(), layout}];
    PackedWeights result = entry.lock();
    if (!result) {
        REFK_RETURN_IF_ERROR(pack(result));
        ++pack_count_;
        entry = result;
    }
    packed = std::move(result);
    return {};
}

std::size_t WeightsManager::pack_count() const {
    const std::scoped_lock lock(mutex_);
    return pack_count_;
}

}  // namespace refk
