/// @file
/// @brief The table from which an addition micro-kernel is chosen.
#include "kernels/add/micro_kernels.hpp"
#include "refk/kernels/add_kernel.hpp"

namespace refk {
namespace {

template <DataType Type>
bool is(const AddSelector& selector) {
    return selector.type == Type;
}

bool is_q8_fixed_point(const AddSelector& selector) {
    return is_quantized8(selector.type) && selector.fixed_point;
}

bool is_q8(const AddSelector& selector) {
    return is_quantized8(selector.type) && !selector.fixed_point;
}

}  // namespace

std::span<const AddKernel::Entry> AddKernel::micro_kernels() {
    static constexpr Entry kTable[] = {
#if defined(__x86_64__)
        {"avx512_add_u8", Isa::Avx512, is<DataType::U8>, avx512::add_u8},
        {"avx512_add_s16", Isa::Avx512, is<DataType::S16>, avx512::add_s16},
        {"avx512_add_s32", Isa::Avx512, is<DataType::S32>, avx512::add_s32},
        {"avx512_add_f16", Isa::Avx512, is<DataType::F16>, avx512::add_f16},
        {"avx512_add_f32", Isa::Avx512, is<DataType::F32>, avx512::add_f32},
        {"avx512_add_q8_fixed_point", Isa::Avx512, is_q8_fixed_point, avx512::add_q8_fixed_point},
        {"avx512_add_q8", Isa::Avx512, is_q8, avx512::add_q8},
        {"avx512_add_qsymm16", Isa::Avx512, is<DataType::QSYMM16>, avx512::add_qsymm16},
        {"avx2_add_u8", Isa::Avx2, is<DataType::U8>, avx2::add_u8},
        {"avx2_add_s16", Isa::Avx2, is<DataType::S16>, avx2::add_s16},
        {"avx2_add_s32", Isa::Avx2, is<DataType::S32>, avx2::add_s32},
        {"avx2_add_f16", Isa::Avx2, is<DataType::F16>, avx2::add_f16},
        {"avx2_add_f32", Isa::Avx2, is<DataType::F32>, avx2::add_f32},
        {"avx2_add_q8_fixed_point", Isa::Avx2, is_q8_fixed_point, avx2::add_q8_fixed_point},
        {"avx2_add_q8", Isa::Avx2, is_q8, avx2::add_q8},
        {"avx2_add_qsymm16", Isa::Avx2, is<DataType::QSYMM16>, avx2::add_qsymm16},
#elif defined(__aarch64__)
        {"neon_add_u8", Isa::Neon, is<DataType::U8>, neon::add_u8},
        {"neon_add_s16", Isa::Neon, is<DataType::S16>, neon::add_s16},
        {"neon_add_s32", Isa::Neon, is<DataType::S32>, neon::add_s32},
        {"neon_add_f16", Isa::Neon, is<DataType::F16>, neon::add_f16},
        {"neon_add_f32", Isa::Neon, is<DataType::F32>, neon::add_f32},
        {"neon_add_q8_fixed_point", Isa::Neon, is_q8_fixed_point, neon::add_q8_fixed_point},
        {"neon_add_q8", Isa::Neon, is_q8, neon::add_q8},
        {"neon_add_qsymm16", Isa::Neon, is<DataType::QSYMM16>, neon::add_qsymm16},
#endif
        {"scalar_add_u8", Isa::Scalar, is<DataType::U8>, scalar::add_u8},
        {"scalar_add_s16", Isa::Scalar, is<DataType::S16>, scalar::add_s16},
        {"scalar_add_s32", Isa::Scalar, is<DataType::S32>, scalar::add_s32},
        {"scalar_add_f16", Isa::Scalar, is<DataType::F16>, scalar::add_f16},
        {"scalar_add_f32", Isa::Scalar, is<DataType::F32>, scalar::add_f32},
        {"scalar_add_q8_fixed_point", Isa::Scalar, is_q8_fixed_point, scalar::add_q8_fixed_point},
        {"scalar_add_q8", Isa::Scalar, is_q8, scalar::add_q8},
        {"scalar_add_qsymm16", Isa::Scalar, is<DataType::QSYMM16>, scalar::add_qsymm16},
    };
    return kTable;
}

}  // namespace refk
