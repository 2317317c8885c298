/// @file
/// @brief The instruction sets that micro-kernels are written for.
#pragma once

#include <string_view>
#include <vector>

namespace refk {

/// An instruction set. Of two that one processor runs, the later is the faster.
/// @ingroup core
enum class Isa {
    Scalar,  ///< Portable C++.
    Neon,    ///< AArch64 Advanced SIMD.
    Avx2,    ///< x86-64 with AVX2, FMA and F16C.
    Avx512,  ///< x86-64 with AVX-512 F and BW, and all that Avx2 needs.
};

/// Whether this processor and its operating system run @p isa.
/// @ingroup core
bool is_available(Isa isa) noexcept;

/// Every instruction set that runs here, from Isa::Scalar to the fastest.
/// @ingroup core
std::vector<Isa> available_isas();

/// The fastest instruction set that runs here.
/// @ingroup core
Isa best_isa();

/// The name in lower case, such as `"avx2"`.
/// @ingroup core
std::string_view to_string(Isa isa) noexcept;

}  // namespace refk
