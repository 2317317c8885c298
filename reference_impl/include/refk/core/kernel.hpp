/// @file
/// @brief The kernel interface, and the base class that selects micro-kernels.
#pragma once

#include <optional>
#include <string_view>

#include "refk/core/isa.hpp"
#include "refk/core/tensor.hpp"
#include "refk/core/window.hpp"

namespace refk {

/// A computation that a Scheduler can cut into windows and spread over threads.
/// @ingroup core
class Kernel {
public:
    /// Kernels may be destroyed through this interface.
    virtual ~Kernel() = default;

    /// What profiles and error messages call the kernel.
    virtual std::string_view name() const = 0;

    /// Computes the part of the result that @p window covers.
    ///
    /// Several threads may call this at once with windows that do not overlap.
    /// @param tensors The operands and the destination, laid out as they were configured.
    /// @param window  All or part of window().
    virtual Status run_op(const TensorPack& tensors, const Window& window) const = 0;

    /// The fewest points of the window that are worth handing to another thread.
    virtual std::int64_t min_workload() const { return 1; }

    /// The dimension along which to cut the window.
    ///
    /// By default the outermost one that is long enough to share evenly, so that each thread keeps to its own
    /// stretch of memory; failing that, the longest.
    virtual std::size_t split_dimension() const;

    /// Whether the kernel has been configured with success.
    bool is_configured() const noexcept { return window_.has_value(); }

    /// The whole iteration space; it has no dimensions until the kernel is configured.
    Window window() const { return window_.value_or(Window()); }

protected:
    /// Marks the kernel as configured, with the iteration space @p window.
    void set_window(Window window) { window_ = std::move(window); }

    /// Checks that the kernel is configured and that @p window lies inside its own.
    Status validate_window(const Window& window) const;

private:
    std::optional<Window> window_;
};

/// One row of a kernel's table of implementations.
/// @tparam Selector What the choice depends on, besides the instruction set.
/// @tparam Code     The function, or set of functions, to call.
/// @ingroup core
template <typename Selector, typename Code>
struct MicroKernel {
    std::string_view name;             ///< Unique in its table, such as `"avx2_add_f32"`.
    Isa isa;                           ///< What the processor must support.
    bool (*accepts)(const Selector&);  ///< Whether this row can handle a problem.
    Code code;                         ///< The implementation.
};

/// The base of kernels that choose their inner loop at run time.
///
/// @p Derived has a static `micro_kernels()` that lists its table, best first. The choice is made once, in
/// `configure()`; running costs one indirect call.
/// @tparam Derived  The kernel itself.
/// @tparam Selector What the choice depends on, besides the instruction set.
/// @tparam Code     What each row of the table provides.
/// @ingroup core
template <typename Derived, typename Selector, typename Code>
class CpuKernel : public Kernel {
public:
    /// A row of the derived kernel's table.
    using Entry = MicroKernel<Selector, Code>;

    /// Finds the first row that accepts @p selector, runs on this processor and needs no more than @p max_isa.
    /// @return The row, or null if there is none.
    static const Entry* select(const Selector& selector, Isa max_isa) {
        for (const Entry& entry : Derived::micro_kernels()) {
            if (entry.isa <= max_isa && is_available(entry.isa) && entry.accepts(selector)) {
                return &entry;
            }
        }
        return nullptr;
    }

    /// The chosen micro-kernel's name, or the name of the family while none is chosen.
    std::string_view name() const override { return chosen_ ? chosen_->name : Derived::kFamily; }

protected:
    /// Chooses the micro-kernel that code() gives from now on.
    Status choose(const Selector& selector, Isa max_isa) {
        const Entry* entry = select(selector, max_isa);
        REFK_REQUIRE(entry, TypeMismatch, Derived::kFamily, " has no micro-kernel for these tensors");
        chosen_ = entry;
        return {};
    }

    /// The chosen implementation.
    /// @pre choose() has succeeded.
    const Code& code() const noexcept { return chosen_->code; }

private:
    const Entry* chosen_ = nullptr;
};

}  // namespace refk
