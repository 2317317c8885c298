// CUDA's half precision.
#pragma once
#ifdef __cplusplus
#include <docgen_halves.h>
__DOCGEN_HALVES(__half, __half2, half)
typedef __half half;
typedef __half2 half2;
#endif
