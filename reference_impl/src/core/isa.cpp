/// @file
/// @brief Asking the processor what it runs.
#include "refk/core/isa.hpp"

namespace refk {

bool is_available(Isa isa) noexcept {
#if defined(__x86_64__)
    // Every processor with AVX2 and FMA has F16C, which older Clangs cannot ask about.
    if (isa == Isa::Avx2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    }
    if (isa == Isa::Avx512) {
        return is_available(Isa::Avx2) && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
    }
#elif defined(__aarch64__)
    if (isa == Isa::Neon) {
        return true;
    }
#endif
    return isa == Isa::Scalar;
}

std::vector<Isa> available_isas() {
    std::vector<Isa> isas{Isa::Scalar, Isa::Neon, Isa::Avx2, Isa::Avx512};
    std::erase_if(isas, [](Isa isa) { return !is_available(isa); });
    return isas;
}

Isa best_isa() {
    return available_isas().back();
}

std::string_view to_string(Isa isa) noexcept {
    constexpr std::string_view kNames[] = {"scalar", "neon", "avx2", "avx512"};
    return kNames[static_cast<int>(isa)];
}

}  // namespace refk
