/// @file
/// @brief The kernel that multiplies on the CPU.
#pragma once

#include <span>

#include "gemm/backend.hpp"
#include "gemm/cpu/micro_kernels.hpp"
#include "refk/core/kernel.hpp"
#include "refk/runtime/context.hpp"

namespace refk {

/// Computes a GEMM block by block. Each point of its one-dimensional window is a block of the result.
///
/// A block is summed in F32 scratch memory, a slice of K at a time so that its part of B stays in the L2 cache,
/// and is then scaled, added to C and stored. Every sum runs through K in order, so neither the method nor the number
/// of threads changes a bit of the result.
/// @ingroup matrix_multiplication
class GemmKernel final : public CpuKernel<GemmKernel, DataType, GemmRoutines> {
public:
    /// The kernel's name until it is configured.
    static constexpr std::string_view kFamily = "gemm";

    /// Makes a kernel for @p plan that takes its scratch memory from @p context. Both must outlive it.
    GemmKernel(Context& context, const GemmPlan& plan) : context_(context), plan_(plan) {}

    /// Chooses the micro-kernel and the size of the blocks.
    Status configure();

    /// Computes the blocks in @p window.
    ///
    /// Slot::Lhs and Slot::Rhs hold the panels of the operands that the plan's method packs, and the others as
    /// they are. Gemm has checked them.
    Status run_op(const TensorPack& tensors, const Window& window) const override;

    /// As many blocks as take longer to multiply than a sleeping thread takes to wake.
    std::int64_t min_workload() const override;

    /// The chosen instruction set's routines, which packing needs too.
    const GemmRoutines& routines() const noexcept { return code(); }

    /// Every implementation that was compiled in, best first.
    static std::span<const Entry> micro_kernels();

private:
    Context& context_;
    const GemmPlan& plan_;
    std::int64_t block_rows_ = 0;
    std::int64_t block_columns_ = 0;
};

}  // namespace refk
