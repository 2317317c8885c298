/// @file
/// @brief What a Gemm asks of the place where it runs.
#pragma once

#include "refk/gemm/gemm.hpp"

namespace refk {

/// A validated GEMM. A batch counts as one tall matrix.
/// @ingroup matrix_multiplication
struct GemmPlan {
    TensorInfo a;         ///< The left operand.
    TensorInfo b;         ///< The right operand.
    TensorInfo c;         ///< The addend; unset if there is none.
    TensorInfo dst;       ///< The result.
    std::int64_t m;       ///< The rows of A and of the result, over the whole batch.
    std::int64_t n;       ///< The columns of B and of the result.
    std::int64_t k;       ///< The length of each sum.
    GemmOptions options;  ///< The settings, with the method decided.

    /// Whether C has any effect on the result.
    bool adds_c() const noexcept { return !c.is_unset() && options.beta != 0.0f; }
};

/// Runs one GemmPlan. Gemm checks the tensors first, and decides when B is packed.
/// @ingroup matrix_multiplication
class GemmBackend {
public:
    virtual ~GemmBackend() = default;

    /// Names the form that pack_b() produces, for the WeightsManager; empty if B is used where it lies.
    virtual std::string b_layout() const = 0;

    /// Brings @p b into the form that multiply() reads.
    virtual Status pack_b(const Tensor& b, PackedWeights& packed) = 0;

    /// Computes a result that is not empty.
    /// @param tensors  A, B, C if the plan adds it, and the destination.
    /// @param packed_b What pack_b() made, or null if b_layout() is empty.
    virtual Status multiply(const TensorPack& tensors, const PackedWeights& packed_b) = 0;
};

/// Sets up @p backend to run @p plan, which must outlive it, on the CPU.
Status make_cpu_gemm(Context& context, const GemmPlan& plan, std::unique_ptr<GemmBackend>& backend);

/// Sets up @p backend to run @p plan, which must outlive it, on the OpenCL device.
Status make_opencl_gemm(Context& context, const GemmPlan& plan, std::unique_ptr<GemmBackend>& backend);

}  // namespace refk
