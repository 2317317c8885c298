/// @file
/// @brief Cutting a GEMM into blocks, and blocks into tiles.
#include "gemm/cpu/gemm_kernel.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "gemm/cpu/packing.hpp"

namespace refk {
namespace {

// A block's sums and one slice of its panels of B take 448 KiB together, which most L2 caches hold.
constexpr std::int64_t kBlockRows = 192;
constexpr std::int64_t kBlockColumns = 256;
constexpr std::int64_t kSliceDepth = 256;

/// Unpacked rows of B lie far apart, and the hardware prefetches only a few of them at a time.
constexpr std::int64_t kNativeSliceDepth = 16;

constexpr std::int64_t kMinProductsPerThread = 1 << 18;

bool accepts(const DataType& type) {
    return is_float(type);
}

/// The indices from @p begin, at most @p size of them, that are below @p limit.
Range clip(std::int64_t begin, std::int64_t size, std::int64_t limit) {
    return {begin, std::min(begin + size, limit)};
}

/// The length, in whole tiles, of the blocks that cut @p extent into at most @p count.
std::int64_t block_length(std::int64_t extent, std::int64_t count, std::int64_t tile) {
    return std::max(tile, round_up(ceil_div(extent, std::max<std::int64_t>(count, 1)), tile));
}

/// One thread's work on the blocks of one run.
class BlockMultiplier {
public:
    BlockMultiplier(const GemmPlan& plan, const GemmRoutines& routines, const TensorPack& tensors,
                    MemoryManager& memory)
        : plan_(plan),
          routines_(routines),
          a_(tensors.get(Slot::Lhs)->data(), plan.a, routines),
          b_(tensors.get(Slot::Rhs)->data(), plan.b, routines),
          dst_(tensors.get(Slot::Dst)->data(), plan.dst, routines),
          scratch_(memory.acquire((kBlockRows + kNativeSliceDepth) * kBlockColumns * sizeof(float))),
          sums_(reinterpret_cast<float*>(scratch_.get())) {
        if (plan.options.method == GemmMethod::Reshaped) {
            a_panels_ = reinterpret_cast<const float*>(tensors.get(Slot::Lhs)->data());
        }
        if (plan.options.method != GemmMethod::Native) {
            b_panels_ = reinterpret_cast<const float*>(tensors.get(Slot::Rhs)->data());
        }
        if (const Tensor* c = tensors.get(Slot::Addend)) {
            c_.emplace(c->data(), plan.c.broadcast_to(plan.dst.shape()), routines);
        }
    }

    void compute(Range rows, Range columns) {
        if (plan_.k == 0) {
            std::fill_n(sums_, rows.size() * kBlockColumns, 0.0f);
        }
        const std::int64_t depth = b_panels_ ? kSliceDepth : kNativeSliceDepth;
        for (std::int64_t k = 0; k < plan_.k; k += depth) {
            add_slice(rows, columns, clip(k, depth, plan_.k));
        }
        for (std::int64_t row = rows.begin; row < rows.end; ++row) {
            finish_row(row, columns, sums_ + (row - rows.begin) * kBlockColumns);
        }
    }

private:
    /// Adds the products of one @p slice of K to the block. A few rows of A stay in L1 while the panels pass by.
    void add_slice(Range rows, Range columns, Range slice) {
        GemmTile tile{};
        tile.depth = slice.size();
        tile.sums_step = kBlockColumns;
        tile.accumulate = slice.begin > 0;
        for (std::int64_t row = rows.begin; row < rows.end; row += kTileRows) {
            point_at_a(tile, clip(row, kTileRows, rows.end), slice.begin);
            for (std::int64_t column = columns.begin; column < columns.end; column += routines_.tile_columns) {
                point_at_b(tile, slice, clip(column, routines_.tile_columns, columns.end));
                tile.sums = sums_ + (row - rows.begin) * kBlockColumns + (column - columns.begin);
                routines_.multiply(tile);
            }
        }
    }

    void point_at_a(GemmTile& tile, Range rows, std::int64_t k) const {
        tile.rows = rows.size();
        tile.a_is_half = !a_panels_ && a_.is_half();
        tile.a_step = a_panels_ ? kTileRows : a_.column_stride();
        for (std::int64_t row = 0; row < rows.size(); ++row) {
            if (a_panels_) {
                tile.a_rows[row] = a_panels_ + rows.begin * plan_.k + k * kTileRows + row;
            } else {
                tile.a_rows[row] = a_.at(rows.begin + row, k);
            }
        }
    }

