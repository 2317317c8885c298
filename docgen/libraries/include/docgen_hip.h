// What hipcc declares before any HIP file.
#pragma once
#include "docgen_cuda.h"
#undef __CUDACC__
#define __HIPCC__ 1
