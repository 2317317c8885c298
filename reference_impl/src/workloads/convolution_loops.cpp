/// @file
/// @brief Direct convolution and im2col.
#include "workloads/convolution_loops.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/copy_row.hpp"
#include "refk/core/half.hpp"

namespace refk {
namespace {

constexpr std::int64_t kMinStepsPerThread = 1 << 16;

/// Calls `visit(tap, channels)` for each tap of the filter at output pixel number @p pixel.
///
/// `channels` is the address of the input pixel under the tap, or null in the padding.
template <typename Visit>
void for_each_tap(const Convolution& convolution, std::int64_t pixel, Visit visit) {
    const TensorInfo& input = convolution.input.info();
    const Shape& filter = convolution.weights.info().shape();
    const Shape& output = convolution.output.info().shape();
    const ConvolutionOptions& options = convolution.options;
    const std::int64_t size = element_size(input.type());
    const std::int64_t image = pixel / (output[1] * output[2]);
    const std::int64_t top = pixel / output[2] % output[1] * options.stride[0] - options.padding[0];
    const std::int64_t left = pixel % output[2] * options.stride[1] - options.padding[1];
    for (std::int64_t row = 0; row < filter[0]; ++row) {
        for (std::int64_t column = 0; column < filter[1]; ++column) {
            const std::int64_t y = top + row * options.dilation[0];
            const std::int64_t x = left + column * options.dilation[1];
            const std::byte* channels = nullptr;
            if (y >= 0 && y < input.shape()[1] && x >= 0 && x < input.shape()[2] && filter[2] > 0) {
                const Strides& strides = input.strides();
                channels = convolution.input.data() + (image * strides[0] + y * strides[1] + x * strides[2]) * size;
            }
            visit(row * filter[1] + column, channels);
        }
    }
}

template <typename T>
void convolve_pixels(const Convolution& convolution, Range pixels) {
    const std::int64_t channels = convolution.weights.info().shape()[2];
    const std::int64_t filters = convolution.weights.info().shape()[3];
    const std::int64_t channel_stride = convolution.input.info().strides()[3];
    const auto* weights = reinterpret_cast<const T*>(convolution.weights.data());
    const auto* bias = convolution.bias ? reinterpret_cast<const T*>(convolution.bias->data()) : nullptr;
    auto* output = reinterpret_cast<T*>(convolution.output.data());
    std::vector<float> sums(filters);
    for (std::int64_t pixel = pixels.begin; pixel < pixels.end; ++pixel) {
        std::ranges::fill(sums, 0.0f);
        for_each_tap(convolution, pixel, [&](std::int64_t tap, const std::byte* input) {
            for (std::int64_t channel = 0; input && channel < channels; ++channel) {
                const float value = to_float(reinterpret_cast<const T*>(input)[channel * channel_stride]);
                const T* row = weights + (tap * channels + channel) * filters;
                for (std::int64_t filter = 0; filter < filters; ++filter) {
                    sums[filter] += value * to_float(row[filter]);
                }
            }
        });
        for (std::int64_t filter = 0; filter < filters; ++filter) {
            output[pixel * filters + filter] = from_float<T>(sums[filter] + (bias ? to_float(bias[filter]) : 0.0f));
        }
    }
}

std::int64_t pixel_count(const Convolution& convolution) {
    const Shape& shape = convolution.output.info().shape();
    return shape[0] * shape[1] * shape[2];
}

}  // namespace

Status convolve_directly(Scheduler& scheduler, const Convolution& convolution) {
    const auto convolve =
        convolution.input.info().type() == DataType::F16 ? convolve_pixels<Half> : convolve_pixels<float>;
    const std::int64_t min_pixels = kMinStepsPerThread / (convolution.weights.info().element_count() + 1);
    return scheduler.run("direct_convolution", {pixel_count(convolution)}, min_pixels,
                         [&](const Window& window) { convolve(convolution, window[0]); });
}

Status gather_patches(Scheduler& scheduler, const Convolution& convolution, const Tensor& patches) {
    const TensorInfo& input = convolution.input.info();
    const std::int64_t size = element_size(input.type());
    const std::int64_t channels = input.shape()[3];
    const std::int64_t patch_length = patches.info().shape().back();
    const std::int64_t min_pixels = kMinStepsPerThread / (patch_length + 1);
    return scheduler.run("im2col", {pixel_count(convolution)}, min_pixels, [&](const Window& window) {
        for (std::int64_t pixel = window[0].begin; pixel < window[0].end; ++pixel) {
            for_each_tap(convolution, pixel, [&](std::int64_t tap, const std::byte* source) {
                std::byte* dst = patches.data() + (pixel * patch_length + tap * channels) * size;
                if (source) {
                    copy_row(source, input.strides()[3] * size, dst, size, channels, size);
                } else {
                    std::memset(dst, 0, channels * size);
                }
            });
        }
    });
}

}  // namespace refk
