/// @file
/// @brief Configuring an addition, and feeding its rows to a micro-kernel.
#include "refk/kernels/add_kernel.hpp"

#include <algorithm>

#include "kernels/add/requantization.hpp"
#include "kernels/copy_row.hpp"
#include "refk/profiling/api_usage.hpp"
#include "refk/profiling/events.hpp"
#include "refk/runtime/context.hpp"

namespace refk {
namespace {

constexpr std::int64_t kMinBytesPerThread = 128 << 10;

/// Three staging buffers of this size stay well inside the L1 cache.
constexpr std::int64_t kStageBytes = 2048;

/// With a larger ratio of scales, a requantised operand could overflow a float.
constexpr float kMaxScaleRatio = 0x1p100f;

/// Gives @p dst, filled in if it is unset.
TensorInfo complete(const TensorInfo& dst, const Shape& shape, const TensorInfo& lhs) {
    if (!dst.is_unset()) {
        return dst;
    }
    return {shape, lhs.type(), dst.quantization() == Quantization{} ? lhs.quantization() : dst.quantization()};
}

/// Checks an addition, and gives the description of its result.
Status infer_result(const TensorInfo& lhs, const TensorInfo& rhs, const TensorInfo& dst, OverflowPolicy policy,
                    TensorInfo& result) {
    REFK_RETURN_IF_ERROR(lhs.validate("lhs"));
    REFK_RETURN_IF_ERROR(rhs.validate("rhs"));
    REFK_REQUIRE(lhs.type() == rhs.type(), TypeMismatch, "cannot add ", lhs.type(), " and ", rhs.type());
    Shape shape;
    REFK_RETURN_IF_ERROR(broadcast_shapes(lhs.shape(), rhs.shape(), shape));
    result = complete(dst, shape, lhs);
    REFK_RETURN_IF_ERROR(result.validate_destination(shape, lhs.type()));
    if (is_quantized(lhs.type())) {
        REFK_REQUIRE(policy == OverflowPolicy::Saturate, InvalidArgument, lhs.type(), " saturates and cannot wrap");
        const Requantization real = make_requantization(lhs, rhs, result);
        REFK_REQUIRE(std::max(real.lhs_ratio, real.rhs_ratio) <= kMaxScaleRatio, InvalidArgument,
                     "an operand's scale is more than 2^100 times the destination's");
    }
    return {};
}

}  // namespace

Status AddKernel::validate(const TensorInfo& lhs, const TensorInfo& rhs, const TensorInfo& dst, OverflowPolicy policy) {
    TensorInfo result;
    return infer_result(lhs, rhs, dst, policy, result);
}

Status AddKernel::configure(const TensorInfo& lhs, const TensorInfo& rhs, TensorInfo& dst, OverflowPolicy policy,
                            Isa max_isa) {
    REFK_LOG_API_USAGE("refk.add");
    TensorInfo result;
    REFK_RETURN_IF_ERROR(infer_result(lhs, rhs, dst, policy, result));

    const DataType type = result.type();
    const Requantization floating = is_quantized(type) ? make_requantization(lhs, rhs, result) : Requantization{};
    const auto fixed_point = is_quantized8(type) ? to_fixed_point(floating) : std::nullopt;
    REFK_RETURN_IF_ERROR(choose({type, fixed_point.has_value()}, max_isa));
    parameters_ = {.saturate = policy == OverflowPolicy::Saturate,
                   .floating = floating,
                   .fixed_point = fixed_point.value_or(FixedPointRequantization{}),
                   .sign_flip = static_cast<std::uint8_t>(type == DataType::QASYMM8_SIGNED ? 0x80 : 0)};

    layout_ = ElementwiseLayout{lhs.broadcast_to(result.shape()), rhs.broadcast_to(result.shape()), result};
    set_window(Window(layout_.shape()));
    lhs_ = lhs;
    rhs_ = rhs;
    dst_ = dst = result;
    return {};
}

std::int64_t AddKernel::min_workload() const {
    return is_configured() ? kMinBytesPerThread / element_size(dst_.type()) : 1;
}

Status AddKernel::run_op(const TensorPack& tensors, const Window& window) const {
    REFK_RETURN_IF_ERROR(validate_window(window));
    REFK_RETURN_IF_ERROR(tensors.validate_slot(Slot::Lhs, lhs_, "lhs"));
    REFK_RETURN_IF_ERROR(tensors.validate_slot(Slot::Rhs, rhs_, "rhs"));
    REFK_RETURN_IF_ERROR(tensors.validate_slot(Slot::Dst, dst_, "the destination"));
    const Tensor& lhs = *tensors.get(Slot::Lhs);
    const Tensor& rhs = *tensors.get(Slot::Rhs);
    const Tensor& dst = *tensors.get(Slot::Dst);
    REFK_REQUIRE(dst.can_be_written_from(lhs) && dst.can_be_written_from(rhs), InvalidArgument,
                 "the destination overlaps an operand without being that operand");

    const std::int64_t size = element_size(dst_.type());
    const bool contiguous = layout_.row_steps() == ElementwiseLayout::Offsets{size, size, size};
    layout_.for_each_row(window, [&](const ElementwiseLayout::Offsets& offsets, std::int64_t count) {
        const AddRow row{lhs.data() + offsets[0], rhs.data() + offsets[1], dst.data() + offsets[2],
                         static_cast<std::size_t>(count * size)};
        if (contiguous) {
            code()(row, parameters_);
        } else {
            add_staged(row, count);
        }
    });
    return {};
}

/// Adds a row that is strided or broadcast in some tensor, by passing that tensor through a small buffer.
void AddKernel::add_staged(const AddRow& row, std::int64_t count) const {
    alignas(64) std::byte lhs_stage[kStageBytes], rhs_stage[kStageBytes], dst_stage[kStageBytes];
    const std::int64_t size = element_size(dst_.type());
    const ElementwiseLayout::Offsets& steps = layout_.row_steps();
    for (std::int64_t done = 0; done < count; done += kStageBytes / size) {
        const std::int64_t chunk = std::min(count - done, kStageBytes / size);
        const auto gather = [&](const std::byte* source, std::int64_t step, std::byte* stage) -> const std::byte* {
            if (step == size) {
                return source + done * step;
            }
            // A broadcast value is still there from the first chunk.
            if (step != 0 || done == 0) {
                copy_row(source + done * step, step, stage, size, chunk, size);
            }
            return stage;
        };
        std::byte* dst = row.dst + done * steps[2];
        const bool scatter = steps[2] != size;
        code()({gather(row.lhs, steps[0], lhs_stage), gather(row.rhs, steps[1], rhs_stage), scatter ? dst_stage : dst,
                static_cast<std::size_t>(chunk * size)},
               parameters_);
        if (scatter) {
            copy_row(dst_stage, size, dst, steps[2], chunk, size);
        }
    }
}

Status add(Context& context, const Tensor& lhs, const Tensor& rhs, Tensor& dst, OverflowPolicy policy) {
    REFK_PROFILE_EVENT("add");
    AddKernel kernel;
    TensorInfo info = dst.info();
    REFK_RETURN_IF_ERROR(kernel.configure(lhs.info(), rhs.info(), info, policy, context.max_isa()));
    if (dst.info().is_unset()) {
        dst = Tensor(info);
        REFK_RETURN_IF_ERROR(dst.allocate());
    }
    return context.scheduler().run(kernel, TensorPack().set(Slot::Lhs, lhs).set(Slot::Rhs, rhs).set(Slot::Dst, dst));
}

}  // namespace refk
