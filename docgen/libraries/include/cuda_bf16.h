// CUDA's and HIP's bfloat16.
#pragma once
#ifdef __cplusplus
#include <docgen_halves.h>
__DOCGEN_HALVES(__nv_bfloat16, __nv_bfloat162, bfloat16)
typedef __nv_bfloat16 nv_bfloat16, __hip_bfloat16, hip_bfloat16;
typedef __nv_bfloat162 nv_bfloat162, __hip_bfloat162;
#endif
