/// @file
/// @brief The 2-D convolution layer.
#pragma once

#include <array>
#include <optional>

#include "refk/gemm/gemm.hpp"
#include "refk/workloads/workload.hpp"

namespace refk {

/// How a convolution is computed.
/// @ingroup workloads
enum class ConvolutionMethod {
    Auto,    ///< Chosen when the workload is configured.
    Direct,  ///< Loops over the filter; it needs no scratch memory.
    Gemm,    ///< Copies each patch of the input into a row of a matrix (im2col), and multiplies that by the weights.
};

/// The geometry and method of a convolution. Each pair is vertical, then horizontal.
/// @ingroup workloads
struct ConvolutionOptions {
    std::array<std::int32_t, 2> stride{1, 1};            ///< The distance between the patches of neighbouring outputs.
    std::array<std::int32_t, 2> padding{0, 0};           ///< The zeros added at both ends.
    std::array<std::int32_t, 2> dilation{1, 1};          ///< The distance between the filter's taps.
    ConvolutionMethod method = ConvolutionMethod::Auto;  ///< Overrides the heuristic.
};

/// Slides filters over F32 or F16 images of the shape `[batch, height, width, channels]`.
///
/// As is usual in neural networks, the filters are not flipped.
/// @ingroup workloads
class Convolution2dWorkload final : public Workload {
public:
    /// Makes the layer.
    /// @param context The resources to run with.
    /// @param name    What profiles call the layer.
    /// @param weights Contiguous, of the shape `[height, width, channels, filters]`. They must not change afterwards.
    /// @param bias    Contiguous, of the shape `[filters]`, if there is one.
    /// @param options The geometry and method.
    Convolution2dWorkload(Context& context, std::string name, Tensor weights, std::optional<Tensor> bias,
                          ConvolutionOptions options = {});

    /// Runs the layer, inside an event of its own and a nested one that names the method.
    Status execute(const std::vector<Tensor>& inputs, const Tensor& output) override;

    /// The method in use. It is ConvolutionMethod::Auto only until the workload is configured.
    ConvolutionMethod method() const noexcept { return method_; }

private:
    Status plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) override;
    Status validate_constants(const TensorInfo& input) const;
    Status plan_gemm(const TensorInfo& output);
    Status run_direct(const Tensor& input, const Tensor& output);
    Status run_gemm(const Tensor& input, const Tensor& output);

    Tensor weights_;
    std::optional<Tensor> bias_;
    ConvolutionOptions options_;
    ConvolutionMethod method_;
    Tensor weight_matrix_;
    TensorInfo patches_;
    Gemm gemm_;
};

}  // namespace refk
