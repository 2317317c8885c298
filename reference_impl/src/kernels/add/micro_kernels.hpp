/// @file
/// @brief The addition micro-kernels of every instruction set. Each is a refk::AddFunction.
#pragma once

#include "refk/kernels/add_parameters.hpp"

/// Micro-kernels in portable C++, which define what the others must compute.
namespace refk::scalar {

/// Adds U8 rows, wrapping or saturating.
void add_u8(const AddRow& row, const AddParameters& parameters);
/// Adds S16 rows, wrapping or saturating.
void add_s16(const AddRow& row, const AddParameters& parameters);
/// Adds S32 rows, wrapping or saturating.
void add_s32(const AddRow& row, const AddParameters& parameters);
/// Adds F16 rows in F32, which rounds as an F16 addition would.
void add_f16(const AddRow& row, const AddParameters& parameters);
/// Adds F32 rows.
void add_f32(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in integers.
void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in floating point.
void add_q8(const AddRow& row, const AddParameters& parameters);
/// Adds QSYMM16 rows in floating point.
void add_qsymm16(const AddRow& row, const AddParameters& parameters);

}  // namespace refk::scalar

/// Micro-kernels for x86-64 with AVX2, FMA and F16C.
namespace refk::avx2 {

/// Adds U8 rows, wrapping or saturating.
void add_u8(const AddRow& row, const AddParameters& parameters);
/// Adds S16 rows, wrapping or saturating.
void add_s16(const AddRow& row, const AddParameters& parameters);
/// Adds S32 rows, wrapping or saturating.
void add_s32(const AddRow& row, const AddParameters& parameters);
/// Adds F16 rows in F32, which rounds as an F16 addition would.
void add_f16(const AddRow& row, const AddParameters& parameters);
/// Adds F32 rows.
void add_f32(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in integers.
void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in floating point.
void add_q8(const AddRow& row, const AddParameters& parameters);
/// Adds QSYMM16 rows in floating point.
void add_qsymm16(const AddRow& row, const AddParameters& parameters);

}  // namespace refk::avx2

/// Micro-kernels for x86-64 with AVX-512 F and BW.
namespace refk::avx512 {

/// Adds U8 rows, wrapping or saturating.
void add_u8(const AddRow& row, const AddParameters& parameters);
/// Adds S16 rows, wrapping or saturating.
void add_s16(const AddRow& row, const AddParameters& parameters);
/// Adds S32 rows, wrapping or saturating.
void add_s32(const AddRow& row, const AddParameters& parameters);
/// Adds F16 rows in F32, which rounds as an F16 addition would.
void add_f16(const AddRow& row, const AddParameters& parameters);
/// Adds F32 rows.
void add_f32(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in integers.
void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in floating point.
void add_q8(const AddRow& row, const AddParameters& parameters);
/// Adds QSYMM16 rows in floating point.
void add_qsymm16(const AddRow& row, const AddParameters& parameters);

}  // namespace refk::avx512

/// Micro-kernels for AArch64.
namespace refk::neon {

/// Adds U8 rows, wrapping or saturating.
void add_u8(const AddRow& row, const AddParameters& parameters);
/// Adds S16 rows, wrapping or saturating.
void add_s16(const AddRow& row, const AddParameters& parameters);
/// Adds S32 rows, wrapping or saturating.
void add_s32(const AddRow& row, const AddParameters& parameters);
/// Adds F16 rows in F32, which rounds as an F16 addition would.
void add_f16(const AddRow& row, const AddParameters& parameters);
/// Adds F32 rows.
void add_f32(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in integers.
void add_q8_fixed_point(const AddRow& row, const AddParameters& parameters);
/// Adds 8-bit quantised rows in floating point.
void add_q8(const AddRow& row, const AddParameters& parameters);
/// Adds QSYMM16 rows in floating point.
void add_qsymm16(const AddRow& row, const AddParameters& parameters);

}  // namespace refk::neon
