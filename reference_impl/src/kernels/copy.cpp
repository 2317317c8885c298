/// @file
/// @brief Copying rows and tensors between layouts.
#include "refk/kernels/copy.hpp"

#include <cstring>

#include "kernels/copy_row.hpp"
#include "refk/core/elementwise_layout.hpp"

namespace refk {
namespace {

constexpr std::int64_t kMinBytesPerThread = 128 << 10;

template <typename Word>
void copy_words(const std::byte* source, std::int64_t source_step, std::byte* dst, std::int64_t dst_step,
                std::int64_t count) {
    Word word;
    if (source_step == 0 && dst_step == sizeof word) {
        // Broadcasting is common enough to deserve a loop that the compiler can vectorise.
        std::memcpy(&word, source, sizeof word);
        for (std::int64_t index = 0; index < count; ++index) {
            std::memcpy(dst + index * sizeof word, &word, sizeof word);
        }
        return;
    }
    for (std::int64_t index = 0; index < count; ++index) {
        std::memcpy(dst + index * dst_step, source + index * source_step, sizeof word);
    }
}

}  // namespace

void copy_row(const std::byte* source, std::int64_t source_step, std::byte* dst, std::int64_t dst_step,
              std::int64_t count, std::int64_t size) {
    if (source_step == size && dst_step == size) {
        std::memcpy(dst, source, count * size);
    } else if (size == 1) {
        copy_words<std::uint8_t>(source, source_step, dst, dst_step, count);
    } else if (size == 2) {
        copy_words<std::uint16_t>(source, source_step, dst, dst_step, count);
    } else {
        copy_words<std::uint32_t>(source, source_step, dst, dst_step, count);
    }
}

Status copy(Scheduler& scheduler, const Tensor& source, const Tensor& dst) {
    REFK_RETURN_IF_ERROR(source.info().validate("the source"));
    REFK_RETURN_IF_ERROR(dst.info().validate_destination(source.info().shape(), source.info().type()));
    REFK_RETURN_IF_ERROR(source.validate_against(source.info(), "the source"));
    REFK_RETURN_IF_ERROR(dst.validate_against(dst.info(), "the destination"));
    REFK_REQUIRE(!dst.overlaps(source), InvalidArgument, "the destination overlaps the source");

    const ElementwiseLayout layout{source.info(), dst.info()};
    const ElementwiseLayout::Offsets steps = layout.row_steps();
    const std::int64_t size = element_size(source.info().type());
    return scheduler.run("copy", layout.shape(), kMinBytesPerThread / size, [&](const Window& window) {
        layout.for_each_row(window, [&](const ElementwiseLayout::Offsets& offsets, std::int64_t count) {
            copy_row(source.data() + offsets[0], steps[0], dst.data() + offsets[1], steps[1], count, size);
        });
    });
}

}  // namespace refk
