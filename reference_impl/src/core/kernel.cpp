/// @file
/// @brief What all kernels do alike.
#include "refk/core/kernel.hpp"

namespace refk {

std::size_t Kernel::split_dimension() const {
    constexpr std::int64_t kLongEnough = 64;
    const Window whole = window();
    std::size_t longest = 0;
    for (std::size_t dimension = 0; dimension < whole.rank(); ++dimension) {
        if (whole[dimension].size() >= kLongEnough) {
            return dimension;
        }
        longest = whole[dimension].size() > whole[longest].size() ? dimension : longest;
    }
    return longest;
}

Status Kernel::validate_window(const Window& window) const {
    REFK_REQUIRE(window_, NotConfigured, "the kernel ", name(), " is not configured");
    REFK_REQUIRE(window_->contains(window), OutOfRange, "the window ", window, " lies outside the window ", *window_,
                 " of ", name());
    return {};
}

}  // namespace refk
