/// @file
/// @brief Planning a convolution, and running it by either method.
#include "refk/workloads/convolution_workload.hpp"

#include "refk/profiling/api_usage.hpp"
#include "refk/profiling/phase_profiler.hpp"
#include "refk/runtime/context.hpp"
#include "workloads/convolution_loops.hpp"

namespace refk {
namespace {

/// With fewer weights than this, copying a patch takes longer than multiplying it.
constexpr std::int64_t kMinWeightsForGemm = 32;

/// The patches of the whole batch are held at once. Past this many elements they are not worth the memory.
constexpr double kMaxPatchElements = 1 << 27;

Status validate_constant(const Tensor& constant, DataType type, std::string_view role) {
    const TensorInfo& info = constant.info();
    REFK_RETURN_IF_ERROR(info.validate(role));
    REFK_REQUIRE(info.type() == type, TypeMismatch, "the input is ", type, " but ", role, " is ", info.type());
    REFK_REQUIRE(info.is_contiguous(), ShapeMismatch, role, " must be contiguous, not ", info);
    return constant.validate_against(info, role);
}

/// Works out the output's extent along @p axis: 0 for the height, 1 for the width.
Status output_extent(const Shape& input, const Shape& filter, const ConvolutionOptions& options, std::size_t axis,
                     std::int64_t& extent) {
    REFK_REQUIRE(options.stride[axis] > 0 && options.dilation[axis] > 0 && options.padding[axis] >= 0, InvalidArgument,
                 "stride and dilation must be positive, and padding not negative");
    const std::int64_t last = input[axis + 1] + 2 * std::int64_t{options.padding[axis]} - 1;
    REFK_REQUIRE(filter[axis] > 0 && last >= 0 && filter[axis] - 1 <= last / options.dilation[axis], ShapeMismatch,
                 "the filter ", to_string(filter), " does not fit the padded input ", to_string(input));
    extent = (last - (filter[axis] - 1) * options.dilation[axis]) / options.stride[axis] + 1;
    return {};
}

ConvolutionMethod choose_method(const TensorInfo& weights, const TensorInfo& output) {
    const Shape& filter = weights.shape();
    const Shape& shape = output.shape();
    const double patch_elements =
        static_cast<double>(shape[0] * shape[1] * shape[2]) * static_cast<double>(filter[0] * filter[1] * filter[2]);
    const bool gemm = weights.element_count() >= kMinWeightsForGemm && patch_elements <= kMaxPatchElements;
    return gemm ? ConvolutionMethod::Gemm : ConvolutionMethod::Direct;
}

}  // namespace

Convolution2dWorkload::Convolution2dWorkload(Context& context, std::string name, Tensor weights,
                                             std::optional<Tensor> bias, ConvolutionOptions options)
    : Workload(context, std::move(name), 1),
      weights_(std::move(weights)),
      bias_(std::move(bias)),
      options_(options),
      method_(options.method),
      gemm_(context) {
    REFK_LOG_API_USAGE("refk.workload.convolution2d");
}

Status Convolution2dWorkload::validate_constants(const TensorInfo& input) const {
    REFK_RETURN_IF_ERROR(validate_constant(weights_, input.type(), "the filter"));
    const Shape& filter = weights_.info().shape();
    REFK_REQUIRE(filter.size() == 4 && filter[2] == input.shape()[3], ShapeMismatch,
                 "the filter must have the shape [height, width, ", input.shape()[3], " channels, filters], not ",
                 to_string(filter));
    if (bias_) {
        REFK_RETURN_IF_ERROR(validate_constant(*bias_, input.type(), "the bias"));
        REFK_REQUIRE(bias_->info().shape() == Shape{filter[3]}, ShapeMismatch, "the bias must have the shape [",
                     filter[3], "], not ", to_string(bias_->info().shape()));
    }
    return {};
}

Status Convolution2dWorkload::plan(const std::vector<TensorInfo>& inputs, TensorInfo& output) {
    const TensorInfo& input = inputs[0];
    REFK_REQUIRE(is_float(input.type()), TypeMismatch, "a convolution takes F32 or F16, not ", input.type());
    REFK_REQUIRE(input.rank() == 4, ShapeMismatch,
                 "the input must have the shape [batch, height, width, channels], not ", to_string(input.shape()));
    REFK_RETURN_IF_ERROR(validate_constants(input));
    const Shape& filter = weights_.info().shape();
    Shape shape{input.shape()[0], 0, 0, filter[3]};
    REFK_RETURN_IF_ERROR(output_extent(input.shape(), filter, options_, 0, shape[1]));
    REFK_RETURN_IF_ERROR(output_extent(input.shape(), filter, options_, 1, shape[2]));
    output = TensorInfo(shape, input.type());
    REFK_RETURN_IF_ERROR(output.validate("the output"));
    method_ = options_.method == ConvolutionMethod::Auto ? choose_method(weights_.info(), output) : options_.method;
    return method_ == ConvolutionMethod::Gemm ? plan_gemm(output) : Status();
}

Status Convolution2dWorkload::plan_gemm(const TensorInfo& output) {
    const Shape& filter = weights_.info().shape();
    Shape patches = output.shape();
    patches.back() = filter[0] * filter[1] * filter[2];
    patches_ = TensorInfo(patches, output.type());
    // Made once: each new view has a new id, and would be packed again.
    if (weight_matrix_.info().is_unset()) {
        weight_matrix_ = weights_.view(TensorInfo({patches.back(), filter[3]}, output.type()));
    }
    TensorInfo product = output;
    return gemm_.configure(patches_, weight_matrix_.info(), bias_ ? &bias_->info() : nullptr, product,
                           {.constant_b = true});
}

Status Convolution2dWorkload::execute(const std::vector<Tensor>& inputs, const Tensor& output) {
    REFK_PROFILE_THIS();
    REFK_TIME_PHASE(name(), Total);
    REFK_RETURN_IF_ERROR(validate_tensors(inputs, output));
    return method_ == ConvolutionMethod::Gemm ? run_gemm(inputs[0], output) : run_direct(inputs[0], output);
}

Status Convolution2dWorkload::run_direct(const Tensor& input, const Tensor& output) {
    REFK_PROFILE_EVENT_GUID("method: direct", guid());
    REFK_TIME_PHASE(name(), Compute);
    return convolve_directly(context().scheduler(), {input, weights_, bias_ ? &*bias_ : nullptr, output, options_});
}

Status Convolution2dWorkload::run_gemm(const Tensor& input, const Tensor& output) {
    REFK_PROFILE_EVENT_GUID("method: gemm", guid());
    const Convolution convolution{input, weights_, bias_ ? &*bias_ : nullptr, output, options_};
    {
        REFK_TIME_PHASE(name(), Prepare);
        REFK_RETURN_IF_ERROR(gemm_.prepare(weight_matrix_));
    }
    Tensor patches;
    {
        REFK_TIME_PHASE(name(), Reshape);
        REFK_RETURN_IF_ERROR(context().memory().acquire_tensor(patches_.shape(), patches_.type(), patches));
        REFK_RETURN_IF_ERROR(gather_patches(context().scheduler(), convolution, patches));
    }
    REFK_TIME_PHASE(name(), Compute);
    return gemm_.run(patches, weight_matrix_, convolution.bias, output);
}

}  // namespace refk