    void point_at_b(GemmTile& tile, Range slice, Range columns) {
        const std::int64_t width = routines_.tile_columns;
        const bool in_place = !b_panels_ && b_.column_stride() == 1 && columns.size() == width;
        tile.b_is_half = in_place && b_.is_half();
        tile.b_step = in_place ? plan_.b.strides()[0] : width;
        if (in_place) {
            tile.b = b_.at(slice.begin, columns.begin);
        } else if (b_panels_) {
            tile.b = b_panels_ + columns.begin * plan_.k + slice.begin * width;
        } else {
            // Whole vectors cannot be loaded from a strided B, or from its ragged edge.
            float* panel = sums_ + kBlockRows * kBlockColumns;
            pack_b_panel(b_, slice, columns, width, panel);
            tile.b = panel;
        }
    }

    void finish_row(std::int64_t row, Range columns, float* sums) const {
        const float alpha = plan_.options.alpha;
        const float beta = plan_.options.beta;
        if (c_) {
            float addend[kBlockColumns];
            c_->load(row, columns, addend);
            std::transform(sums, sums + columns.size(), addend, sums,
                           [=](float sum, float c) { return alpha * sum + beta * c; });
        } else if (alpha != 1.0f) {
            std::transform(sums, sums + columns.size(), sums, [=](float sum) { return alpha * sum; });
        }
        dst_.store(row, columns, sums);
    }

    const GemmPlan& plan_;
    const GemmRoutines& routines_;
    MatrixView a_, b_, dst_;
    std::optional<MatrixView> c_;
    const float* a_panels_ = nullptr;
    const float* b_panels_ = nullptr;
    std::shared_ptr<std::byte> scratch_;
    float* sums_;
};

}  // namespace

std::span<const GemmKernel::Entry> GemmKernel::micro_kernels() {
    static constexpr Entry kTable[] = {
#if defined(__x86_64__)
        {"avx512_gemm_6x64",
         Isa::Avx512,
         accepts,
         {avx512::kTileColumns, avx512::gemm_tile, avx512::widen_row, avx512::narrow_row}},
        {"avx2_gemm_6x16",
         Isa::Avx2,
         accepts,
         {avx2::kTileColumns, avx2::gemm_tile, avx2::widen_row, avx2::narrow_row}},
#elif defined(__aarch64__)
        {"neon_gemm_6x16",
         Isa::Neon,
         accepts,
         {neon::kTileColumns, neon::gemm_tile, neon::widen_row, neon::narrow_row}},
#endif
        {"scalar_gemm_6x8",
         Isa::Scalar,
         accepts,
         {scalar::kTileColumns, scalar::gemm_tile, scalar::widen_row, scalar::narrow_row}},
    };
    return kTable;
}

Status GemmKernel::configure() {
    REFK_RETURN_IF_ERROR(choose(plan_.a.type(), context_.max_isa()));
    const std::int64_t threads = context_.scheduler().threads();
    const std::int64_t across = std::max<std::int64_t>(ceil_div(plan_.n, kBlockColumns), 1);
    // Enough blocks for every thread: rows are cut finer first, and columns too if there are few rows.
    const std::int64_t down =
        std::max(ceil_div(plan_.m, kBlockRows), std::min(ceil_div(threads, across), plan_.m / (4 * kTileRows)));
    block_rows_ = block_length(plan_.m, down, kTileRows);
    block_columns_ =
        block_length(plan_.n, std::max(across, threads / std::max<std::int64_t>(down, 1)), code().tile_columns);
    set_window(Window({ceil_div(plan_.m, block_rows_) * ceil_div(plan_.n, block_columns_)}));
    return {};
}

std::int64_t GemmKernel::min_workload() const {
    return ceil_div(kMinProductsPerThread, std::max<std::int64_t>(block_rows_ * block_columns_ * plan_.k, 1));
}

Status GemmKernel::run_op(const TensorPack& tensors, const Window& window) const {
    REFK_RETURN_IF_ERROR(validate_window(window));
    BlockMultiplier multiplier(plan_, code(), tensors, context_.memory());
    const std::int64_t down = ceil_div(plan_.m, block_rows_);
    for (std::int64_t block = window[0].begin; block < window[0].end; ++block) {
        multiplier.compute(clip(block % down * block_rows_, block_rows_, plan_.m),
                           clip(block / down * block_columns_, block_columns_, plan_.n));
    }
    return {};
}

}  // namespace refk
