/// @file
/// @brief The two loops over a convolution's patches: the direct sum, and im2col.
#pragma once

#include "refk/runtime/scheduler.hpp"
#include "refk/workloads/convolution_workload.hpp"

namespace refk {

/// A convolution whose tensors have been checked.
struct Convolution {
    const Tensor& input;                ///< `[batch, height, width, channels]`, with any strides.
    const Tensor& weights;              ///< `[height, width, channels, filters]`, contiguous.
    const Tensor* bias;                 ///< `[filters]`, contiguous; or null.
    const Tensor& output;               ///< `[batch, height, width, filters]`, contiguous.
    const ConvolutionOptions& options;  ///< The geometry.
};

/// Computes the output of @p convolution pixel by pixel, summing in F32.
Status convolve_directly(Scheduler& scheduler, const Convolution& convolution);

/// Copies the input under the filter at each output pixel into one contiguous row of @p patches.
Status gather_patches(Scheduler& scheduler, const Convolution& convolution, const Tensor& patches);

}  // namespace refk
