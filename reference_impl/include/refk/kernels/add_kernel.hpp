/// @file
/// @brief Element-wise addition with broadcasting.
#pragma once

#include <span>

#include "refk/core/elementwise_layout.hpp"
#include "refk/core/kernel.hpp"
#include "refk/kernels/add_parameters.hpp"

namespace refk {

class Context;

/// What the choice of an addition micro-kernel depends on.
/// @ingroup addition
struct AddSelector {
    DataType type;     ///< The type of all three tensors.
    bool fixed_point;  ///< Whether the scales allow 8-bit quantised data to be added in integers.
};

/// Adds two tensors element by element, with NumPy's broadcasting.
///
/// All three tensors have the same type:
///
/// | Type | Result |
/// |---|---|
/// | U8, S16, S32 | Wraps or saturates, as the OverflowPolicy says |
/// | F16, F32 | Correctly rounded; the policy is ignored |
/// | QASYMM8, QASYMM8_SIGNED, QSYMM16 | The real sum in the destination's quantisation, rounded and saturated |
///
/// Every micro-kernel for a problem gives the same numbers, so the result depends neither on the processor nor on
/// the number of threads. The destination may be one of the operands, but must not overlap one in any other way.
///
/// @code
/// TensorInfo sum_info;
/// AddKernel kernel;
/// REFK_RETURN_IF_ERROR(kernel.configure(lhs.info(), rhs.info(), sum_info, OverflowPolicy::Saturate));
/// Tensor sum(sum_info);
/// REFK_RETURN_IF_ERROR(sum.allocate());
/// return context.scheduler().run(kernel, TensorPack().set(Slot::Lhs, lhs).set(Slot::Rhs, rhs).set(Slot::Dst, sum));
/// @endcode
/// @see add() does all of that in one call.
/// @ingroup addition
class AddKernel final : public CpuKernel<AddKernel, AddSelector, AddFunction> {
public:
    /// The kernel's name until it is configured.
    static constexpr std::string_view kFamily = "add";

    /// Chooses the micro-kernel and works out the window. A failure leaves the kernel and @p dst as they were.
    /// @param[in]     lhs     The first operand.
    /// @param[in]     rhs     The second operand, of the same type.
    /// @param[in,out] dst     The result. If unset, it gets the broadcast shape and the operands' type; it keeps
    ///                        its quantisation if it has one, and otherwise takes that of @p lhs.
    /// @param[in]     policy  What to do with an integer sum that does not fit. Quantised types must saturate.
    /// @param[in]     max_isa Micro-kernels that need more than this are not chosen.
    Status configure(const TensorInfo& lhs, const TensorInfo& rhs, TensorInfo& dst, OverflowPolicy policy,
                     Isa max_isa = best_isa());

    /// Says whether configure() would accept these arguments, and if not, why.
    static Status validate(const TensorInfo& lhs, const TensorInfo& rhs, const TensorInfo& dst, OverflowPolicy policy);

    /// Adds Slot::Lhs and Slot::Rhs into Slot::Dst.
    /// @param tensors The three tensors, laid out as they were configured.
    /// @param window  All or part of window(), whose dimensions are the squashed ones of an ElementwiseLayout.
    Status run_op(const TensorPack& tensors, const Window& window) const override;

    /// As many elements as take longer to add than a sleeping thread takes to wake.
    std::int64_t min_workload() const override;

    /// Every implementation that was compiled in, best first.
    static std::span<const Entry> micro_kernels();

private:
    void add_staged(const AddRow& row, std::int64_t count) const;

    TensorInfo lhs_, rhs_, dst_;
    ElementwiseLayout layout_;
    AddParameters parameters_{};
};

/// Adds @p lhs and @p rhs into @p dst on the threads of @p context, as AddKernel describes.
///
/// If the description of @p dst is unset, it is filled in and the tensor is allocated.
/// @ingroup addition
Status add(Context& context, const Tensor& lhs, const Tensor& rhs, Tensor& dst, OverflowPolicy policy);

}  // namespace refk
