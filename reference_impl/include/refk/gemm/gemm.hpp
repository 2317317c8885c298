/// @file
/// @brief General matrix multiplication on the CPU or an OpenCL device.
#pragma once

#include <memory>

#include "refk/core/tensor.hpp"
#include "refk/runtime/weights_manager.hpp"

namespace refk {

class Context;
class GemmBackend;
struct GemmPlan;

/// Which operands are repacked into panels before they are multiplied.
/// @ingroup matrix_multiplication
enum class GemmMethod {
    Auto,             ///< Let choose_gemm_method() decide.
    Native,           ///< Neither: best when each element of B is used only a few times.
    ReshapedRhsOnly,  ///< B alone; A is read where it lies.
    Reshaped,         ///< Both: best when each element of A is used many times too.
};

/// Where a GEMM runs.
/// @ingroup matrix_multiplication
enum class Backend {
    Cpu,     ///< Vector instructions, on the context's threads.
    OpenCl,  ///< The first GPU that OpenCL lists or, without one, its first device of any kind.
};

/// The settings of a Gemm.
/// @ingroup matrix_multiplication
struct GemmOptions {
    float alpha = 1.0f;                    ///< Scales the product.
    float beta = 1.0f;                     ///< Scales C. At 0, C is not read, so its NaNs do not spread.
    bool constant_b = false;               ///< Promises that B's elements never change, so that it is packed once.
    GemmMethod method = GemmMethod::Auto;  ///< Overrides the heuristic.
    Backend backend = Backend::Cpu;        ///< Where to run.
};

/// Picks the method for multiplying @p a by @p b, unless @p options names one.
/// @pre Gemm::validate() accepts the operands.
/// @ingroup matrix_multiplication
GemmMethod choose_gemm_method(const TensorInfo& a, const TensorInfo& b, const GemmOptions& options);

/// Gives the name of the device that Backend::OpenCl runs on, or fails with the reason why there is none.
/// @ingroup matrix_multiplication
Status opencl_device_name(std::string& name);

/// Computes `dst = alpha * A * B + beta * C` in F32 or F16.
///
/// | Tensor | Shape |
/// |---|---|
/// | A | `[K]`, `[M, K]`, or a batch `[..., M, K]` |
/// | B | `[K, N]` |
/// | C | Absent, a bias row `[N]`, or any other shape that broadcasts to that of dst |
/// | dst | That of A, with N in place of K |
///
/// All have one type and any strides. F16 is summed in F32 and rounded once. dst may be C itself, but must not
/// overlap A or B. One object serves one thread at a time.
/// @ingroup matrix_multiplication
class Gemm {
public:
    /// Makes an unconfigured function that uses the resources of @p context.
    explicit Gemm(Context& context);

    /// Lets go of the packed weights.
    ~Gemm();

    /// Chooses the method and sets up the back end. A failure leaves the function and @p dst as they were.
    /// @param[in]     a       The left operand.
    /// @param[in]     b       The right operand.
    /// @param[in]     c       The addend, or null.
    /// @param[in,out] dst     The result; filled in if it is unset.
    /// @param[in]     options The factors, method and back end.
    /// @return What validate() says or, if there is no OpenCL device to run on, ErrorCode::DeviceError.
    Status configure(const TensorInfo& a, const TensorInfo& b, const TensorInfo* c, TensorInfo& dst,
                     const GemmOptions& options = {});

    /// Says whether tensors of these types and shapes can be multiplied, and if not, why.
    static Status validate(const TensorInfo& a, const TensorInfo& b, const TensorInfo* c, const TensorInfo& dst);

    /// Packs a constant @p b, or takes the packed form from another function of the context that has.
    ///
    /// run() calls this itself; call it earlier to keep the cost out of the first run. It does nothing without
    /// GemmOptions::constant_b, or if @p b is prepared already.
    Status prepare(const Tensor& b);

    /// Multiplies tensors that are laid out as they were configured. @p c is null if it was then.
    Status run(const Tensor& a, const Tensor& b, const Tensor* c, const Tensor& dst);

    /// The method in use; GemmMethod::Auto until the function is configured.
    GemmMethod method() const noexcept;

private:
    Status validate_tensors(const Tensor& a, const Tensor& b, const Tensor* c, const Tensor& dst) const;

    Context& context_;
    std::unique_ptr<GemmPlan> plan_;
    std::unique_ptr<GemmBackend> backend_;
    PackedWeights packed_b_;
    std::uint64_t prepared_id_ = 0;
};

/// Configures and runs a Gemm once. If the description of @p dst is unset, it is filled in and the tensor is allocated.
/// @ingroup matrix_multiplication
Status gemm(Context& context, const Tensor& a, const Tensor& b, const Tensor* c, Tensor& dst,
            const GemmOptions& options = {});

}  // namespace refk
