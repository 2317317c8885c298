/// @file
/// @brief Sharing packed weights between functions.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "refk/core/tensor.hpp"

namespace refk {

/// Weights in the layout that one back end wants. Only that back end knows what the pointer points to.
/// @ingroup runtime
using PackedWeights = std::shared_ptr<void>;

/// Sees to it that a constant tensor is packed once for each layout, however many functions use it.
///
/// The manager does not own what it shares: packed weights are freed with the last function that holds them.
/// All members are safe to call from several threads.
/// @ingroup runtime
class WeightsManager {
public:
    /// Gives the packed form of @p weights, and calls @p pack to make it only if no one holds it already.
    /// @param[in]  weights Recognised by Tensor::id(), so its elements must not change.
    /// @param[in]  layout  Tells apart the forms that one tensor can take.
    /// @param[in]  pack    Makes the packed form.
    /// @param[out] packed  The shared result; unchanged on failure.
    Status acquire(const Tensor& weights, const std::string& layout, const std::function<Status(PackedWeights&)>& pack,
                   PackedWeights& packed);

    /// How many times weights have been packed.
    std::size_t pack_count() const;

private:
    mutable std::mutex mutex_;
    std::map<std::pair<std::uint64_t, std::string>, std::weak_ptr<void>> shared_;
    std::size_t pack_count_ = 0;
};

}  // namespace refk
