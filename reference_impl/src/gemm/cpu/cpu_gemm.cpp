/// @file
/// @brief The CPU back end of a GEMM.
#include <algorithm>

#include "core/arithmetic.hpp"
#include "gemm/cpu/gemm_kernel.hpp"
#include "gemm/cpu/packing.hpp"

namespace refk {
namespace {

constexpr std::int64_t kMinPackedPerThread = 1 << 15;

/// Packs the operands that the method calls for into pooled memory, and runs a GemmKernel.
class CpuGemm final : public GemmBackend {
public:
    CpuGemm(Context& context, const GemmPlan& plan) : context_(context), plan_(plan), kernel_(context, plan) {}

    Status configure() { return kernel_.configure(); }

    std::string b_layout() const override {
        return plan_.options.method == GemmMethod::Native ? "" : "cpu/" + std::to_string(panel_width());
    }

    Status pack_b(const Tensor& b, PackedWeights& packed) override {
        // A few rows at a time across all the panels, so that B is read nearly in the order of its memory.
        constexpr std::int64_t kRows = 16;
        const std::int64_t width = panel_width();
        const auto tensor = std::make_shared<Tensor>();
        REFK_RETURN_IF_ERROR(acquire_panels(plan_.n, width, *tensor));
        packed = tensor;
        auto* panels = reinterpret_cast<float*>(tensor->data());
        const MatrixView matrix(b.data(), plan_.b, kernel_.routines());
        const Shape extents{ceil_div(plan_.k, kRows), ceil_div(plan_.n, width)};
        return context_.scheduler().run(
            "pack_b", extents, kMinPackedPerThread / (kRows * width), [&](const Window& part) {
                for (std::int64_t row = part[0].begin * kRows; row < part[0].end * kRows; row += kRows) {
                    for (std::int64_t column = part[1].begin * width; column < part[1].end * width; column += width) {
                        pack_b_panel(matrix, {row, std::min(row + kRows, plan_.k)},
                                     {column, std::min(column + width, plan_.n)}, width,
                                     panels + column * plan_.k + row * width);
                    }
                }
            });
    }

    Status multiply(const TensorPack& tensors, const PackedWeights& packed_b) override {
        TensorPack operands = tensors;
        Tensor a_panels;
        if (plan_.options.method == GemmMethod::Reshaped) {
            REFK_RETURN_IF_ERROR(pack_a(*tensors.get(Slot::Lhs), a_panels));
            operands.set(Slot::Lhs, a_panels);
        }
        if (packed_b) {
            operands.set(Slot::Rhs, *static_cast<const Tensor*>(packed_b.get()));
        }
        return context_.scheduler().run(kernel_, operands);
    }

private:
    std::int64_t panel_width() const { return kernel_.routines().tile_columns; }

    /// Borrows memory for panels of @p width that cover @p extent rows of A or columns of B.
    Status acquire_panels(std::int64_t extent, std::int64_t width, Tensor& panels) {
        return context_.memory().acquire_tensor({ceil_div(extent, width), plan_.k, width}, DataType::F32, panels);
    }

    Status pack_a(const Tensor& a, Tensor& packed) {
        REFK_RETURN_IF_ERROR(acquire_panels(plan_.m, kTileRows, packed));
        auto* panels = reinterpret_cast<float*>(packed.data());
        const MatrixView matrix(a.data(), plan_.a, kernel_.routines());
        const std::int64_t min_panels = kMinPackedPerThread / (kTileRows * plan_.k + 1);
        return context_.scheduler().run("pack_a", {ceil_div(plan_.m, kTileRows)}, min_panels, [&](const Window& part) {
            for (std::int64_t row = part[0].begin * kTileRows; row < part[0].end * kTileRows; row += kTileRows) {
                pack_a_panel(matrix, {row, std::min(row + kTileRows, plan_.m)}, plan_.k, panels + row * plan_.k);
            }
        });
    }

    Context& context_;
    const GemmPlan& plan_;
    GemmKernel kernel_;
};

}  // namespace

Status make_cpu_gemm(Context& context, const GemmPlan& plan, std::unique_ptr<GemmBackend>& backend) {
    auto gemm = std::make_unique<CpuGemm>(context, plan);
    REFK_RETURN_IF_ERROR(gemm->configure());
    backend = std::move(gemm);
    return {};
}

}  // namespace refk
