/// @file
/// @brief The OpenCL back end of a GEMM.
#include "core/arithmetic.hpp"
#include "gemm/backend.hpp"
#include "gemm/opencl/device.hpp"
#include "refk/kernels/copy.hpp"
#include "refk/profiling/api_usage.hpp"
#include "refk/runtime/context.hpp"

namespace refk {
namespace {

/// The side of the tile that a work item of gemm.cl computes.
constexpr std::int64_t kTileSide = 4;

std::size_t byte_count(const TensorInfo& info) {
    return info.element_count() * element_size(info.type());
}

/// Uploads the operands, runs the kernels of gemm.cl, and downloads the result. A constant B stays on the device.
class OpenClGemm final : public GemmBackend {
public:
    OpenClGemm(Context& context, const GemmPlan& plan, ClDevice& device)
        : context_(context), plan_(plan), device_(device) {}

    std::string b_layout() const override { return method() == GemmMethod::Native ? "opencl/rows" : "opencl/panels"; }

    Status pack_b(const Tensor& b, PackedWeights& packed) override {
        ClBuffer buffer;
        REFK_RETURN_IF_ERROR(upload(b, buffer));
        if (method() != GemmMethod::Native) {
            REFK_RETURN_IF_ERROR(pack_panels(buffer, plan_.n, 1, plan_.n));
        }
        packed = buffer;
        return {};
    }

    Status multiply(const TensorPack& tensors, const PackedWeights& packed_b) override {
        ClBuffer a, c, dst;
        REFK_RETURN_IF_ERROR(upload(*tensors.get(Slot::Lhs), a));
        if (method() == GemmMethod::Reshaped) {
            REFK_RETURN_IF_ERROR(pack_panels(a, plan_.m, plan_.k, 1));
        }
        const bool c_is_row = plan_.c.rank() <= 1;
        if (const Tensor* addend = tensors.get(Slot::Addend)) {
            const Shape shape = c_is_row ? Shape{plan_.n} : plan_.dst.shape();
            REFK_RETURN_IF_ERROR(upload(addend->view(plan_.c.broadcast_to(shape)), c));
        }
        REFK_RETURN_IF_ERROR(device_.allocate(byte_count(plan_.dst), nullptr, dst));
        REFK_RETURN_IF_ERROR(
            device_.launch(kernel_name(), plan_.a.type(), {ceil_div(plan_.n, kTileSide), ceil_div(plan_.m, kTileSide)},
                           {a.get(), static_cast<cl_mem>(packed_b.get()), c.get(), dst.get(), plan_.m, plan_.n, plan_.k,
                            c_is_row ? std::int64_t{0} : plan_.n, plan_.options.alpha, c ? plan_.options.beta : 0.0f}));
        return download(dst, *tensors.get(Slot::Dst));
    }

private:
    GemmMethod method() const { return plan_.options.method; }

    const char* kernel_name() const {
        if (method() == GemmMethod::Native) {
            return "gemm_native";
        }
        return method() == GemmMethod::Reshaped ? "gemm_reshaped" : "gemm_reshaped_rhs_only";
    }

    /// Replaces @p matrix with its panels. The queue keeps the old buffer alive while the kernel needs it.
    Status pack_panels(ClBuffer& matrix, std::int64_t lines, std::int64_t line_step, std::int64_t depth_step) {
        ClBuffer panels;
        REFK_RETURN_IF_ERROR(device_.allocate(round_up(lines, kTileSide) * plan_.k * sizeof(float), nullptr, panels));
        REFK_RETURN_IF_ERROR(device_.launch("pack_panels", plan_.a.type(), {plan_.k, ceil_div(lines, kTileSide)},
                                            {matrix.get(), panels.get(), lines, plan_.k, line_step, depth_step}));
        matrix = panels;
        return {};
    }

    Status upload(const Tensor& tensor, ClBuffer& buffer) {
        Tensor dense = tensor;
        if (!tensor.info().is_contiguous()) {
            REFK_RETURN_IF_ERROR(context_.memory().acquire_tensor(tensor.info().shape(), tensor.info().type(), dense));
            REFK_RETURN_IF_ERROR(copy(context_.scheduler(), tensor, dense));
        }
        return device_.allocate(byte_count(dense.info()), dense.data(), buffer);
    }

    Status download(const ClBuffer& buffer, const Tensor& tensor) {
        if (tensor.info().is_contiguous()) {
            return device_.read(buffer, byte_count(tensor.info()), tensor.data());
        }
        Tensor dense;
        REFK_RETURN_IF_ERROR(context_.memory().acquire_tensor(tensor.info().shape(), tensor.info().type(), dense));
        REFK_RETURN_IF_ERROR(device_.read(buffer, byte_count(dense.info()), dense.data()));
        return copy(context_.scheduler(), dense, tensor);
    }

    Context& context_;
    const GemmPlan& plan_;
    ClDevice& device_;
};

}  // namespace

Status make_opencl_gemm(Context& context, const GemmPlan& plan, std::unique_ptr<GemmBackend>& backend) {
    REFK_LOG_API_USAGE("refk.gemm.opencl");
    ClDevice* device = nullptr;
    REFK_RETURN_IF_ERROR(ClDevice::get(device));
    backend = std::make_unique<OpenClGemm>(context, plan, *device);
    return {};
}

}  // namespace refk
